"""A card is charged once, for what the button showed, and each refund is made once."""

from itertools import count


def dollars(cents):
    return f"${cents / 100:,.2f}"


def test_a_hurried_clerk_charges_and_refunds_what_they_saw(hurried, mall, cards, sell):
    goods = {sell("Wine", 99, price=1200): 20, sell("Bread", 99, price=310): 20}
    buyer = mall.customer()
    hold = buyer.hold(30200)
    order = buyer.order(goods, hold)
    mall.picker().pick(order)
    path = f"/invoices/{order}"
    mall.until(path, "open")
    me, numbers = hurried("staff", f"/counter/{order}"), count(1)

    def takes_off():
        me.tap(f"Take off {me.draw.choice(['Wine', 'Bread'])}")

    def a_colleague_takes_off():
        line = mall.admin.read(path)["lines"][0]["line_id"]
        mall.counter.post(f"{path}/amend", {"remove": [{"line_id": line, "quantity": 1}]})

    def names_the_collector():
        me.type(me.tab.get_by_label("Collected by"), f"Neighbour {next(numbers)}", "Tab")

    def charges():
        me.tap("and over")  # Charge and hand over, or after a late charge Hand over.

    def has_gone():
        return mall.admin.read(path)["handed_over"]

    me.rush({takes_off: 4, a_colleague_takes_off: 2, names_the_collector: 2, charges: 2}, has_gone)
    me.insist(charges, until=has_gone)

    invoice = mall.admin.read(path)
    charged = f"Charge {dollars(cards.charged(hold))} and hand over", invoice["collected_by"] or ""
    seen = [
        (x["button"], x["fields"]["collected_by"])
        for x in me.screens_that_may_have_done_it("Charge")
    ]
    assert charged in seen, me.tell("charged:", charged, "seen:", *seen)
    assert cards.charged(hold) == invoice["amount"]

    def may_go():
        return sum("The goods may go" in tab.inner_text("body") for tab in me.tabs) == 1

    me.insist(lambda: None, until=may_go)

    def refunds():
        number = next(numbers)
        me.type(me.tab.get_by_label("Amount"), f"1.{number:02}", "Tab")
        me.type(me.tab.get_by_label("Reason"), f"Reason {number}", "Tab")
        presses_refund()

    def presses_refund():
        me.tap("Refund")

    def refunds_made():
        return [
            (f"{x['amount'] / 100:.2f}", x["reason"])
            for x in mall.admin.read(f"{path}/refunds")["items"]
        ]

    me.rush({refunds: 3, presses_refund: 4}, until=lambda: len(refunds_made()) > 3, steps=12)
    me.insist(refunds, until=refunds_made)

    made = refunds_made()
    asked = {(x["fields"]["amount"], x["fields"]["reason"]) for x in me.screens_at("Refund")}
    assert set(made) <= asked, me.tell("made:", made, "asked:", asked)
    assert len(made) == len(set(made)), me.tell("made:", made)
