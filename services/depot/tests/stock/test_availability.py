from tests.contracts.providers.depot import reserve


def test_anyone_sees_a_level_of_what_is_not_reserved_and_no_count(start_service):
    depot = start_service("depot", low_stock=2)
    reserve(depot, quantity=2)

    def levels(on_hand):
        depot.as_("clerk", "staff").put("/stock/product-1", json={"on_hand": on_hand})
        asked = {"product_id": ["product-1", "uncounted"]}
        return depot.as_(None).get("/stock/availability", params=asked).json()["items"]

    for on_hand, level in {5: "in_stock", 4: "low", 3: "low", 2: "out"}.items():
        assert levels(on_hand) == [
            {"product_id": "product-1", "level": level},
            {"product_id": "uncounted", "level": "in_stock"},
        ]


def test_goods_by_weight_are_low_by_the_gram(shop):
    for product, count in {"brie-6": 6, "brie-500": 500, "brie-501": 501, "milk": 6}.items():
        shop.add(product, count)

    asked = {"product_id": ["brie-6", "brie-500", "brie-501", "milk"]}
    levels = shop.staff.get("/stock/availability", params=asked).json()["items"]

    assert [each["level"] for each in levels] == ["low", "low", "in_stock", "in_stock"]
