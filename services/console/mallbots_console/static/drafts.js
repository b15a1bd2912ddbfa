// What was typed outlives a reload, a failure and signing in again. It stays in this tab, and only
// until its owner goes to another page.

const here = `${document.body.dataset.user} ${location.pathname}`;
// An error page, or one on the way to signing in, is only passed through.
const passing = !document.body.dataset.user || document.getElementById("failure");

const isChoice = (field) => field.type === "checkbox" || field.type === "radio";
const typedIn = (field) => (isChoice(field) ? field.checked : field.value);
const givenIn = (field) => (isChoice(field) ? field.defaultChecked : field.defaultValue ?? null);

/** The keys of the forms whose last try got no answer. Sent again with these, they act only once. */
export const unanswered = new WeakSet();

function* fields() {
  for (const form of document.querySelectorAll("main form[method=post]")) {
    const name = `${form.getAttribute("id")} ${form.getAttribute("action")}`;
    const typed = form.querySelectorAll("input:not([type=hidden], [type=file]), textarea, select");
    for (const [place, field] of typed.entries()) yield [`${name} ${isChoice(field) ? field.name && field.value || place : field.name}`, field];
    yield [name, form.elements.key];
  }
}

function save() {
  const drafts = {};
  for (const [name, field] of fields()) {
    if (field.type === "hidden" ? unanswered.has(field) : typedIn(field) !== givenIn(field)) drafts[name] = [givenIn(field), typedIn(field)];
  }
  sessionStorage.drafts = JSON.stringify({ [here]: drafts });
}

function restore() {
  const drafts = JSON.parse(sessionStorage.drafts ?? "{}")[here] ?? {};
  for (const [name, field] of fields()) {
    if (!drafts[name]) continue;
    const [given, typed] = drafts[name];
    if (field.type === "hidden") unanswered.add(field);
    // Someone else has changed it since, and an old draft must not hide that.
    else if (given !== givenIn(field)) continue;
    field[isChoice(field) ? "checked" : "value"] = typed;
  }
}

export function forget() {
  removeEventListener("pagehide", save);
  delete sessionStorage.drafts;
}

if (!passing) {
  addEventListener("pagehide", save);
  restore();
}
