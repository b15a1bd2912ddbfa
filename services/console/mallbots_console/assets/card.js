// Stripe's card field, and its 3-D Secure check. With the test cards, a form is sent as it is.

import { send } from "./requests.js";

const hadField = Boolean(document.getElementById("card"));
let stripe, card;
// Kept after a try with no answer, since the card may be held already.
let paymentMethod = null;

export function mountCard() {
  const place = document.getElementById("card");
  if (!place || place.firstChild) return;
  // Its script runs only in a page that is loaded whole.
  if (!window.Stripe) return !hadField && location.reload();
  stripe ??= window.Stripe(place.dataset.stripeKey);
  card = stripe.elements().create("card");
  card.mount(place);
}

export async function sendWithCard(form, request) {
  if (!form.querySelector("#card")) return send(request);
  if (!card) return { done: false, isUnknown: true, warning: "The card field did not load. Reload the page." };
  if (!paymentMethod) {
    const made = await stripe.createPaymentMethod({ type: "card", card });
    if (made.error) return { done: false, warning: made.error.message };
    paymentMethod = made.paymentMethod.id;
  }
  let answer = await send(request, { card: paymentMethod });
  while (answer.client_secret) {
    const { error } = await stripe.handleNextAction({ clientSecret: answer.client_secret });
    answer = error ? { done: false, warning: error.message } : await send(request, { card: paymentMethod });
  }
  if (!answer.isUnknown) paymentMethod = null;
  return answer;
}
