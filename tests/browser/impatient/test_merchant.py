"""A price is stored as it was typed, and replaces only one that its author had seen."""

from collections import defaultdict
from itertools import count, pairwise

from tests.support.mall import answer


def test_a_hurried_merchant_overwrites_no_price_unseen(hurried, mall, store, sell):
    products = {sell("Loaf"): "Loaf", sell("Mug"): "Mug"}
    me = hurried("merchant", f"/merchant/stores/{store}")
    # No price is used twice, so each stored one has one author.
    prices, by_a_colleague = (f"{n}.{n % 9 + 1}5" for n in count(5)), set()
    known_in = defaultdict(set)

    def types_a_price():
        product = me.draw.choice(list(products))
        field, price = me.tab.locator(f"#product-{product} [name=price]"), next(prices)
        field.click()
        known_in[me.number] |= {field.input_value(), price}
        me.type(field, price)
        return product

    def saves():
        me.tap(f"Save {me.draw.choice(list(products.values()))}")

    def types_and_saves():
        me.tap(f"Save {products[types_a_price()]}")

    def a_colleague_reprices():
        by_a_colleague.add(price := next(prices))
        change = {"price": int(price.replace(".", ""))}
        answer(mall.admin.send("PATCH", f"/products/{me.draw.choice(list(products))}", change))

    def history(product):
        events = mall.admin.read(f"/products/{product}/history?limit=200")["items"]
        return [f"{x['data']['price'] / 100:.2f}" for x in events if "price" in x["data"]]

    def saved():
        return {price for x in products for price in history(x)[1:]} - by_a_colleague

    me.rush(
        {types_a_price: 3, saves: 3, types_and_saves: 4, a_colleague_reprices: 2}, lambda: False
    )
    before = saved()
    me.insist(types_and_saves, until=lambda: saved() - before)

    for product, name in products.items():
        row = f"product-{product}"
        for old, new in pairwise(history(product)):
            screens = [
                x for x in me.screens_at(f"Save {name}") if x["fields"][f"{row} price"] == new
            ]
            has_seen = any(
                old in known_in[x["tab"]] or f"“{old}”" in x["rows"][row] for x in screens
            )
            assert has_seen or new in by_a_colleague, me.tell(f"{new} replaced {old}", *screens)
