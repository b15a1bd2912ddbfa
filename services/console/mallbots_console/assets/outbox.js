// Changes that save themselves, such as a quantity or a picker's mark. As in a service's outbox,
// each is written down first, and then sent in its turn, under one key, until the mall answers.

import * as drafts from "./drafts.js";
import * as live from "./live.js";
import { memory, remember } from "./memory.js";
import * as notices from "./notices.js";
import { conclude, isSame, newKey, requestFrom, send } from "./requests.js";

const RETRY_AFTER = 2000;
const unsavedForms = () => drafts.forms().filter((form) => form.matches("[data-saves]") && drafts.isUnsaved(form));

/** For a form that sets a value. Only the last of its changes in a row need be sent. */
export function save(form, button) {
  const [request, last] = [requestFrom(form, button), memory.outbox.at(-1)];
  // A change answers a refused press, such as one about the total, but not another change's refusal.
  const about = memory.warning?.form;
  const isAboutAChange = about === null || drafts.formNamed(about)?.matches("[data-saves]");
  notices.clearWarning(isAboutAChange ? request.form : null);
  if (isSame(request, last)) last.at = request.at;
  else add(request, memory.outbox.length > 1 && last.form === request.form && last.url === request.url);
  drafts.paint(form);
}

/** For a form whose every entry counts, such as a scanner's. It is empty again at once. */
export function count(form) {
  const request = requestFrom(form);
  drafts.markSaved(request);
  drafts.dropSaved([request.form]);
  drafts.paint(form);
  add({ ...request, form: null }, false);
}

function add(request, replacesLast) {
  if (replacesLast) memory.outbox.pop();
  memory.outbox.push({ ...request, key: newKey() });
  remember();
  notices.clearSuccess();
  deliver();
}

let delivery = null;
let isFailing = false;

/** Resolves to whether all was saved, at the latest when a request goes unanswered. */
export function deliver() {
  delivery ??= sendAll().finally(() => (delivery = null));
  showProgress();
  return delivery;
}

async function sendAll() {
  let unsaved = 0;
  while (memory.outbox.length && !live.isLeaving()) {
    const [request] = memory.outbox;
    const answer = await send(request);
    // A crash would only come again, and hold up the changes behind this one.
    isFailing = answer.isUnknown && answer.status !== 500;
    if (isFailing) {
      showProgress();
      setTimeout(deliver, RETRY_AFTER);
      return false;
    }
    const mustSignIn = answer.status === 401 && answer.go;
    if (!mustSignIn) memory.outbox.shift();
    if (!answer.done) unsaved++;
    conclude(request, answer);
    if (!answer.done && answer.warning) notices.addWarning(unsaved > 1 ? `${unsaved} changes were not saved.` : "Not saved.", request.form);
    showProgress();
  }
  return !unsaved && !memory.outbox.length;
}

/** Before an order is placed or a list is finished: store all that the screen shows. */
export async function saveEverything() {
  for (const form of unsavedForms()) if (form.reportValidity()) save(form);
  return (await deliver()) && !unsavedForms().length;
}

export function showProgress() {
  const unsaved = unsavedForms().length;
  document.body.toggleAttribute("data-saving", memory.outbox.length > 0);
  if (memory.outbox.length) notices.progress(isFailing ? "Not saved yet. Still trying." : "Saving…");
  else notices.progress(unsaved ? `${unsaved === 1 ? "A change is" : `${unsaved} changes are`} not saved.` : "");
}
