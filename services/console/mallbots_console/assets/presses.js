// Forms that act when their button is pressed. One that gets no answer is not sent again by itself,
// since the person may have left by then. It keeps its key, so their next press acts only once.

import { sendWithCard } from "./card.js";
import * as drafts from "./drafts.js";
import * as live from "./live.js";
import { forget, memory, remember } from "./memory.js";
import * as notices from "./notices.js";
import * as outbox from "./outbox.js";
import { NO_ANSWER, conclude, isSame, newKey, refuse, requestFrom, waiting } from "./requests.js";

// By form: its last press, until the page shows the outcome.
const underWay = new Map();

export async function press(form, button) {
  const request = requestFrom(form, button);
  const earlier = underWay.get(request.form);
  // A double click, or a second Finish. Anything else that was typed meanwhile is a new request.
  if (live.isLeaving() || isSame(request, earlier?.request) || (earlier && form.matches("[data-finishes]"))) return;
  notices.clearWarning();
  notices.clearSuccess();
  for (const outdated of document.querySelectorAll(`[data-result-of="${form.getAttribute("id")}"]`)) outdated.replaceChildren();
  drafts.paint(form);
  waiting.add(request);
  const own = { request, outcome: carryOut(form, request, earlier?.outcome) };
  underWay.set(request.form, own);
  form.ariaBusy = "true";
  await own.outcome;
  waiting.delete(request);
  if (underWay.get(request.form) !== own || live.isLeaving()) return;
  underWay.delete(request.form);
  form.ariaBusy = null;
}

/** A reload may have cut a press off from its answer. */
export function recallUnanswered() {
  const [name] = drafts.forms().map(drafts.nameOf).filter((each) => memory.drafts[each]?.key);
  const isReload = performance.getEntriesByType("navigation")[0]?.type === "reload";
  if (name && isReload && !memory.warning) notices.warn(NO_ANSWER, name);
}

async function carryOut(form, request, earlier) {
  await earlier;
  if (live.isLeaving()) return;
  if (!form.matches("[data-finishes]")) return attempt(form, request);
  const saved = outbox.saveEverything();
  // A change from now on would come too late.
  const frozen = document.querySelectorAll("[data-saves], [data-counts]");
  for (const each of frozen) each.inert = true;
  if (await saved) await attempt(form, request);
  else if (!live.isLeaving()) notices.addWarning("Not done, because a change is not saved.", request.form);
  if (!live.isLeaving()) for (const each of frozen) each.inert = false;
}

async function attempt(form, request) {
  const unreadable = await changedFile(form);
  if (unreadable) return refuse(request, { warning: "The file has changed since you chose it. Choose it again.", field: unreadable.name });
  request.key = drafts.draftOf(request.form).key ??= newKey();
  remember();
  const answer = await sendWithCard(form, request);
  if (answer.isUnknown) return refuse(request, answer);
  delete drafts.draftOf(request.form).key;
  if (answer.done) for (const file of form.querySelectorAll("[type=file]")) file.value = "";
  if (answer.done && form.matches("[data-forgets]")) forget();
  await conclude(request, answer);
}

/** A browser will not read a file that has changed on disk since it was chosen. */
async function changedFile(form) {
  for (const input of form.querySelectorAll("[type=file]")) {
    try {
      await input.files[0]?.slice(0, 1).arrayBuffer();
    } catch {
      input.value = "";
      return input;
    }
  }
}
