from mallbots_mall.api import diagnosis
from tests.doctor.small_mall import HOURS


def test_a_new_mall_is_led_from_a_store_to_goods_to_stock_to_pickup_hours(open_mall):
    small, no_hours = open_mall(empty=True), {"no_pickup_hours": "advice"}
    assert small.severities() == {"no_store": "blocks"} | no_hours

    small.store = small.open_store()
    small.sell("jam", on_sale=False)
    assert small.severities() == {"nothing_on_sale": "blocks"} | no_hours

    tea = small.sell("tea", on_hand=0)
    assert small.severities() == {"nothing_in_stock": "blocks"} | no_hours

    small.count(tea, 1)
    assert small.severities() == no_hours

    small.depot.put("/pickup/schedule", json=HOURS | {"capacity": 0}).raise_for_status()
    assert small.severities() == {"pickup_full": "advice"}


def test_a_closed_store_counts_for_nothing_and_gets_no_advice(sound):
    closing = {"participating": False, "payout_account": None}
    sound.stores.patch(f"/stores/{sound.store}", json=closing).raise_for_status()

    assert sound.severities() == {"no_store": "blocks"}


def test_stock_is_looked_for_beyond_the_first_page_but_not_for_ever(sound, monkeypatch):
    monkeypatch.setattr(diagnosis, "_PRODUCTS_AT_ONCE", 1)
    sound.count(sound.tea, 0)
    sound.sell("jam")
    assert sound.severities() == {}

    monkeypatch.setattr(diagnosis, "_MOST_PAGES", 1)
    assert sound.severities() == {"stock_unknown": "unchecked"}


def test_a_store_that_lacks_its_details_is_named_in_advice(sound):
    sound.store = sound.open_store(details={}, name="Deli", owner=None)
    sound.sell("ham", tax_rate=0)

    codes = "no_owner", "no_payout_account", "no_legal_details", "no_tax_rates"
    assert sound.severities() == dict.fromkeys(codes, "advice")
    assert all(each["problem"].endswith(": Deli.") for each in sound.findings().values())


def test_a_store_that_is_paid_by_bank_is_no_finding(sound):
    account = {"holder": "Grocer Ltd", "number": "GB82 WEST 1234 5698 7654 32"}
    by_bank = {"payout_account": None, "bank_account": account}
    sound.stores.patch(f"/stores/{sound.store}", json=by_bank).raise_for_status()

    assert sound.severities() == {}


def test_one_product_with_no_tax_is_no_finding(sound):
    sound.sell("bread", tax_rate=0)

    assert sound.severities() == {}


def test_of_many_stores_five_are_named(sound):
    for name in "ABCDEFG":
        sound.open_store(name=name, owner=None)

    assert sound.findings()["no_owner"]["problem"].endswith(": A, B, C, D, E and 2 more.")


def test_the_default_name_and_time_zone_are_advice(open_mall):
    small = open_mall(console={"mall_name": None, "time_zone": None})

    assert small.severities() == {"default_name": "advice", "default_time_zone": "advice"}
