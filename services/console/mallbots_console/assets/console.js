// Every page works without these scripts. With them, forms answer in place and pages keep
// themselves current. docs/console.md has the rules that they keep, and what a template declares.

import { mountCard } from "./card.js";
import * as drafts from "./drafts.js";
import * as live from "./live.js";
import { memory } from "./memory.js";
import * as notices from "./notices.js";
import * as outbox from "./outbox.js";
import { press, recallUnanswered, warnOfUnanswered } from "./presses.js";

const savesItself = (form) => form?.matches("[data-saves]");

document.addEventListener("input", ({ target: { form } }) => {
  if (form?.method !== "post") return;
  drafts.note(form);
  notices.clearSuccess();
  outbox.showProgress();
});

document.addEventListener("change", ({ target: field }) => {
  if (savesItself(field.form) && !field.matches("[data-suggested]")) field.form.requestSubmit();
});

// A stepper's buttons change its number at once, so that each of five quick taps counts.
document.addEventListener("click", (event) => {
  const button = event.target.closest("button[name=step]");
  if (!button) return;
  event.preventDefault();
  const { quantity } = button.form.elements;
  quantity.value = Math.max(0, Number(quantity.value) + Number(button.value));
  button.form.requestSubmit();
});

// Over plain HTTP a page has no clipboard, and the text is only selected.
document.addEventListener("click", async ({ target }) => {
  const field = document.getElementById(target.closest("[data-copies]")?.dataset.copies);
  if (!field) return;
  field.select();
  const isCopied = await navigator.clipboard?.writeText(field.value).then(() => true, () => false);
  notices.succeed(isCopied ? "Copied." : "It is selected, for you to copy.");
});

document.addEventListener("submit", (event) => {
  const { target: form, submitter: button } = event;
  if (form.method !== "post") return;
  event.preventDefault();
  const question = button?.dataset.confirm ?? form.dataset.confirm;
  if (question && !confirm(question)) return;
  if (savesItself(form)) outbox.save(form, button);
  else if (form.matches("[data-counts]")) outbox.count(form);
  else press(form, button);
});

// A page that the browser has kept for its Back button knows nothing of what has happened since.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

document.addEventListener("redrawn", () => {
  mountCard();
  warnOfUnanswered();
  outbox.showProgress();
});

recallUnanswered();
drafts.restore();
mountCard();
outbox.deliver();
live.keepUp();
// The last page got an answer while this one was on its way.
if (memory.answeredAt > performance.timeOrigin) live.refresh();
