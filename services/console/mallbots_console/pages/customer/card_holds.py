"""Taking a hold on a customer's card, through the bank's own check if it asks for one."""

import asyncio
from contextlib import suppress
from secrets import token_hex

from fastapi import Response

from mallbots_chassis.refusal import Unavailable
from mallbots_console.calls import Refused
from mallbots_console.outcome import Outcome
from mallbots_console.visit import Visit
from mallbots_mall.api import payments
from mallbots_mall.api.payments import Payment

NOT_CONFIRMED = "Your bank did not confirm the payment. Nothing is held."
_WAIT_FOR_THE_BANK = 0.3, 0.7, 1.5


async def hold_card(visit: Visit, amount: int, reference: str) -> Payment:
    """Payments keeps one hold for a reference, so this is safe after a reload and in any tab."""
    for pause in _WAIT_FOR_THE_BANK:
        # The form's own key would refuse another card after an outage.
        call = payments.hold(amount, visit.text("card"), reference=reference, key=token_hex(16))
        hold = await visit.read(call)
        if hold.status != "processing":
            return hold
        await asyncio.sleep(pause)
    raise Unavailable("Your bank has not answered yet.")


def to_the_bank(visit: Visit, hold: Payment, test_bank: str) -> Response:
    """Sends the customer to 3-D Secure or, with the card sandbox, to the page `test_bank`."""
    if visit.settings.stripe_publishable_key:
        # The script takes the customer through it, and then sends the same form again.
        return Outcome(client_secret=hold.client_secret).sent()
    return visit.ask(test_bank)


async def answer_as_the_bank(visit: Visit, payment_id: str) -> Payment:
    """The card sandbox's 3-D Secure: the form says whether the customer has passed."""
    return await visit.read(payments.answer_challenge(payment_id, visit.text("passed") == "yes"))


async def release(visit: Visit, hold: Payment) -> None:
    with suppress(Refused, Unavailable):  # If this fails, the hold expires by itself.
        await visit.send(payments.release(hold.id))
