def figures(order):
    return [(i["line_id"], i["amount"], i["picked_amount"]) for i in order["items"]]


def quote(client, *lines, **changes):
    items = [{"product_id": id_, "quantity": quantity} for id_, quantity in lines]
    return client.post("/orders/quote", json={"items": items} | changes)


def test_a_quote_prices_what_the_order_will_and_stores_nothing(mall, ordering):
    lines = ("tea", 1), ("jam", 1), ("tea", 2)
    quoted = quote(mall.customer, *lines).json()

    assert figures(quoted) == [("tea", 900, None), ("jam", 200, None)]
    assert (quoted["total"], quoted["hold_amount"]) == (1100, 1100)
    assert (ordering.sent(), ordering.sql("SELECT 1 FROM order_events")) == ([], [])
    assert quoted.items() <= mall.order(*lines).json().items()


def test_a_quote_is_refused_as_its_order_would_be(mall, ordering):
    mall.hear_of_product("gone", removed=True)

    assert quote(mall.customer, ("gone", 1)).json()["code"] == "unknown_product"
    assert quote(mall.customer, ("tea", 1), expected_total=1).json()["code"] == "price_changed"
    assert quote(mall.customer, ("tea", 1), customer_id="other").status_code == 403
    assert quote(mall.customer).status_code == 422
    assert quote(ordering.as_(None), ("tea", 1)).status_code == 401
