// What a person has typed and the mall has not stored. It is laid over each page that the server
// sends, so no answer can overwrite it. A field with no edit follows what is stored.
//
// A form's draft has its `edits` by field, the `version` that they are based on, the `error` of its
// last try, and the idempotency `key` of a try that has no answer yet. An edit has its `value`, what
// `was` stored before it, and `at` which tick of the memory's clock it was made.

import { memory, remember } from "./memory.js";

const TYPED = "input:not([type=hidden], [type=file]), textarea, select";

export const forms = () => [...document.querySelectorAll("form[method=post]")];
export const nameOf = (form) => `${location.pathname} ${form.getAttribute("id")} ${form.getAttribute("action")}`;
export const isOnThisPage = (name) => name.startsWith(`${location.pathname} `);
/** During an outage a page lacks some of its forms, which will be back. */
export const isIncomplete = () => Boolean(document.querySelector("#failure, #outages p"));
export const formNamed = (name) => forms().find((form) => nameOf(form) === name);
export const draftOf = (name) => (memory.drafts[name] ??= { edits: {} });

const isChoice = (field) => field.type === "checkbox" || field.type === "radio";
const fieldsOf = (form) => [...form.querySelectorAll(TYPED)].map((field) => [isChoice(field) ? `${field.name}=${field.value}` : field.name, field]);
const shownIn = (field) => (isChoice(field) ? field.checked : field.value);
const isWaiting = (name) => memory.outbox.some((request) => request.form === name);

// The mall stores 1 as 1.00, and trims text.
const isAlike = (one, other) => String(one).trim() === String(other).trim() || (one !== "" && other !== "" && Number(one) === Number(other));

export const shownBy = (form) => Object.fromEntries(fieldsOf(form).map(([name, field]) => [name, shownIn(field)]));

function storedIn(field) {
  if (isChoice(field)) return field.defaultChecked;
  if (!field.options) return field.defaultValue;
  return (field.querySelector("[selected]") ?? field.querySelector("option:enabled"))?.value ?? "";
}

/** Take each field that shows something new as an edit, and the field `about` to be changed. */
export function note(form, about) {
  const draft = draftOf(nameOf(form));
  for (const [name, field] of fieldsOf(form)) {
    const edit = draft.edits[name];
    if (edit ? shownIn(field) === edit.value : shownIn(field) === storedIn(field) && field !== about) continue;
    const was = edit ? edit.was : storedIn(field);
    draft.edits[name] = { value: shownIn(field), label: field.selectedOptions?.[0]?.text, was, at: ++memory.clock };
    draft.version ??= form.querySelector("[data-basis]")?.value;
    field.toggleAttribute("data-edited", true);
  }
  remember();
}

/** Someone else's value must not slip under the caret, to be typed over unread. */
export function holdFocused() {
  const field = document.activeElement;
  if (field.form?.querySelector("[data-basis]")) note(field.form, field);
}

/** Whether the form shows something that is neither stored nor on its way. */
export function isUnsaved(form) {
  const edits = memory.drafts[nameOf(form)]?.edits;
  if (!edits || isWaiting(nameOf(form))) return false;
  return fieldsOf(form).some(([name, field]) => edits[name] && !edits[name].isSaved && edits[name].value !== storedIn(field));
}

/** The request was carried out. Its edits stay in view until a page comes that has them. */
export function markSaved(request) {
  const draft = draftOf(request.form);
  delete draft.error;
  for (const [name, edit] of Object.entries(draft.edits)) Object.assign(edit, { isSaved: edit.at <= request.at, was: request.shown[name] });
}

export function dropSaved(names = Object.keys(memory.drafts)) {
  for (const { edits } of names.map(draftOf)) {
    for (const name in edits) if (edits[name].isSaved) delete edits[name];
  }
}

/** Lay the drafts over a page that has just been drawn. */
export function restore() {
  const drawn = new Set(forms().map(nameOf));
  forms().forEach(paint);
  for (const name of isIncomplete() ? [] : Object.keys(memory.drafts)) {
    if (isOnThisPage(name) && !drawn.has(name)) delete memory.drafts[name];
  }
  remember();
}

export function paint(form) {
  const draft = draftOf(nameOf(form));
  for (const remark of form.querySelectorAll(".remark")) remark.remove();
  const edits = {};
  for (const [name, field] of fieldsOf(form)) {
    const edit = draft.edits[name];
    if (edit && (edit.value !== storedIn(field) || edit.isSaved || draft.key || isWaiting(nameOf(form)))) edits[name] = edit;
    show(field, edits[name]);
  }
  draft.edits = edits;
  const isEdited = Object.keys(edits).length > 0;
  const basis = form.querySelector("[data-basis]");
  if (basis && isEdited) basis.value = draft.version ??= basis.value;
  else delete draft.version;
  showError(form, draft.error);
  if (!(isEdited || draft.error || draft.key)) delete memory.drafts[nameOf(form)];
}

function show(field, edit) {
  field.toggleAttribute("data-edited", Boolean(edit));
  for (const name of ["aria-invalid", "aria-describedby"]) field.removeAttribute(name);
  if (edit && field.options && ![...field.options].some((option) => option.value === edit.value)) {
    field.add(Object.assign(new Option(edit.label, edit.value), { className: "remark", disabled: !field.matches("[data-incomplete]") }));
  }
  const wanted = edit ? edit.value : storedIn(field);
  // Setting the same text again would move the caret.
  if (shownIn(field) !== wanted) field[isChoice(field) ? "checked" : "value"] = wanted;
  if (field.selectedOptions?.[0]?.disabled) remarkOn(field, "This is no longer on offer. Choose again.");
  else if (edit && !isAlike(edit.was, storedIn(field)) && field.form.querySelector("[data-basis]")) {
    remarkOn(field, `Changed elsewhere${isChoice(field) || field.options ? "" : `, to “${storedIn(field)}”`}.`);
  }
}

function showError(form, error) {
  const field = error?.field && form.querySelector(`label > [name="${CSS.escape(error.field)}"]`);
  if (field) remarkOn(field, error.text);
  else if (error && form.matches("[data-saves]")) form.append(remarkSaying(`Not saved. ${error.text}`));
}

let remarks = 0;
const remarkSaying = (text) => Object.assign(document.createElement("span"), { className: "remark error", id: `remark-${++remarks}`, textContent: text });

function remarkOn(field, text) {
  const remark = remarkSaying(text);
  (field.closest("label") ?? field).after(remark);
  field.setAttribute("aria-invalid", "true");
  field.setAttribute("aria-describedby", remark.id);
}

dropSaved();
for (const draft of Object.values(memory.drafts)) if (!Object.keys(draft.edits).length) delete draft.error;
// The page may have been in use while this script was on its way. That is newer than any draft.
for (const form of forms()) {
  const early = fieldsOf(form).map(([, field]) => [field, shownIn(field)]).filter(([field, value]) => value !== storedIn(field));
  if (!early.length) continue;
  paint(form);
  for (const [field, value] of early) field[isChoice(field) ? "checked" : "value"] = value;
  note(form);
}
