"""Promise 4: no service keeps a note after its customer is erased."""

from mallbots_cli.operator.audit.books import Books, Findings


def no_note_outlives_its_customer(books: Books) -> Findings:
    for noun, by_customer in ("order", books.noted_orders), ("basket", books.noted_baskets):
        for customer_id in by_customer.keys() & books.erasures.keys():
            noted, erased_at = by_customer[customer_id], books.erasures[customer_id].erased_at
            for holder, written_at in zip(noted.holders, noted.written_at, strict=True):
                if written_at <= erased_at:
                    yield f"{noun} {holder}", f"has a note of the erased customer {customer_id}"


def no_copy_keeps_an_erased_note(books: Books) -> Findings:
    copies = {
        "cosec": books.noted_sagas,
        "depot": books.noted_lists,
        "search": books.noted_found_orders,
    }
    for service, noted in copies.items():
        for order_id in noted.keys() & books.erased_notes.keys():
            yield f"order {order_id}", f"has a note in {service} that ordering has erased"
