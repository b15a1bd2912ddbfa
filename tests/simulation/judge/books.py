"""Once everything has ended: the ledger, beside the coins that are each store's."""

from collections import Counter, defaultdict
from datetime import timedelta
from fractions import Fraction

from tests.simulation.judge.refunds import still_kept
from tests.simulation.physical.pockets import PROCESSOR, lost_in
from tests.simulation.scheduler import DAY, START
from tests.simulation.story import require
from tests.simulation.things import half_up

# A dispute's share is rounded among the stores, and then the commission on the rest.
_PENNIES_OF_A_DISPUTE = 2


def judge_books(world, admin):
    sold = [order for order in world.model.orders.values() if order.is_handed_over]
    # A dispute about a hold that was replaced is no matter of the stores'.
    paid_with = {order: admin.get(f"/invoices/{order.id}")["payment_id"] for order in sold}
    for store in world.model.stores:
        booked = defaultdict(Counter)
        for entry in admin.list(f"/ledger/stores/{store.id}/statement"):
            if entry["order_id"]:
                booked[entry["order_id"]].update({x: entry[x] for x in ("gross", "commission")})
        earned = sum(each["gross"] - each["commission"] for each in booked.values())
        for order in sold:
            _judge_sale(world, store, order, paid_with[order], booked.pop(order.id, Counter()))
        require(not booked, "only goods that have gone are booked", f"{sorted(booked)}")
        _judge_payouts(world, admin, store, earned)
    for order in sold:
        receipts = admin.list(f"/ledger/receipts?order_id={order.id}")
        for store in world.model.stores:
            _judge_receipts(store, order, [x for x in receipts if x["store_id"] == store.id])


def judge_takings(world, admin):
    """The mall's own pocket."""
    days = range(-1, int(world.scheduler.now // DAY) + 3)
    cash_ups = [admin.get(f"/ledger/days/{START.date() + timedelta(days=n)}") for n in days]
    booked = sum(each["takings"] - each["transferred"] + each["reversed"] for each in cash_ups)
    coins = world.model.pockets.gain_of(PROCESSOR)
    detail = f"{coins} are there, and {booked} are booked"
    require(booked == coins, "the cash-ups come to the coins at the processor", detail)


def _kept_by(store, order):
    return sum(n for packed, n in still_kept(order).items() if packed.product.store is store)


def _judge_sale(world, store, order, paid_with, booked):
    kept, rounding = _kept_by(store, order), 0
    disputes = world.processor.disputes_of(paid_with)
    lost = sum(map(lost_in, disputes))
    if lost and order.waived:
        # What an admin has waived because of the dispute is the mall's loss.
        captured = sum(intent.amount_received for intent in world.processor.intents_of(paid_with))
        lost -= min(lost, max(0, captured - (order.value - order.waived)))
    if lost:
        kept *= max(0, 1 - Fraction(lost, sum(still_kept(order).values()) or 1))
        rounding = _PENNIES_OF_A_DISPUTE
    require(
        abs(booked["gross"] - kept) <= rounding,
        "a store bears only its own goods",
        f"{store.name} keeps {kept} of {order.id}, and {booked['gross']} is booked",
    )
    # A wrong clock can make a later rate look as if it were in force, but never an earlier one.
    doubt = world.clocks.doubt(["stores", "ordering"])
    rates = store.commission_rate.between(order.asked_at, order.placed_at + doubt)
    require(
        booked["commission"] in {half_up(Fraction(booked["gross"] * x, 10_000)) for x in rates},
        "an order keeps the commission at which it was placed",
        f"{store.name} pays {booked['commission']} on {booked['gross']} of {order.id}, at {rates}",
    )


def _judge_payouts(world, admin, store, earned):
    accounts = {account for _, account in store.payout_account.changes if account}
    received = sum(world.model.pockets.gain_of(pocket) for pocket in [store, *accounts])
    books = admin.get(f"/ledger/stores/{store.id}")
    require(
        (books["paid_out"], books["balance"]) == (received, earned - received),
        "a store is paid once",
        f"{store.name} has earned {earned} and received {received}, and its books say {books.body}",
    )


def _judge_receipts(store, order, receipts):
    net = sum(each["gross"] * (1 if each["kind"] == "receipt" else -1) for each in receipts)
    whose = f"{store.name}'s, for {order.id}"
    require(net == _kept_by(store, order), "receipts add up", f"{whose}, come to {net}")
    numbers = {each["number"] for each in receipts if each["kind"] == "receipt"}
    for each in receipts:
        if order.customer.is_reachable and any(part["rate"] for part in each["taxes"]):
            title = (
                f"{each['kind'].replace('_', ' ').capitalize()} {each['number']} from {store.name}"
            )
            require(
                title in order.mails, "a receipt with tax is mailed", f"{title}, for {order.id}"
            )
        lines = sum(line["amount"] for line in each["lines"])
        require(lines == each["gross"], "a receipt's lines add up", f"{each['number']} of {whose}")
        is_named = each["kind"] == "receipt" or each["corrects"] in numbers
        require(is_named, "a credit note names its receipt", f"{each['number']} of {whose}")
