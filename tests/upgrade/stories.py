"""Every release's orders. A story runs on the release up to `yield`, then on today's code.

Each takes a Purchase, and a `world` with the release's `outboxes` and the card processor, `cards`.
"""

from functools import partial

from tests.support.mall import answer
from tests.support.waiting import eventually
from tests.upgrade.api import PATIENCE
from tests.upgrade.purchase import LOAVES, ON_HAND, TOTAL

# Each saga command, with its participant.
FORWARD = {
    "authorize-customer": "customers",
    "create-shopping-list": "depot",
    "confirm-payment": "payments",
    "approve-order": "ordering",
    "initiate-shopping": "depot",
}
CANCELLING = {"release-payment": "payments", "cancel-shopping-list": "depot"}
COMPENSATING = CANCELLING | {"reject-order": "ordering"}
MISHAPS = ["command is late", "command is lost", "reply is lost"]
# Release 0.1.0 took these steps in another order. Its sagas that wait at one go on by themselves.
_RESENT_AT_THE_UPGRADE = [
    ("CreateOrder", command)
    for command in ("authorize-customer", "create-shopping-list", "release-payment")
]


def open_basket(purchase, world):
    purchase.fill_basket()
    yield
    purchase.hold().check_out().assign().pick().pay().must_complete(world.cards)


def unused_hold(purchase, world):
    purchase.hold()
    yield
    purchase.place().assign().pick().pay().must_complete(world.cards)


def declined_card(purchase, world):
    declined = purchase.request_to_hold(TOTAL, card="pm_card_visa_chargeDeclined")
    purchase.payment = purchase.settle(declined, 402)["payment_id"]
    yield
    purchase.hold().place().assign().pick().pay().must_complete(world.cards)


def challenged_card(purchase, world):
    # Not `hold`, because this answer is not final, and a repeat may get another.
    request = purchase.request_to_hold(TOTAL, card="pm_card_threeDSecure2Required")
    purchase.payment = answer(purchase.api.send(request), 201)["id"]
    yield
    [intent] = world.cards.intents(purchase.payment)
    answer(world.cards.http.post(f"/sandbox/payment_intents/{intent['id']}/authenticate"))
    purchase.api.until(f"/payments/{purchase.payment}", "authorized")
    purchase.place().assign().pick().pay().must_complete(world.cards)


def approved(purchase, world):
    purchase.hold().place().until_available()
    yield
    purchase.assign().pick(loaves_missing=1).pay().must_complete(world.cards, loaves_missing=1)


def approved_then_cancelled(purchase, world):
    purchase.hold().place().until_available()
    yield
    purchase.cancel().must_be_off(world.cards, "cancelled", "requested")


def being_picked(purchase, world):
    purchase.fill_basket().hold().check_out().assign()
    yield
    purchase.pick(loaves_missing=2).pay().must_complete(world.cards, loaves_missing=2)


def ready_but_short(purchase, world):
    purchase.hold().place().assign().pick(loaves_missing=1).until_invoiced()
    yield
    purchase.pay().refund(100).must_complete(world.cards, loaves_missing=1, refunded=100)


def ready_then_cancelled(purchase, world):
    purchase.hold().place().assign().pick(loaves_missing=1).until_invoiced()
    yield
    purchase.cancel_invoice().must_be_off(world.cards, "cancelled", "requested", ON_HAND - 1)


def partly_refunded(purchase, world):
    purchase.hold().place().assign().pick().pay().refund(300).until_ended("completed")
    yield
    assert purchase.api.read(f"/invoices/{purchase.order}")["handed_over"] is True
    too_much = purchase.request_to_refund(TOTAL - 299)
    assert answer(purchase.api.send(too_much), 409)["code"] == "refund_too_large"
    purchase.refund(TOTAL - 300).must_complete(world.cards, refunded=TOTAL)


def refund_pending_at_the_bank(purchase, world):
    purchase.hold(card="pm_card_pendingRefund").place().assign().pick().pay()
    request = purchase.until_ended("completed").request_to_refund(300)
    refund = answer(purchase.api.send(request), 202)["id"]
    yield
    [pending] = purchase.refunds_at(world.cards)
    settle = f"/sandbox/refunds/{pending['id']}/settle"
    answer(world.cards.http.post(settle, json={"succeeded": True}))
    assert purchase.settle(request, 201)["id"] == refund
    purchase.must_complete(world.cards, refunded=300)


def cancelled(purchase, world):
    purchase.hold().place().until_available().cancel().until_ended("cancelled", "requested")
    yield
    purchase.must_be_off(world.cards, "cancelled", "requested")


def nothing_found(purchase, world):
    purchase.hold().place().assign().pick(LOAVES, 1).until_ended("cancelled", "nothing_picked")
    yield
    purchase.must_be_off(world.cards, "cancelled", "nothing_picked", ON_HAND - LOAVES)


def out_of_stock(purchase, world):
    adjustments = f"/stock/{purchase.loaf}/adjustments"
    purchase.post("staff", adjustments, {"delta": -ON_HAND, "reason": "Mouldy"})
    purchase.hold().place().until_ended("rejected", "out_of_stock")
    yield
    purchase.must_be_off(world.cards, "rejected", "out_of_stock", on_hand=0, hold="authorized")
    purchase.post("staff", adjustments, {"delta": ON_HAND, "reason": "A delivery"})
    purchase.place().assign().pick().pay().must_complete(world.cards)


def erased_customer(purchase, world):
    purchase.hold().place().assign().pick().pay().until_ended("completed").erase()
    yield
    purchase.must_complete(world.cards)


def dead_letter(purchase, world):
    _place(purchase, world, lambda: world.outboxes.jam("depot", "reply", purchase.order))
    letters = partial(purchase.api.letters, "depot", "dead")
    [letter] = eventually(letters, PATIENCE)
    purchase.dead_letter = f"/ops/depot/dead-letters/{letter['id']}"
    if world.release.name == "0.1.0":
        _may_move_on(purchase)
    yield
    purchase.api.post(f"{purchase.dead_letter}/replay")
    purchase.assign().pick().pay().must_complete(world.cards)


def late_checkout(purchase, world):
    caught = world.outboxes.catch("baskets", "checked-out", purchase.hold().payment)
    purchase.fill_basket().check_out()
    event = caught()
    yield
    world.outboxes.deliver(event)
    purchase.assign().pick().pay().must_complete(world.cards)


def late_order(purchase, world):
    caught = world.outboxes.catch("ordering", "order.created", purchase.hold().payment)
    purchase.place()
    event = caught()
    yield
    world.outboxes.deliver(event)
    purchase.assign().pick().pay().must_complete(world.cards)


def late_pick(service, type_, purchase, world):
    caught = world.outboxes.catch(service, type_, purchase.hold().place().assign().order)
    purchase.pick(loaves_missing=1)
    event = caught()
    yield
    world.outboxes.deliver(event)
    purchase.pay().must_complete(world.cards, loaves_missing=1)


def late_payment(purchase, world):
    caught = world.outboxes.catch("payments", "invoice.paid", purchase.hold().place().order)
    purchase.assign().pick().pay()
    event = caught()
    yield
    world.outboxes.deliver(event)
    purchase.must_complete(world.cards)


def late_cancellation(purchase, world):
    caught = world.outboxes.catch("ordering", "order.cancelled", purchase.hold().place().order)
    purchase.until_available().cancel()
    event = caught()
    yield
    world.outboxes.deliver(event)
    purchase.must_be_off(world.cards, "cancelled", "requested")


def going_forward(command, mishap, purchase, world):
    caught = _place(purchase, world, lambda: world.outboxes.catch("cosec", command, purchase.order))
    resume = _suffer(mishap, command, caught(), FORWARD[command], "CreateOrder", purchase, world)
    yield
    resume()
    purchase.assign().pick(loaves_missing=1).pay().must_complete(world.cards, loaves_missing=1)


def aborted_in_mid_step(purchase, world):
    _stop_with_everything_taken(purchase, world)
    yield
    purchase.api.post(f"/sagas/{purchase.sagas()['CreateOrder']['id']}/abort")
    purchase.must_be_off(world.cards, "rejected", "aborted")


def compensating(command, mishap, purchase, world):
    _stop_with_everything_taken(purchase, world)
    caught = world.outboxes.catch("cosec", command, purchase.order)
    purchase.api.post(f"/sagas/{purchase.sagas()['CreateOrder']['id']}/abort")
    resume = _suffer(
        mishap, command, caught(), COMPENSATING[command], "CreateOrder", purchase, world
    )
    yield
    resume()
    purchase.must_be_off(world.cards, "rejected", "aborted")


def cancelling(command, mishap, purchase, world):
    caught = world.outboxes.catch("cosec", command, purchase.hold().place().order)
    purchase.until_available().cancel()
    resume = _suffer(mishap, command, caught(), CANCELLING[command], "CancelOrder", purchase, world)
    yield
    resume()
    purchase.must_be_off(world.cards, "cancelled", "requested")


def _may_move_on(purchase):
    purchase.may_change += [purchase.order, purchase.payment, purchase.customer]
    purchase.may_change += [purchase.loaf, f"/stock/{purchase.coffee}"]


def _place(purchase, world, set_trap):
    """A trap needs the order's id, so the saga is kept from starting until it is set."""
    created = world.outboxes.catch("ordering", "order.created", purchase.hold().payment)
    purchase.place()
    trap = set_trap()
    world.outboxes.deliver(created())
    return trap


def _stop_with_everything_taken(purchase, world):
    """The stock is reserved and the hold is bound, and the saga has not reached its pivot."""
    asked_last = "payments" if world.release.name == "0.1.0" else "depot"
    _place(purchase, world, lambda: world.outboxes.catch(asked_last, "reply", purchase.order))()


def _suffer(mishap, name, command, participant, saga, purchase, world):
    """Leave the saga waiting on a command that was caught. Returns what will move it on."""
    is_resent = world.release.name == "0.1.0" and (saga, name) in _RESENT_AT_THE_UPGRADE
    if is_resent:
        _may_move_on(purchase)
    if mishap == "command is late":
        return partial(world.outboxes.deliver, command)
    if mishap == "reply is lost":
        reply = world.outboxes.catch(participant, "reply", purchase.order)
        world.outboxes.deliver(command)
        reply()
    if is_resent:
        return lambda: None
    return lambda: purchase.api.post(f"/sagas/{purchase.sagas()[saga]['id']}/retry")


# Nothing moves these on until their story does, so both versions must say the same of them.
AT_REST = {
    story.__name__.replace("_", " "): story
    for story in (
        *(open_basket, unused_hold, declined_card, challenged_card),
        *(approved, approved_then_cancelled, being_picked, ready_but_short, ready_then_cancelled),
        *(partly_refunded, refund_pending_at_the_bank, cancelled, nothing_found, out_of_stock),
        *(erased_customer, dead_letter, aborted_in_mid_step),
        *(late_checkout, late_order, late_payment, late_cancellation),
    )
}
AT_REST["late picked list"] = partial(late_pick, "depot", "shopping-list.completed")
AT_REST["late ready order"] = partial(late_pick, "ordering", "order.ready")
AT_REST |= {
    f"{story.__name__.replace('_', ' ')}: at {name}, the {mishap}": partial(story, name, mishap)
    for story, commands in (
        (going_forward, FORWARD),
        (compensating, COMPENSATING),
        (cancelling, CANCELLING),
    )
    for name in commands
    for mishap in MISHAPS
}


# These yield twice. Between the two, the card processor and the mail server fail.


def owed_hold(purchase, world):
    yield
    request = purchase.request_to_hold(TOTAL)
    purchase.payment = answer(purchase.api.send(request), 202)["id"]
    yield
    # Unasked: a repeat of the request might make the call itself.
    purchase.api.until(f"/payments/{purchase.payment}", "authorized")
    assert purchase.settle(request, 201)["id"] == purchase.payment
    purchase.place().assign().pick().pay().must_complete(world.cards)


def owed_capture(purchase, world):
    purchase.hold().place().assign().pick(loaves_missing=1).until_invoiced()
    yield
    request = purchase.request_to_pay()
    assert answer(purchase.api.send(request), 202)["status"] == "paying"
    yield
    # The charge lands unasked, but nobody has been told yet that the goods may go.
    assert purchase.api.until(f"/invoices/{purchase.order}", "paid")["handed_over"] is False
    assert purchase.api.read(f"/orders/{purchase.order}")["status"] == "ready"
    assert purchase.settle(request, 200)["status"] == "paid"
    purchase.must_complete(world.cards, loaves_missing=1)


def owed_void(purchase, world):
    purchase.hold().place().until_available()
    yield
    purchase.cancel().until_ended("cancelled", "requested")
    yield
    purchase.must_be_off(world.cards, "cancelled", "requested")


def owed_refund(purchase, world):
    purchase.hold().place().assign().pick().pay()
    yield
    request = purchase.request_to_refund(300)
    refund = answer(purchase.api.send(request), 202)["id"]
    yield
    eventually(lambda: purchase.api.read(f"/invoices/{purchase.order}")["refunded"], PATIENCE)
    assert purchase.settle(request, 201)["id"] == refund
    purchase.must_complete(world.cards, refunded=300)


def unsent_email(purchase, world):
    def statuses():
        found = purchase.api.read(f"/notifications?order_id={purchase.order}")["items"]
        return [notification["status"] for notification in found]

    purchase.hold()
    yield
    purchase.place()
    eventually(lambda: statuses() == ["pending"], PATIENCE)
    yield
    eventually(lambda: statuses() == ["sent"], PATIENCE)
    purchase.assign().pick().pay().must_complete(world.cards)


_CALLS = {"hold": owed_hold, "capture": owed_capture, "void": owed_void, "refund": owed_refund}
UNANSWERED = {f"a {call} that was made but not answered": story for call, story in _CALLS.items()}
UNSENT = {f"a {call} that was never made": story for call, story in _CALLS.items()}
UNSENT["an unsent email"] = unsent_email
