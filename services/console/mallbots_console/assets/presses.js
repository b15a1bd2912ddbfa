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
  // A double click acts once. If the form has changed meanwhile, it is a new request.
  if (live.isLeaving() || isSame(request, earlier?.request)) return;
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

/** Resolves to whether it had its effect. */
async function carryOut(form, request, earlier) {
  await earlier;
  if (live.isLeaving()) return false;
  if (!form.matches("[data-finishes]")) return attempt(form, request);
  const others = [...underWay].filter(([name]) => name !== request.form).map(([, { outcome }]) => outcome);
  const changes = [outbox.saveEverything(), ...others];
  // A change from now on would come too late.
  const frozen = drafts.forms().filter((each) => each !== form && each.closest("main"));
  for (const each of frozen) each.inert = true;
  const isReady = (await Promise.all(changes)).every(Boolean);
  const isDone = isReady && !live.isLeaving() && (await attempt(form, request));
  if (live.isLeaving()) return isDone;
  if (!isReady) notices.addWarning("Not done, because a change was not saved.", request.form);
  for (const each of frozen) each.inert = false;
  return isDone;
}

async function attempt(form, request) {
  const unreadable = await changedFile(form);
  if (unreadable) return refuse(request, { warning: "The file has changed since you chose it. Choose it again.", field: unreadable.name });
  request.key = drafts.draftOf(request.form).key ??= newKey();
  remember();
  watchOutcome(form, request);
  const answer = await sendWithCard(form, request);
  if (answer.isUnknown) {
    refuse(request, answer);
    return warnOfUnanswered();
  }
  delete drafts.draftOf(request.form).key;
  if (answer.done) for (const file of form.querySelectorAll("[type=file]")) file.value = "";
  if (answer.done && form.matches("[data-forgets]")) forget();
  await conclude(request, answer);
  return answer.done;
}

/** Some pages show what became of a press by its key, even if the answer never comes. */
function watchOutcome(form, request) {
  if (!form.elements.outcome_at) return;
  history.replaceState(null, "", form.elements.outcome_at.value + request.key);
  request.fields.find(([name]) => name === "back")[1] = live.here();
}

/** A reload may have cut a press off from its answer. */
export function recallUnanswered() {
  const name = Object.keys(memory.drafts).find((each) => drafts.isOnThisPage(each) && memory.drafts[each].key);
  const isReload = performance.getEntriesByType("navigation")[0]?.type === "reload";
  if (name && isReload && !memory.warning) notices.warn(NO_ANSWER, name, true);
  warnOfUnanswered();
}

/** With its form gone, so is its key, and a press on whatever took its place would act again. */
export function warnOfUnanswered() {
  const { isUnknown, form } = memory.warning ?? {};
  if (!isUnknown || drafts.formNamed(form) || drafts.isIncomplete()) return;
  notices.warn("Your last press got no answer, and may have worked. This page shows how things stand.", form);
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
