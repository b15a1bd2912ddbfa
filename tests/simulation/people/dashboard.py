"""People in the card processor's dashboard, and cardholders at their banks."""

from mallbots_cards.disputes import Dispute
from tests.simulation.scheduler import HOUR, MINUTE

_DOINGS = "capture by hand", "cancel by hand", "lapse", "refund by hand", "dispute"
_INQUIRY = {"status": "warning_needs_response"}
# How a dispute opens, and each status that follows.
DISPUTES = [
    ({}, "under_review", "won"),
    ({}, "lost"),
    ({}, "lost", "appeal_needs_response", "appeal_under_review", "won"),
    ({}, "under_review", "lost", "appeal_needs_response", "lost"),
    (_INQUIRY, "warning_under_review", "warning_closed"),
    (_INQUIRY, "needs_response", "lost"),
    ({"status": "prevented"},),
    ({"status": "prevented", "refunded": True},),
]


def meddle(world, hold):
    for doing in _DOINGS:
        if world.does(doing):
            world.send_in(f"{world.scheduler.task.name}/{doing}", _do, hold, doing)


def _do(world, hold, doing):
    processor, draw = world.processor, world.draw()
    if not processor.intents_of(hold):
        return
    if doing in ("refund by hand", "dispute"):
        world.wait_until(
            lambda: processor.intents_of(hold)[-1].amount_received, about=hold, seconds=HOUR
        )
    world.linger(0.3, 5 * MINUTE)
    intent = processor.intents_of(hold)[-1]
    whole = intent.amount_received or intent.amount
    amount = draw.choice([whole, draw.randint(1, whole)])
    opening, *then = draw.choice(DISPUTES)
    path, fields = {
        "capture by hand": ("/v1/payment_intents/{}/capture", {"amount_to_capture": amount}),
        "cancel by hand": ("/v1/payment_intents/{}/cancel", {}),
        "lapse": ("/sandbox/payment_intents/{}/lapse", {}),
        "refund by hand": ("/v1/refunds", {"payment_intent": intent.id, "amount": amount}),
        "dispute": ("/sandbox/payment_intents/{}/dispute", opening),
    }[doing]
    if not processor.by_hand(path.format(intent.id), **fields):
        return
    world.model.meddle_with(hold)
    world.story.tell(f"that was done at the processor: {doing}")
    for status in then if doing == "dispute" else ():
        world.linger(1, HOUR / len(then))
        [dispute] = processor.ledger.page(Dispute, intent.id)
        processor.by_hand(f"/sandbox/disputes/{dispute.id}/move", status=status)
