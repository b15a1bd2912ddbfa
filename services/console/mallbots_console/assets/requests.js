// A request is a form as it stood on the screen when it was sent off. Nothing that comes later
// changes it, but for the version that this tab's own earlier change has moved on.

import * as drafts from "./drafts.js";
import * as live from "./live.js";
import { memory, remember } from "./memory.js";
import * as notices from "./notices.js";

export const NO_ANSWER = "The mall did not answer. It is safe to try again.";

export const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

export function requestFrom(form, button) {
  drafts.note(form);
  delete drafts.draftOf(drafts.nameOf(form)).error;
  const data = new FormData(form, button);
  // A browser leaves out a choice that has become disabled, as if none had been made.
  for (const select of form.querySelectorAll("select:enabled")) data.set(select.name, select.value);
  data.set("back", live.here());
  for (const name of ["key", "csrf"]) data.delete(name);
  return {
    form: drafts.nameOf(form),
    url: button?.getAttribute("formaction") ?? form.getAttribute("action"),
    fields: [...data],
    shown: drafts.shownBy(form),
    at: memory.clock,
    versionOf: form.elements.version?.dataset.of,
  };
}

const fieldOf = (request, name) => request.fields.find((field) => field[0] === name)?.[1];

const FOLLOW_THE_PAGE = ["version", "back", "outcome_at"];

export function isSame(one, other) {
  const asText = ({ form, url, fields }) => JSON.stringify([form, url, fields.filter(([name]) => !FOLLOW_THE_PAGE.includes(name))]);
  return Boolean(other) && asText(one) === asText(other);
}

/** Resolves to the console's answer. Without one, `isUnknown` says that it may have had its effect. */
export async function send(request, extra = {}) {
  const data = new FormData();
  for (const [name, value] of request.fields) data.append(name, value);
  // Signing in again gives a new token.
  const csrf = document.querySelector("[name=csrf]")?.value ?? "";
  for (const [name, value] of Object.entries({ key: request.key, csrf, ...extra })) data.set(name, value);
  const hasFile = request.fields.some(([, value]) => value instanceof File);
  try {
    const response = await fetch(request.url, {
      method: "POST",
      headers: live.SCRIPTED,
      body: hasFile ? data : new URLSearchParams(data),
      signal: hasFile ? null : AbortSignal.timeout(live.PATIENCE),
    });
    // Any other answer is a proxy's, and settles nothing.
    const answer = await response.json();
    if ("done" in answer) return { ...answer, status: response.status, isUnknown: response.status >= 500 };
  } catch {
    // No answer came.
  }
  return { done: false, isUnknown: true, warning: NO_ANSWER };
}

/** The presses that wait for their turn. */
export const waiting = new Set();

/** Act on the answer. Resolves once the page shows its outcome. */
export async function conclude(request, answer) {
  const isHere = fieldOf(request, "back") === live.here();
  const isInStep = answer.moved && followOwnChange(answer.moved, request);
  if (answer.done) drafts.markSaved(request);
  if (answer.done && request.form) notices.clearWarning(request.form);
  memory.answeredAt = Date.now();
  remember();
  if (answer.go && (isHere || answer.status === 401)) return live.leave(answer.go);

  if (answer.warning || (answer.go && !answer.done)) refuse(request, answer);
  else if (answer.notice) notices.succeed(answer.notice);
  if (answer.parts && isHere) {
    live.showAnswer(answer.parts, request.form);
    if (isInStep || !answer.moved) return;
  }
  // The next page shows the newer values, so a press after that may replace them.
  if (answer.status === 412) delete drafts.draftOf(request.form).version;
  await live.refresh();
}

export function refuse(request, { warning = "Your change on the last page is not saved. Go back to it.", field, isUnknown }) {
  drafts.draftOf(request.form).error = { text: warning, field };
  notices.warn(warning, request.form, isUnknown);
  const form = drafts.formNamed(request.form);
  if (form) drafts.paint(form);
  // Someone who has gone on to another form keeps their place.
  if (form?.contains(document.activeElement)) form.querySelector("[aria-invalid]")?.focus();
}

/** What was seen just before this tab's own change is still current. True if the page was. */
function followOwnChange({ of, before, after }, cause) {
  for (const request of waiting) {
    const version = request.versionOf === of && request.fields.find(([name]) => name === "version");
    if (version && version[1] === String(before)) version[1] = String(after);
  }
  const shown = [...document.querySelectorAll("[name=version]")].filter((field) => field.dataset.of === of && field.value === String(before));
  for (const draft of [cause.form, ...shown.map((field) => drafts.nameOf(field.form))].map(drafts.draftOf)) {
    if (draft.version === String(before)) draft.version = String(after);
  }
  for (const field of shown) field.value = after;
  return shown.length > 0;
}
