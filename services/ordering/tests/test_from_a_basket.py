import pytest

from mallbots_chassis.ids import id_of


def check_out(ordering, store_version=1, currency="USD", **fields):
    tea = {"product_id": "tea", "store_id": "grocer", "name": "Tea", "unit_price": 250}
    ordering.event(
        "baskets",
        "basket.checked-out",
        id="basket",
        customer_id=id_of("customer"),
        payment_id="hold",
        items=[tea | {"quantity": 2}],
        stores=[{"id": "grocer", "name": "Grocer", "location": "A1", "version": store_version}],
        currency=currency,
        **fields,
    )
    return ordering.as_("customer").get("/orders/basket").json()


def test_the_order_has_the_baskets_prices_and_is_made_once(ordering):
    assert [check_out(ordering)["total"] for _ in range(2)] == [500, 500]
    assert [event.type for event in ordering.sent()] == ["mallbots.order.created.v1"]


def test_a_product_removed_meanwhile_makes_a_rejected_order(mall, ordering):
    mall.hear_of_product("tea", removed=True, version=2)

    order = check_out(ordering)

    assert (order["status"], order["reason"]) == ("rejected", "unavailable")


@pytest.mark.parametrize(("seen_by_basket", "status"), [(1, "rejected"), (3, "pending")])
def test_a_closed_store_counts_only_if_it_is_newer_news(mall, ordering, seen_by_basket, status):
    mall.hear_of_store(participating=False, version=2)

    assert check_out(ordering, seen_by_basket)["status"] == status


def test_a_checkout_from_before_the_choice_existed_still_keeps_its_hold(ordering):
    assert check_out(ordering)["release_on_rejection"] is False


@pytest.mark.parametrize("change", [{"terms": {"on_sale": False}}, {"currency": "EUR"}])
@pytest.mark.parametrize(
    ("seen_by_basket", "status"),
    [
        pytest.param({"product_versions": {"tea": 1}}, "rejected", id="baskets is behind"),
        pytest.param({"product_versions": {"tea": 3}}, "pending", id="ordering is behind"),
        pytest.param({}, "rejected", id="baskets of 0.2.0 does not say"),
    ],
)
def test_a_product_that_is_off_sale_counts_only_if_it_is_newer_news(
    mall, ordering, change, seen_by_basket, status
):
    mall.hear_of_product("tea", version=2, **change)

    assert check_out(ordering, **seen_by_basket)["status"] == status


def test_a_checkout_in_another_currency_than_the_malls_is_rejected(ordering):
    order = check_out(ordering, currency="EUR", product_versions={"tea": 1})

    assert (order["status"], order["reason"]) == ("rejected", "unavailable")
    assert order["reason_detail"] == "The basket is in EUR, and the mall sells in USD."
