"""A product that is added with a removed one's SKU names it, so that depot keeps one shelf."""

import pytest

from tests.support.restoring import recover


@pytest.fixture(params=["route", "import"])
def add(request, stores, owner, store):
    """Returns the new product's id, and the one that its event says it continues."""

    def add(sku, unit="each"):
        if request.param == "route":
            owner.post(
                f"{store}/products", json={"sku": sku, "name": "Tea", "price": 1, "unit": unit}
            )
        else:
            file, csv = f"sku,name,price,unit\n{sku},Tea,1,{unit}", {"Content-Type": "text/csv"}
            answer = owner.post(f"{store}/products/import", content=file, headers=csv).json()
        event = stores.sent()[-1].data
        assert request.param == "route" or answer["added_again"] == [sku] * bool(event["continues"])
        return event["id"], event["continues"]

    return add


@pytest.fixture
def remove(owner):
    return lambda id_: owner.delete(f"/products/{id_}").raise_for_status()


def test_each_continues_the_one_before_even_if_the_sku_only_looks_the_same(add, remove):
    earlier = None
    for sku in "Caf\u00e9", "Cafe\u0301", "Caf\u00e9":
        product, continues = add(sku)
        assert continues == earlier
        remove(earlier := product)


def test_another_unit_starts_a_shelf_of_its_own(add, remove):
    remove(pieces := add("T")[0])
    grams, continues = add("T", unit="kg")
    remove(grams)

    assert (continues, add("T")[1]) == (None, pieces)


def test_a_shelf_goes_with_a_product_that_is_given_another_sku(owner, add, remove):
    remove(add("T")[0])
    renamed, _ = add("T")
    owner.patch(f"/products/{renamed}", json={"sku": "U"}).raise_for_status()
    assert add("T")[1] is None

    remove(renamed)
    assert add("U")[1] == renamed


def test_of_two_that_had_the_sku_it_continues_the_last_to_go(owner, add, remove):
    older, _ = add("U")
    remove(add("T")[0])
    owner.patch(f"/products/{older}", json={"sku": "T"}).raise_for_status()
    remove(older)

    assert add("T")[1] == older


def test_a_restore_takes_the_link_back(stores, add, remove, back_up):
    earlier, _ = add("T")
    backup = back_up(stores)
    remove(earlier)
    add("T")

    restored = backup.restore(currency="GBP")

    assert recover(restored) == {}
    assert restored.sql("SELECT continues FROM products WHERE NOT removed") == [
        {"continues": earlier}
    ]


@pytest.mark.parametrize(
    ("revision", "lacks"),
    [(1, "category images group options first_count terms continues"), (3, "continues")],
)
def test_it_continues_a_product_that_an_earlier_release_stored(
    stores, add, remove, revision, lacks
):
    earlier, _ = add("T")
    stores.sql(
        "UPDATE product_events SET revision = :revision, data = data - CAST(:lacks AS text[])",
        revision=revision,
        lacks=lacks.split(),
    )
    remove(earlier)

    assert add("T")[1] == earlier
