"""The promises, as checks on the books.

What a saga or an owed call is still working on is waiting, which is no breach.
A check sees one part of the books at a time, so it can compare only rows that share an id.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from math import inf
from typing import Any

from mallbots_cli.operator.audit import fifth_promise, notes, stock
from mallbots_cli.operator.audit.books import WRONG_AMOUNT, Books
from mallbots_cli.operator.audit.fifth_promise import Findings
from mallbots_mall.money import line_amount

_OFF = ("rejected", "cancelled")
_AT_THE_COUNTER = ("open", "charged")
_NEWS = ("approved", "ready", *_OFF)
_UNUSED = ("processing", "requires_action", "authorized")


@dataclass(frozen=True, order=True)
class Breach:
    promise: int
    subject: str
    detail: str


def breaches(books: Books) -> set[Breach]:
    checks = [
        (1, _no_service_is_on_hold),
        (1, _no_order_is_lost),
        (1, _every_order_ends_or_waits),
        (2, _only_goods_handed_over_are_invoiced),
        (2, _each_invoice_is_charged_once),
        (2, _lost_disputes_are_known),
        (3, stock.stock_follows_from_its_movements),
        (3, stock.movements_follow_from_the_lists),
        (3, _only_live_orders_hold_stock),
        (3, _slots_are_held_within_capacity),
        (3, _only_live_orders_hold_money),
        (4, _search_agrees),
        (4, _notifications_agree),
        (4, notes.no_note_outlives_its_customer),
        (4, notes.no_copy_keeps_an_erased_note),
        (5, fifth_promise.every_sale_is_booked),
        (5, fifth_promise.each_store_bears_its_own),
        (5, fifth_promise.the_accounts_add_up),
        (5, fifth_promise.each_payout_is_made_once),
    ]
    return {Breach(promise, *finding) for promise, check in checks for finding in check(books)}


def waiting(books: Books) -> dict[str, int]:
    return {
        "sagas": sum(saga.unfinished for saga in books.sagas.values()) + len(books.paying_out),
        "stuck_sagas": sum(
            saga.stuck for saga in (*books.sagas.values(), *books.paying_out.values())
        ),
        "card_calls": sum(bool(payment.owed) for payment in books.payments.values())
        + sum(invoice.pending_refunds for invoice in books.invoices.values()),
        "hand_overs": sum(invoice.status == "charged" for invoice in books.invoices.values()),
        "discrepancies": sum(listed.open for listed in books.discrepancies.values()),
        "emails": sum(notices.pending for notices in books.notices.values()),
    }


def _no_service_is_on_hold(books: Books) -> Findings:
    for service, cause in books.on_hold.items():
        yield f"service {service}", f"is on hold. {cause}"


def _no_order_is_lost(books: Books) -> Findings:
    traces = {
        "a 202 answer": books.accepted,
        "a checked-out basket": books.checkouts,
        "a notification": books.notices,
        "a saga": books.sagas,
        "a shopping list": books.lists,
        "an invoice": books.invoices,
        "a search result": books.found_orders,
    }
    for trace, records in traces.items():
        for id_ in records.keys() - books.orders.keys():
            yield f"order {id_}", f"has {trace}, but ordering does not have it"


def _every_order_ends_or_waits(books: Books) -> Findings:
    for order in books.orders.values():
        if fault := _why_it_cannot_move(order, books):
            yield f"order {order.id}", f"is {order.status}, but {fault}"


def _why_it_cannot_move(order: Any, books: Books) -> str | None:
    saga, invoice = books.sagas.get(order.id), books.invoices.get(order.id)
    shopping = _status(books.lists.get(order.id))
    if saga is None or "CreateOrder" not in saga.names:
        return "it has no saga"
    if saga.forgotten:
        return "its unfinished saga has no timeout"
    match order.status:
        case "pending" if not saga.unfinished:
            return "its saga has finished"
        case "approved" if not order.has_timer:
            return "it has no picking deadline"
        case "approved" if not saga.unfinished and shopping not in ("available", "assigned"):
            return f"its shopping list is {shopping}"
        case "ready" if _status(invoice) not in (*_AT_THE_COUNTER, "paying"):
            return f"its invoice is {_status(invoice)}"
        case "ready" if invoice and invoice.status in _AT_THE_COUNTER and not invoice.has_timer:
            return "its invoice has no pickup deadline"
        case "ready" if invoice and invoice.status == "paying" and not _is_calling(invoice, books):
            return "nothing will finish paying its invoice"
        case "cancelled" if "CancelOrder" not in saga.names:
            return "it has no CancelOrder saga"
    return None


def _is_calling(invoice: Any, books: Books) -> bool:
    hold = books.payments.get(invoice.payment_id)
    return bool(hold and hold.owed and hold.has_timer)


def _only_goods_handed_over_are_invoiced(books: Books) -> Findings:
    for order in books.orders.values():
        subject, invoice = f"order {order.id}", books.invoices.get(order.id)
        if (order.status == "completed") != (
            _status(invoice) == "paid"
        ) and order.status != "ready":
            yield subject, f"is {order.status}, but its invoice is {_status(invoice)}"
        if invoice:
            yield from ((subject, fault) for fault in _invoice_faults(order, invoice, books))


def _invoice_faults(order: Any, invoice: Any, books: Books) -> Iterator[str]:
    worth, shopping = _picked_total(order), books.lists.get(order.id)
    if invoice.amount + _sum(invoice.taken_off, "amount") != worth:
        yield f"is invoiced {invoice.amount} for goods worth {worth}"
    if order.status == "completed" and order.taken_off != invoice.taken_off:
        yield "differs from its invoice in what was taken off"
    if invoice.status == "paid" and invoice.skipped_age_check:
        yield "was handed over with no age check"
    if shopping:
        units = (order.picked or 0) + _sum(order.substitutes.values(), "quantity")
        if (picked := shopping.picked + shopping.substitutes) != units:
            yield f"is invoiced {units} units, but {picked} were picked"
        kept = _sum(invoice.taken_off, "quantity")
        if shopping.status == "completed" and shopping.taken_off != kept:
            yield f"had {kept} units taken off, but depot has {shopping.taken_off} back"


def _picked_total(order: Any) -> int | None:
    if order.picked is None:
        return None
    total: int = order.plain_total or 0
    for line in order.other_lines or ():
        price, terms, picked = line["unit_price"], line["terms"], order.found[line["line_id"]]
        cost = partial(line_amount, unit=terms["unit"])
        most = partial(cost, quantity=line["quantity"], tolerance=terms["tolerance"])
        amount = cost(price, picked)
        if other := order.substitutes.get(line["line_id"]):
            lower = min(price, other["price"])
            amount += max(0, min(cost(lower, other["quantity"]), most(lower) - cost(lower, picked)))
        total += min(amount, most(price))
    return total


def _sum(parts: Iterable[dict[str, int]], field: str) -> int:
    return sum(part[field] for part in parts)


def _each_invoice_is_charged_once(books: Books) -> Findings:
    charges: defaultdict[str, list[int]] = defaultdict(list)
    lost: Counter[str] = Counter()
    for hold in books.card_holds:
        payment = books.payments.get(hold.payment_id)
        # A lost dispute undoes a charge that was right, so here it counts as still charged.
        charged = hold.kept + (hold.lost if payment and payment.status == "captured" else 0)
        is_known = (payment and payment.owed) or books.has_listed(hold.payment_id, *WRONG_AMOUNT)
        if charged <= 0 or is_known or _is_forgotten_and_resolved(hold.payment_id, books):
            continue
        if payment and payment.order_id:
            charges[payment.order_id].append(charged)
            lost[payment.order_id] += charged - hold.kept
        else:
            yield f"payment {hold.payment_id}", f"was charged {hold.kept} for no order"
    for order_id in charges.keys() | books.invoices.keys():
        invoice, made = books.invoices.get(order_id), charges[order_id]
        if invoice and (
            invoice.pending_refunds or books.has_listed(invoice.payment_id, *WRONG_AMOUNT)
        ):
            continue
        paid = _status(invoice) in ("charged", "paid")
        due = invoice.amount - invoice.waived - invoice.refunded if invoice and paid else 0
        # A lost dispute may have given back an excess before payments could.
        # Any other excess is given back at the hand-over.
        most = inf if _status(invoice) == "charged" else due + lost[order_id]
        if len(made) > 1 or not due <= sum(made) <= most:
            amounts = " and ".join(map(str, made)) or "nothing"
            yield f"order {order_id}", f"was charged {amounts}, where {due} was due"


def _is_forgotten_and_resolved(payment_id: str, books: Books) -> bool:
    is_forgotten = books.has_listed(payment_id, "forgotten_charge")
    return is_forgotten and not books.discrepancies[payment_id].open


def _lost_disputes_are_known(books: Books) -> Findings:
    for hold in books.card_holds:
        if hold.lost and not books.has_listed(hold.payment_id, "dispute_lost"):
            yield f"payment {hold.payment_id}", f"lost {hold.lost} in a dispute that is not listed"


def _only_live_orders_hold_stock(books: Books) -> Findings:
    for order in books.orders.values():
        subject, shopping = f"order {order.id}", books.lists.get(order.id)
        holds_stock = _status(shopping) not in ("missing", "cancelled")
        invoice = books.invoices.get(order.id)
        back, due = shopping.returned if shopping else 0, invoice.restocked if invoice else 0
        if back > due or (back < due and not books.is_in_a_saga(order.id)):
            yield subject, f"had {due} returned units to restock, but depot has {back}"
        if order.status in _OFF:
            if holds_stock and not books.is_in_a_saga(order.id):
                yield subject, f"is {order.status}, but its shopping list is {_status(shopping)}"
        elif order.status != "pending" and not (
            holds_stock and shopping and shopping.units == order.units
        ):
            yield subject, f"is {order.status}, but no shopping list holds its {order.units} units"


def _slots_are_held_within_capacity(books: Books) -> Findings:
    for booking in books.bookings.values():
        status = _status(books.orders.get(booking.id))
        if status in (*_OFF, "missing") and not books.is_in_a_saga(booking.id):
            yield f"order {booking.id}", f"is {status}, but holds a place in its slot"
    for slot in books.slots.values():
        if slot.orders > slot.places:
            yield f"slot {slot.id}", f"has {slot.orders} orders for {slot.places} places"
    for order in books.orders.values():
        is_promised = order.slot_id and order.status not in ("pending", *_OFF)
        if is_promised and order.id not in books.bookings:
            yield f"order {order.id}", f"is {order.status}, but has no place in its slot"


def _only_live_orders_hold_money(books: Books) -> Findings:
    for payment in books.payments.values():
        subject, order = f"payment {payment.id}", books.orders.get(payment.order_id)
        if payment.status in _UNUSED and payment.expired:
            yield subject, "has expired unused, and is not released"
        is_over = _status(order) in (*_OFF, "completed", "missing")
        if payment.status == "confirmed" and is_over and not books.is_in_a_saga(payment.order_id):
            yield subject, f"is held for order {payment.order_id}, which is {_status(order)}"
    for hold in books.card_holds:
        known = books.payments.get(hold.payment_id)
        is_tracked = known is not None and known.intent_id == hold.intent_id
        if hold.is_holding and not (
            known and is_tracked and (known.owed or known.status in (*_UNUSED, "confirmed"))
        ):
            yield f"payment {hold.payment_id}", f"is {_status(known)}, but the card is still held"


def _search_agrees(books: Books) -> Findings:
    for order in books.orders.values():
        found = books.found_orders.get(order.id)
        if found is None or found[1:] != (order.status, order.version, order.total):
            yield f"order {order.id}", f"is {order.status}, but search differs: {_status(found)}"
    for noun, owned, copies in (
        ("customer", books.customers, books.found_customers),
        ("store", books.stores, books.found_stores),
    ):
        for id_, record in owned.items():
            if copies.get(id_) != record:
                yield f"{noun} {id_}", "has another name in search, or none"


def _notifications_agree(books: Books) -> Findings:
    for order in books.orders.values():
        subject, notices = f"order {order.id}", books.notices.get(order.id)
        if notices and notices.cheerful_after_cancel:
            yield subject, "was called confirmed or ready after it was called cancelled"
        if notices and notices.pending and not notices.has_timer:
            yield subject, "has an unsent email that nothing will try again"
        if notices and notices.is_pruned:
            continue
        due = sorted(set(order.history) - {"created", "completed"})
        told = sorted(kind for kind in (notices.kinds if notices else []) if kind in _NEWS)
        if told != due:
            yield subject, f"has been {_or_nothing(due)}, but its emails say {_or_nothing(told)}"
        invoice = books.invoices.get(order.id)
        if invoice and invoice.refunded > (notices.refunded if notices else 0):
            yield subject, "has a refund with no email"
    for id_, customer in books.customers.items():
        if books.contacts.get(id_) != customer:
            yield f"customer {id_}", "has another name in notifications, or none"


def _or_nothing(kinds: list[str]) -> str:
    return " and ".join(kinds) or "nothing"


def _status(record: Any) -> str:
    return "missing" if record is None else str(record.status)
