"""Once everything has ended: the model against the services, and then the audit."""

from functools import partial

from mallbots_cli.operator.audit.command import examine
from mallbots_cli.operator.audit.ledger import Ledger
from mallbots_cli.operator.audit.reading import read_in_parts
from tests.simulation import processor
from tests.simulation.model import MINIMUM_CHARGE, OFF
from tests.simulation.network import Person
from tests.simulation.people.operators import discrepancies
from tests.simulation.story import require

# These tell a person why the processor keeps another amount than the invoices say.
_EXPLAINS = {"undercharged", "overcharged", "dispute_lost"}


def judge(world, database_urls):
    admin = Person(world, "admin", "admin")
    for name in world.hosts:
        for letter in admin.get(f"/ops/{name}/dead-letters")["items"]:
            require(False, "every message is handled", f"{name} has {letter['error']}")
    for order in world.model.orders.values():
        _judge_order(admin, order)
    for product in world.model.products.values():
        _judge_stock(world, admin, product)
    listed = discrepancies(world) + discrepancies(world, "resolved")
    world.reached["discrepancies"] |= {
        each["kind"] for each in listed + discrepancies(world, "settled")
    }
    for customer in world.model.customers.values():
        kinds = {each["kind"] for each in listed if each["payment_id"] in customer.holds}
        _judge_money(world, admin, customer, kinds)
    _judge_payouts(world, admin)
    audit(database_urls)


def audit(database_urls):
    # In the smallest parts, which would show any check that needs a row from another part.
    ledger = Ledger("http://cards", processor.KEY)
    report = examine(partial(read_in_parts, database_urls, ledger, size=1), wait=0)
    for breach in report.breaches:
        require(False, "the audit passes", f"{breach.subject} {breach.detail}")
    waiting = {what: n for what, n in report.waiting.items() if what != "discrepancies"}
    require(not any(waiting.values()), "everything ends", f"still waiting: {waiting}")


def _judge_order(admin, order):
    status, id_ = order.status, order.id
    require(status in ("completed", *OFF), "everything ends", f"{id_} is {status}")
    if order.is_handed_over or order.is_told_cancelled:
        is_as_told = status == "completed" if order.is_handed_over else status in OFF
        require(is_as_told, "an order ends as people were told", f"{id_} is {status}")
    found = admin.get(f"/search/orders/{id_}").body.get("status")
    require(found == status, "search agrees", f"{id_} is {status}, and found as {found}")
    if status == "completed" and not order.customer.is_meddled_with:
        receipts = admin.get(f"/ledger/receipts?order_id={id_}")["items"]
        net = sum(each["gross"] * (1 if each["kind"] == "receipt" else -1) for each in receipts)
        require(net == order.value - order.refunded, "receipts add up", f"{id_} has {net}")
    if order.customer.is_reachable:
        news = "ready" if status == "completed" else status
        require(news in order.mails, "the customer is told", f"{id_} has no mail for {news}")


def _judge_payouts(world, admin):
    [grocer, _] = admin.get("/ledger/stores")["items"]
    sent = sum(each.amount for each in world.processor.ledger.transfers(None, None, 10**6))
    detail = f"{sent} was transferred, and {grocer['paid_out']} is booked"
    require(sent == grocer["paid_out"], "a store is paid once", detail)


def _judge_stock(world, admin, product):
    if product.received is None:
        return
    left = product.received - sum(_used(order, product) for order in world.model.orders.values())
    stock = admin.get(f"/stock/{product.id}")
    require(
        # What a count has already taken off is not written off again when it is not found.
        # Nor can a heavy piece take more than the count has.
        0 <= stock["on_hand"] - left <= product.shortfalls + product.overweight
        and stock["reserved"] == 0,
        "no stock is lost, made up or left reserved",
        f"{product.name} should be {left}; it is {stock['on_hand']}, {stock['reserved']} reserved",
    )


def _used(order, product):
    """What was sold of it, was not found, or has perished."""
    if order.found is None:
        return order.in_the_trolley[product.id] * product.perishable
    found = order.found[product.id]
    lost = 0 if product.unit == "kg" and found else order.quantities[product.id] - found
    return lost + sum(
        each.quantity if product.perishable else each.left * (order.status not in OFF)
        for each in order.packed_of(product)
    )


def _judge_money(world, admin, customer, discrepancy_kinds):
    ledger, name, kept = world.processor.ledger, customer.name, 0
    for hold in customer.holds:
        for intent in world.processor.intents_of(hold):
            require(intent.status != "requires_capture", "no money stays held", hold)
            kept += intent.amount_received - ledger.refunded(intent.id)
    due = 0
    for order in (order for order in customer.orders if order.status == "completed"):
        if customer.is_meddled_with:
            # Nobody was told of what was done by hand, so the invoice has to show it.
            invoice = admin.get(f"/invoices/{order.id}")
            due += order.value - invoice["waived"] - invoice["refunded"]
        elif order.value >= MINIMUM_CHARGE:
            due += order.value - order.refunded
    require(
        customer.is_meddled_with or not discrepancy_kinds,
        "only a real difference is listed",
        f"{name} has {sorted(discrepancy_kinds)}",
    )
    require(
        "overcharged" not in discrepancy_kinds or _refund_was_hindered(world, customer),
        "an excess is given back without waiting for a person",
        name,
    )
    require(
        kept == due or discrepancy_kinds & _EXPLAINS,
        "a card is charged once, and only for goods handed over",
        f"the processor keeps {kept} of {name}'s, and {due} is due",
    )


def _refund_was_hindered(world, customer):
    ledger = world.processor.ledger
    return any(
        ledger.disputes(intent.id)
        or any(refund.status == "failed" for refund in ledger.refunds(intent.id, None, 100))
        for hold in customer.holds
        for intent in world.processor.intents_of(hold)
    )
