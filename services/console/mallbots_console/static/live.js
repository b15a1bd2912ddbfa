// Keeps the parts marked data-live current: by the page's event stream, or by asking every few seconds.

import { morph } from "./morph.js";

export const SCRIPTED = { "X-Console": "script" };
export const parse = (html) => new DOMParser().parseFromString(html, "text/html");
const PAUSE = 3000;

const speaker = Object.assign(document.createElement("p"), { className: "unseen", role: "status" });
document.querySelector("footer").append(speaker);
const news = () => [...document.querySelectorAll("[data-announce]")].map((each) => each.textContent.trim());

/** Show the parts of `page` that `selector` finds here, and tell a screen reader what is new. */
export function show(page, selector = "[data-live]") {
  const [known, focused] = [news(), document.activeElement];
  for (const old of document.querySelectorAll(selector)) {
    const fresh = page.getElementById(old.id);
    if (fresh) morph(old, fresh);
  }
  if (!focused.isConnected) document.getElementById("main").focus({ preventScroll: true });
  const fresh = news().filter((text) => !known.includes(text));
  if (fresh.length) speaker.textContent = fresh.join(" ");
}

let latest = 0;
let behind = false;

/** Only the answer to the latest request is shown. Resolves to null for the others. */
export async function fetchPage(headers) {
  const turn = ++latest;
  const response = await fetch(location.href, { headers }).catch(() => null);
  const html = await response?.text().catch(() => null);
  return turn === latest ? { status: html == null ? 0 : response.status, page: parse(html ?? "") } : null;
}

/** Show a form's answer. A page that was asked for before it came is older, and is dropped. */
export function showAnswer(page) {
  latest++;
  show(page);
}

let paused = 0;
/** While a form's result is fetched, an update of only the live parts must not overtake it. */
export async function withoutUpdates(work) {
  paused++;
  await work().finally(() => paused--);
}

async function refresh() {
  behind = true;
  const answer = !paused && (await fetchPage(SCRIPTED));
  if (!answer) return;
  const failed = document.getElementById("failure");
  behind = answer.status !== 200;
  document.getElementById("offline").hidden = Boolean(!behind || failed);
  // Asking again would not change these answers, so the page that explains them is shown.
  if ([204, 400, 403, 404].includes(answer.status) || (failed && !behind)) location.reload();
  else if (!behind) show(answer.page);
}

let source;
async function keepUp() {
  const stream = document.querySelector("[data-stream]")?.dataset.stream;
  // A browser gives up on a stream for good after one error, such as a restart's 503.
  if (stream && (!source || source.readyState === EventSource.CLOSED)) {
    behind ||= Boolean(source);
    source = Object.assign(new EventSource(stream), { onmessage: refresh });
  }
  if (!document.hidden && (behind || (started && document.querySelector("[data-poll]")))) await refresh();
  started = true;
  setTimeout(keepUp, PAUSE);
}
let started = false;
keepUp();
