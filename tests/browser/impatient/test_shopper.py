"""An order is always what the screen showed when Place order was pressed."""

import re
from collections import defaultdict

from tests.support.mall import answer
from tests.support.waiting import eventually


def cents(text):
    return int(re.search(r"\$([\d,.]+)", text)[1].replace(".", "").replace(",", ""))


def order_on(screen):
    fields = screen["fields"]
    lines = {
        row.removeprefix("line-"): (
            int(fields[f"{row} quantity"]),
            cents(re.search(r"\S+ (each|a kg)", text)[0]),
            fields[f"{row} substitutes"],
            fields[f"{row} note"].strip() or None,
        )
        for row, text in screen["rows"].items()
    }
    return lines, cents(screen["text"].partition("Total")[2]), fields.get("slot") or None


def order_as_placed(order):
    lines = {
        item["product_id"]: (
            item["quantity"],
            item["unit_price"],
            item["substitutes"],
            item["note"],
        )
        for item in order["items"]
    }
    return lines, order["total"], order["slot"] and order["slot"]["id"]


def test_a_hurried_shopper_orders_only_what_they_saw(hurried, mall, api_as, sell, slot):
    api = api_as("customer")
    api.post("/customers", json={"name": "A Customer", "email": "customer@example.com"})
    loaf, mug, brie = sell("Loaf", 500), sell("Mug", 500), sell("Brie", 9000, unit="kg", price=2490)
    basket = api.post("/baskets/current").json()["id"]
    for product, quantity in (loaf, 20), (mug, 20), (brie, 300):
        answer(api.put(f"/baskets/{basket}/items/{product}", json={"quantity": quantity}))
    me = hurried("customer", "/basket")
    # By line and form, the tabs that have changed it, and what they last put in each field.
    changed_in, entered = defaultdict(set), {}

    def field(product, name):
        if name != "quantity":
            me.tab.locator(f"#line-{product} details").evaluate("each => each.open = true")
        changed_in[product, name == "quantity"].add(me.number)
        entered.pop((product, name), None)
        return me.tab.locator(f"#line-{product} [name={name}]")

    def steps():
        product, name = me.draw.choice([(loaf, "Loaf"), (mug, "Mug")])
        taps = me.draw.choice([[1], [-1], [1, 1, 1], [1, -1], [1] * 5])
        wanted = int(field(product, "quantity").input_value()) + sum(taps)
        for tap in taps:
            me.tap(f"One {'more' if tap > 0 else 'less'} {name}")
        entered[product, "quantity"] = str(wanted)

    def weighs():
        me.type(field(brie, "quantity"), grams := str(me.draw.randint(100, 900)))
        entered[brie, "quantity"] = grams

    def writes_a_note():
        product, note = me.draw.choice([loaf, mug]), f"No nuts {me.draw.randint(1, 999)} please"
        me.type(field(product, "note"), note)
        entered[product, "note"] = note

    def ticks():
        field(me.draw.choice([loaf, mug]), "substitutes").click()

    def chooses_a_slot():
        me.tab.get_by_label("Pickup time").select_option(me.draw.choice([slot, slot, ""]))

    def meets_a_new_price():
        change = {"price": me.draw.randint(100, 900)}
        answer(mall.admin.send("PATCH", f"/products/{me.draw.choice([loaf, mug])}", change))

    def looks():
        """Nothing that only this tab has changed has gone back to an older value."""
        for (product, name), text in entered.items():
            if changed_in[product, name == "quantity"] == {me.number} and not is_ordered():
                shown = me.tab.locator(f"#line-{product} [name={name}]").input_value()
                assert shown == text or is_ordered(), me.tell(f"{name} {text!r} became {shown!r}")

    def places_the_order():
        me.tap("Place order")

    def is_ordered():
        return api.get(f"/baskets/{basket}").json()["status"] == "checked_out"

    deeds = {steps: 5, weighs: 2, writes_a_note: 3, ticks: 2, chooses_a_slot: 1, looks: 4}
    me.rush(deeds | {meets_a_new_price: 2, places_the_order: 2}, until=is_ordered)
    me.insist(places_the_order, until=is_ordered)

    eventually(lambda: api.get(f"/orders/{basket}").is_success)
    placed = order_as_placed(api.get(f"/orders/{basket}").json())
    seen = [order_on(screen) for screen in me.screens_that_may_have_done_it("Place order")]
    assert placed in seen, me.tell("placed:", placed, "seen:", *seen)
    mall.until_order(basket, "approved")
    answer(api.post(f"/orders/{basket}/cancel"))
