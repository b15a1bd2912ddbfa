"""The ledger's reconciliation, beside the balance that the processor really has."""

from datetime import UTC, datetime, time, timedelta

from mallbots_cards.balance import BalanceTransaction
from tests.simulation.story import require


def judge_balance(world, admin, *, may_differ=False, day=None):
    """Now or, with a `day`, as that ended."""
    end = datetime.combine(day + timedelta(days=1), time(), UTC).timestamp() if day else 2**62
    moves = world.processor.ledger.page(BalanceTransaction)
    real = sum(each.amount - each.fee for each in moves if each.created < end)
    told = admin.get(f"/ledger/reconciliation{f'?day={day}' if day else ''}")
    detail = f"{real} are there {f'after {day}' if day else 'now'}, and it says {told.body}"
    named = sum(each["difference"] for each in told["differences"])
    require(
        (told["processor"], named) == (real, told["books"] - real),
        "the reconciliation names every difference from the real balance",
        detail,
    )
    for each in told["differences"]:
        order = world.model.orders.get(each["order_id"])
        # It is no sale, and its refund may have to wait overnight for funds.
        is_left_behind = order and not order.is_handed_over and world.chance.is_a_month
        is_meddled_with = may_differ and (order or each["payment_id"])
        require(is_left_behind or is_meddled_with, "the books equal the balance", detail)
    return told


def unsettled_orders(world):
    """The ids of those whose charge the processor still has as pending."""
    now = world.scheduler.clock().timestamp()
    pending = {
        each.source["payment_intent"]
        for each in world.processor.ledger.page(BalanceTransaction)
        if each.reporting_category == "charge" and each.available_on > now
    }
    return {
        order.id
        for order in world.model.orders.values()
        for hold in order.holds
        if pending & {intent.id for intent in world.processor.intents_of(hold)}
    }
