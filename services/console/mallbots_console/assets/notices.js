// What became of the person's last steps, at the foot of the window. A success goes as soon as
// anything else happens. A warning stays, also over a reload, until they act again or dismiss it.

import { memory, remember } from "./memory.js";

const [success, warning, saving] = ["notice", "warning", "saving"].map((id) => document.getElementById(id));
const [words, dismiss] = warning.children;

export const succeed = (text) => (success.textContent = text);
export const clearSuccess = () => succeed("");

export function progress(text) {
  if (saving.textContent !== text) saving.textContent = text;
}

/** `form` names the form that it is about, and `isUnknown` says that its press may have worked. */
export function warn(text, form, isUnknown = false) {
  clearSuccess();
  show({ text, form, isUnknown, page: location.pathname });
}

/** For the consequence of a warning that may be in view. */
export const addWarning = (text, form) => warn(`${text} ${memory.warning?.text ?? ""}`.trim(), memory.warning?.form ?? form);

/** With a `form`, only a warning about that one. */
export function clearWarning(form) {
  if (!form || memory.warning?.form === form) show(null);
}

function show(news) {
  memory.warning = news;
  remember();
  words.textContent = news?.text ?? "";
  warning.hidden = !news;
}

success.addEventListener("click", clearSuccess);
dismiss.hidden = false;
dismiss.addEventListener("click", () => show(null));
if (words.textContent) warn(words.textContent);
else show(memory.warning?.page === location.pathname ? memory.warning : null);

// Nothing is scrolled to a place behind them, and they do not cover the field that is in use.
new ResizeObserver(([{ target }]) => {
  document.documentElement.style.setProperty("--notices", `${target.offsetHeight}px`);
  const field = document.activeElement.closest("input, textarea");
  const [own, theirs] = [field?.getBoundingClientRect(), target.getBoundingClientRect()];
  if (own && own.bottom > theirs.top && own.top < theirs.bottom) field.scrollIntoView({ block: "nearest" });
}).observe(warning.parentElement);
