"""What the audit cannot know, since it does not know what anyone was told or did by hand."""

from collections import Counter

from tests.chaos.visits import PRICE


def disagreements(visits, stock, before, books):
    accepted = {visit.order: visit for visit in visits if visit.order}
    for order in books.orders.keys() - before.orders.keys() - accepted.keys():
        yield f"order {order} is a double: nobody was told of it"
    kept, lost, holding = Counter(), Counter(), set()
    for hold in books.card_holds:
        kept[hold.payment_id] += hold.kept
        lost[hold.payment_id] += hold.lost
        holding |= {hold.payment_id} if hold.is_holding else set()
    sold = Counter()
    for order, visit in accepted.items():
        status = books.orders[order].status if order in books.orders else "lost"
        if status != visit.outcome or books.is_in_a_saga(order):
            yield f"order {order} is {status}, or still in a saga, and should be {visit.outcome}"
        picked = visit.picked if visit.outcome == "completed" else {}
        sold.update(picked)
        sold.subtract(visit.restocked)
        about = f"order {order}, {visit.act} by hand," if visit.has_acted else f"order {order}"
        if visit.charged != PRICE * sum(picked.values()):
            yield f"{about} was invoiced {visit.charged} for {sum(picked.values())} units"
        # The bank's taking back of an early capture is no part of what was paid at the counter.
        paid_and_lost = visit.lost if visit.charged and not visit.spoilt_hold else 0
        if kept[visit.hold] != (owed := visit.charged - visit.refunded - paid_and_lost):
            yield f"{about} has cost its customer {kept[visit.hold]}, not {owed}"
        if kept[visit.spoilt_hold]:
            yield f"{about} was paid with a new hold, but the old keeps {kept[visit.spoilt_hold]}"
        if lost[visit.hold] + lost[visit.spoilt_hold] != visit.lost:
            yield f"{about} lost {visit.lost} in a dispute, which the audit does not count"
        if order in books.invoices and books.invoices[order].refunded != visit.refunded:
            yield f"{about} shows {books.invoices[order].refunded} refunded, not {visit.refunded}"
        if order not in books.notices or books.notices[order].pending:
            yield f"order {order} is over, but its emails have not all gone"
        if {visit.hold, visit.spoilt_hold} & holding:
            yield f"{about} is over, but its card is still held"
    for product, count in stock.items():
        reserved = books.stock[product].needed + books.stock[product].in_trolleys
        if reserved or (count is not None and sold[product] > count):
            yield f"product {product} sold {sold[product]} of {count}, or is still reserved"


def unpaid(store, books):
    if any(each.status == "pending" for each in books.payouts.values() if each.store_id == store):
        yield f"a payout to store {store} has not ended"


def unlisted(visits, mall):
    """Each lost dispute is a discrepancy. The mall can settle all else that the dashboard did."""
    ours = {hold for visit in visits for hold in (visit.hold, visit.spoilt_hold)}
    listed = {
        (each["payment_id"], each["kind"], each["amount"])
        for each in _discrepancies(mall)
        if each["payment_id"] in ours
    }
    due = {(v.spoilt_hold or v.hold, "dispute_lost", v.lost) for v in visits if v.lost}
    for hold, kind, amount in listed ^ due:
        fault = "lacks" if (hold, kind, amount) in due else "still has"
        yield f"hold {hold} {fault} the discrepancy {kind} of {amount}"


def _discrepancies(mall):
    page = mall.admin.read("/payments/discrepancies")
    yield from page["items"]
    while cursor := page["next_cursor"]:
        page = mall.admin.read(f"/payments/discrepancies?cursor={cursor}")
        yield from page["items"]
