"""Promise 4: search and notifications agree with the order."""

from mallbots_cli.operator.audit.books import CALLED_OFF, Books, Findings, status_of

_NEWS = ("approved", "ready", *CALLED_OFF)


def search_agrees(books: Books) -> Findings:
    for order in books.orders.values():
        found = books.found_orders.get(order.id)
        if found is None or found[1:] != (order.status, order.version, order.total):
            yield f"order {order.id}", f"is {order.status}, but search differs: {status_of(found)}"
    for noun, owned, copies in (
        ("customer", books.customers, books.found_customers),
        ("store", books.stores, books.found_stores),
    ):
        for id_, record in owned.items():
            if copies.get(id_) != record:
                yield f"{noun} {id_}", "has another name in search, or none"


def notifications_agree(books: Books) -> Findings:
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
