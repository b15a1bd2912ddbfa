"""Promise 1: an accepted order ends, or is visibly waiting."""

from typing import Any

from mallbots_cli.operator.audit.books import Books, Findings, status_of

_AT_THE_COUNTER = ("open", "charged")


def no_service_is_on_hold(books: Books) -> Findings:
    for service, cause in books.on_hold.items():
        yield f"service {service}", f"is on hold. {cause}"


def no_order_is_lost(books: Books) -> Findings:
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


def every_order_ends_or_waits(books: Books) -> Findings:
    for order in books.orders.values():
        if fault := _why_it_cannot_move(order, books):
            yield f"order {order.id}", f"is {order.status}, but {fault}"


def _why_it_cannot_move(order: Any, books: Books) -> str | None:
    saga, invoice = books.sagas.get(order.id), books.invoices.get(order.id)
    shopping = status_of(books.lists.get(order.id))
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
        case "ready" if status_of(invoice) not in (*_AT_THE_COUNTER, "paying"):
            return f"its invoice is {status_of(invoice)}"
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
