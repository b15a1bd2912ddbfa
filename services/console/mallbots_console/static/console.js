// Every page works without this. With it, forms answer in place and pages keep themselves current.

import { forget, unanswered } from "./drafts.js";
import { SCRIPTED, fetchPage, parse, show, showAnswer, withoutUpdates } from "./live.js";

const NO_ANSWER = "The mall did not answer. It is safe to try again.";

let isLeaving = false;
addEventListener("pageshow", () => (isLeaving = false));

async function go(url) {
  isLeaving = url !== location.pathname + location.search;
  if (isLeaving) return location.assign(url);
  const answer = await fetchPage();
  if (!answer) return;
  if (answer.status !== 200) return location.reload();
  show(answer.page, "#main, #top");
  document.getElementById("notice")?.scrollIntoView({ block: "nearest" });
  mountCard();
}

let stripe, card;
function mountCard() {
  const place = document.getElementById("card");
  if (!place || place.firstChild) return;
  if (!window.Stripe) return location.reload();
  stripe ??= window.Stripe(place.dataset.stripeKey);
  card = stripe.elements().create("card");
  card.mount(place);
}

/** An answer is kept under the form's key, so the next try needs another. After an outage it must not. */
function startOver(form) {
  form.elements.key.value = crypto.getRandomValues(new Uint32Array(4)).join("-");
  unanswered.delete(form.elements.key);
  if (form.querySelector("#card")) form.elements.card.value = "";
}

async function send(form, button) {
  if (form.querySelector("#card") && !form.elements.card.value) {
    const { paymentMethod, error } = await stripe.createPaymentMethod({ type: "card", card });
    if (error) throw error;
    form.elements.card.value = paymentMethod.id;
  }
  for (const input of form.querySelectorAll("[type=file]")) {
    // A browser will not read a file that has changed on disk since it was chosen.
    await input.files[0]?.slice(0, 1).arrayBuffer().catch(() => {
      input.value = "";
      throw Object.assign(new Error("The file has changed since you chose it. Choose it again."), { field: input.name });
    });
  }
  const data = new FormData(form, button);
  unanswered.add(form.elements.key);
  const response = await fetch(button?.getAttribute("formaction") ?? form.action, {
    method: "POST",
    headers: SCRIPTED,
    body: form.enctype === "multipart/form-data" ? data : new URLSearchParams(data),
  }).catch(() => {
    throw new Error(NO_ANSWER);
  });
  if (response.status === 202) {
    const { error } = await stripe.handleNextAction({ clientSecret: (await response.json()).client_secret });
    if (!error) return send(form, button);
    startOver(form);
    throw error;
  }
  const [url, field] = [response.headers.get("X-Go"), response.headers.get("X-Field")];
  if (url?.startsWith("/sign-in?")) return location.assign(url);
  // An error without X-Field is a proxy's, such as the 404 of one that is starting. It settles nothing.
  if (response.ok || (field && response.status < 500)) startOver(form);
  if (!response.ok) throw Object.assign(new Error(field ? await response.text() : NO_ANSWER), { field });
  if (!url) {
    showAnswer(parse(await response.text()));
    // The fields go back to following what is stored, unless something newer has been typed.
    const isAsSent = (field) => field.value === data.get(field.name);
    if (form.matches(".saves") && [...form.querySelectorAll("label > input")].every(isAsSent)) form.reset();
    return;
  }
  if (!form.closest("main")) forget();
  form.reset();
  await withoutUpdates(() => go(url));
}

let errors = 0;
/** Beside the field that it is about, or else at the end of the form. */
function tell(form, failure) {
  const error = form.querySelector(".error");
  const field = failure?.field && form.querySelector(`label > [name="${CSS.escape(decodeURIComponent(failure.field))}"]`);
  for (const name of ["aria-invalid", "aria-describedby"]) form.querySelector(`[${name}]`)?.removeAttribute(name);
  if (field) field.parentElement.after(error);
  else form.append(error);
  [error.textContent, error.hidden] = [failure?.message ?? "", !failure];
  if (!field) return;
  field.setAttribute("aria-invalid", "true");
  field.setAttribute("aria-describedby", (error.id ||= `error-${++errors}`));
  field.focus();
}

let saving = Promise.resolve();
document.addEventListener("submit", async (event) => {
  const { target: form, submitter: button } = event;
  if (form.method !== "post") return;
  event.preventDefault();
  const question = button?.dataset.confirm ?? form.dataset.confirm;
  if (form.ariaBusy || (question && !confirm(question))) return;
  form.ariaBusy = "true";
  tell(form, null);
  // What was said of the last file must not stand beside an error about this one.
  if (form.id === "upload") document.getElementById("result").replaceChildren();
  // Each form waits for those that save by themselves, and does not go on if one of them has failed.
  const sent = saving.then(() => {
    const unsaved = form.matches(".finishes") && document.querySelector(".saves .error:not([hidden])");
    // A mark that has led to a question is not saved either.
    if (unsaved || (form.matches(".finishes") && isLeaving)) throw new Error("A change above is not saved. Try it again first.");
    return send(form, button);
  }).catch((failure) => tell(form, failure));
  if (form.matches(".saves")) saving = sent;
  await sent;
  form.ariaBusy = null;
});

// A picker's mark and a customer's wish are stored as soon as they are made.
document.addEventListener("change", ({ target }) => {
  if (target.form?.matches(".saves")) target.form.requestSubmit();
});

if (window.Stripe) mountCard();
