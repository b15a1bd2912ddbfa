"""Promise 3: stock, places in slots and money are reserved only for live orders."""

from mallbots_cli.operator.audit.books import CALLED_OFF, Books, Findings, status_of

_UNUSED = ("processing", "requires_action", "authorized")


def only_live_orders_hold_stock(books: Books) -> Findings:
    for order in books.orders.values():
        subject, shopping = f"order {order.id}", books.lists.get(order.id)
        holds_stock = status_of(shopping) not in ("missing", "cancelled")
        invoice = books.invoices.get(order.id)
        back, due = shopping.returned if shopping else 0, invoice.restocked if invoice else 0
        if back > due or (back < due and not books.is_in_a_saga(order.id)):
            yield subject, f"had {due} returned units to restock, but depot has {back}"
        if order.status in CALLED_OFF:
            if holds_stock and not books.is_in_a_saga(order.id):
                yield subject, f"is {order.status}, but its shopping list is {status_of(shopping)}"
        elif order.status != "pending" and not (
            holds_stock and shopping and shopping.units == order.units
        ):
            yield subject, f"is {order.status}, but no shopping list holds its {order.units} units"


def slots_are_held_within_capacity(books: Books) -> Findings:
    for booking in books.bookings.values():
        status = status_of(books.orders.get(booking.id))
        if status in (*CALLED_OFF, "missing") and not books.is_in_a_saga(booking.id):
            yield f"order {booking.id}", f"is {status}, but holds a place in its slot"
    for slot in books.slots.values():
        if slot.orders > slot.places:
            yield f"slot {slot.id}", f"has {slot.orders} orders for {slot.places} places"
    for order in books.orders.values():
        is_promised = order.slot_id and order.status not in ("pending", *CALLED_OFF)
        if is_promised and order.id not in books.bookings:
            yield f"order {order.id}", f"is {order.status}, but has no place in its slot"


def only_live_orders_hold_money(books: Books) -> Findings:
    for payment in books.payments.values():
        subject, order = f"payment {payment.id}", books.orders.get(payment.order_id)
        if payment.status in _UNUSED and payment.expired:
            yield subject, "has expired unused, and is not released"
        is_over = status_of(order) in (*CALLED_OFF, "completed", "missing")
        if payment.status == "confirmed" and is_over and not books.is_in_a_saga(payment.order_id):
            yield subject, f"is held for order {payment.order_id}, which is {status_of(order)}"
    for hold in books.card_holds:
        known = books.payments.get(hold.payment_id)
        is_tracked = known is not None and known.intent_id == hold.intent_id
        if hold.is_holding and not (
            known and is_tracked and (known.owed or known.status in (*_UNUSED, "confirmed"))
        ):
            yield f"payment {hold.payment_id}", f"is {status_of(known)}, but the card is still held"
