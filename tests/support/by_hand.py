"""Acting at the card processor behind the back of a payments rig."""

import httpx

from mallbots_payments.calls.holds import HoldCalls
from mallbots_payments.processor.priority_lanes import Lane
from mallbots_payments.settings import PaymentsSettings
from mallbots_payments.tables import PAYMENTS


def post_to_processor(rig, path, **content):
    settings = rig.service.state.wiring[PaymentsSettings]
    headers = {"Authorization": f"Bearer {settings.stripe_key.get_secret_value()}"}
    with httpx.Client(base_url=settings.stripe_url, headers=headers, trust_env=False) as http:
        http.post(path, **content).raise_for_status()


def by_hand(rig, payment_id, path, **form):
    """`{intent}` stands for the hold's PaymentIntent. Payments then reads it, as for a webhook."""
    hold = rig.service.database.run(lambda tx: PAYMENTS.read(tx, payment_id))
    data = {name: str(value).format(intent=hold.intent_id) for name, value in form.items()}
    post_to_processor(rig, path.format(intent=hold.intent_id), data=data)
    rig.service.state.wiring[HoldCalls].refresh(hold, Lane.BACKGROUND)
