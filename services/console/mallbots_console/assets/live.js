// Draws the page again: whole after a form, and its data-live parts when its stream or poll says so.

import * as drafts from "./drafts.js";
import { morph } from "./morph.js";
import * as notices from "./notices.js";

export const SCRIPTED = { "X-Console": "script" };
// Milliseconds. The ingress gives up on a page after 9 seconds.
export const PATIENCE = 15_000;
const PAUSE = 3000;
const [WHOLE, LIVE] = ["#main, #top", "[data-live]"];

export const here = () => location.pathname + location.search;

let leaving = false;
export const isLeaving = () => leaving;
export function leave(url) {
  leaving = true;
  location.assign(url);
  // The person may stop the browser on its way, and this page has nothing more to offer.
  setTimeout(leave, PATIENCE, url);
}

const news = () => [...document.querySelectorAll("[data-announce]")].map((each) => each.textContent.trim());

/** Show those parts of `html` that `selector` finds here, and tell a screen reader of any news. True if there is some. */
function draw(html, selector) {
  const page = new DOMParser().parseFromString(html, "text/html");
  // Someone else has signed in, in another tab. What was typed here is not theirs.
  const { user } = page.body.dataset;
  if (user !== undefined && user !== document.body.dataset.user) return location.reload();
  const [known, focused] = [new Set(news()), document.activeElement];
  for (const old of document.querySelectorAll(selector)) {
    const fresh = page.getElementById(old.id);
    // A part inside another is drawn with that one, which may take its elements from `page`.
    if (fresh && !page.getElementById(old.parentElement.closest(selector)?.id)) morph(old, fresh);
  }
  drafts.restore();
  if (!focused.isConnected) document.getElementById("main").focus({ preventScroll: true });
  const fresh = news().filter((text) => !known.has(text));
  if (fresh.length) document.getElementById("speaker").textContent = fresh.join(" ");
  document.dispatchEvent(new Event("redrawn"));
  return fresh.length > 0;
}

// Grows with each answer to a form. A page that was asked for before one is older, and is dropped.
let answers = 0;
// The selector of what is out of date, if anything is.
let behind = null;
let fetching = null;

export function showAnswer(html, form) {
  answers++;
  drafts.dropSaved([form]);
  draw(html, LIVE);
}

/** After an answer to a form. Resolves once the page is drawn again, or a try has failed. */
export function refresh() {
  answers++;
  return catchUp(WHOLE);
}

function catchUp(selector) {
  fallBehind(selector);
  return (fetching ??= fetchAndDraw().finally(() => (fetching = null)));
}

const fallBehind = (selector) => (behind = behind === WHOLE ? WHOLE : selector);

async function fetchAndDraw() {
  while (behind && !leaving) {
    const [selector, answersBefore] = [behind, answers];
    behind = null;
    const response = await fetch(location.href, { headers: SCRIPTED, signal: AbortSignal.timeout(PATIENCE) }).catch(() => null);
    const html = response?.ok ? await response.text().catch(() => null) : null;
    const isErrorPage = Boolean(document.getElementById("failure"));
    if (leaving) return;
    // Asking again would not change these answers, so the page that explains them is shown.
    const isRedirect = response?.ok && response.headers.get("Content-Type") === "application/json";
    if (isRedirect || [400, 401, 403, 404].includes(response?.status) || (html && isErrorPage)) return location.reload();
    document.getElementById("offline").hidden = Boolean(html) || isErrorPage;
    if (!html) return void fallBehind(selector);
    if (answers !== answersBefore) fallBehind(selector);
    else {
      drafts.holdFocused();
      if (selector === WHOLE) drafts.dropSaved();
      const hasNews = draw(html, selector);
      // Things have moved on since the person's own last step.
      if (hasNews && selector === LIVE) notices.clearSuccess();
    }
  }
}

let source;
export function keepUp() {
  const stream = document.querySelector("[data-stream]")?.dataset.stream;
  // A browser gives up on a stream for good after one error, such as a restart's 503.
  if (stream && (!source || source.readyState === EventSource.CLOSED)) {
    if (source) fallBehind(LIVE);
    source = Object.assign(new EventSource(stream), { onmessage: () => catchUp(LIVE) });
  }
  setTimeout(async () => {
    if (!document.hidden && (behind || document.querySelector("[data-poll]"))) await catchUp(LIVE);
    keepUp();
  }, PAUSE);
}
