// What this tab remembers over a reload, an outage and signing in again. It is one user's.

let user = document.body.dataset.user;
const kept = JSON.parse(sessionStorage.getItem("console"));

export const memory = kept?.user === user ? kept : { user, clock: 0, drafts: {}, outbox: [], warning: null, answeredAt: 0 };

/** The pages on the way to signing in have no user, and leave the memory alone. */
export function remember() {
  if (user) sessionStorage.setItem("console", JSON.stringify(memory));
}

export function forget() {
  user = "";
  sessionStorage.removeItem("console");
}
