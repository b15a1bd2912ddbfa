"""Promise 2: a card is charged once, and only for the goods that were handed over."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import partial
from math import inf
from typing import Any

from mallbots_cli.operator.audit.books import WRONG_AMOUNT, Books, Findings, status_of
from mallbots_mall.money import line_amount


def only_goods_handed_over_are_invoiced(books: Books) -> Findings:
    for order in books.orders.values():
        subject, invoice = f"order {order.id}", books.invoices.get(order.id)
        if (order.status == "completed") != (
            status_of(invoice) == "paid"
        ) and order.status != "ready":
            yield subject, f"is {order.status}, but its invoice is {status_of(invoice)}"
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


def each_invoice_is_charged_once(books: Books) -> Findings:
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
        paid = status_of(invoice) in ("charged", "paid")
        due = invoice.amount - invoice.waived - invoice.refunded if invoice and paid else 0
        # A lost dispute may have given back an excess before payments could.
        # Any other excess is given back at the hand-over.
        most = inf if status_of(invoice) == "charged" else due + lost[order_id]
        if len(made) > 1 or not due <= sum(made) <= most:
            amounts = " and ".join(map(str, made)) or "nothing"
            yield f"order {order_id}", f"was charged {amounts}, where {due} was due"


def _is_forgotten_and_resolved(payment_id: str, books: Books) -> bool:
    is_forgotten = books.has_listed(payment_id, "forgotten_charge")
    return is_forgotten and not books.discrepancies[payment_id].open


def lost_disputes_are_known(books: Books) -> Findings:
    for hold in books.card_holds:
        if hold.lost and not books.has_listed(hold.payment_id, "dispute_lost"):
            yield f"payment {hold.payment_id}", f"lost {hold.lost} in a dispute that is not listed"
