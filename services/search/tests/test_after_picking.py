"""What an order shows of its invoice and its refunds, and to whom."""

import pytest

from mallbots_chassis.ids import id_of
from services.search.tests.test_merchants import exported
from services.search.tests.test_search import BUN, TEA, found, hear_of_order

PICKED = {"unit_price": 100, "quantity": 3, "amount": 300, "picked": 3, "picked_amount": 300}
MINT = {"product_id": "mint", "name": "Mint", "unit_price": 80, "quantity": 1, "amount": 80}
TEAS = TEA | PICKED | {"line_id": "1", "picked": 2, "picked_amount": 280, "substitute": MINT}
BUNS = BUN | PICKED | {"line_id": "2"}
A_TEA = {"line_id": "1", "product_id": "tea", "quantity": 1, "amount": 100}
THE_MINT = A_TEA | {"product_id": "mint", "amount": 80}
A_BUN = A_TEA | {"line_id": "2", "product_id": "bun"}


@pytest.fixture
def search(start_service):
    search = start_service("search")
    for store in ("grocer", "baker"):
        fields = {"id": store, "name": store, "owner_id": id_of(store), "version": 1}
        search.event("stores", "store.created", **fields)
    hear(search, "ready", 3)
    return search


def hear(search, status, version, items=(TEAS, BUNS), by="first"):
    picked = sum(item["picked_amount"] for item in items)
    changes = {"items": items, "total": 600, "picked_total": picked}
    hear_of_order(search, "a", by=by, status=status, version=version, **changes)


def invoice(search, status, version, *taken_off):
    fields = {"id": "a", "status": status, "version": version, "taken_off": taken_off}
    search.event("payments", f"invoice.{status}", **fields)


def refund(search, id_, goods, status="succeeded", **changes):
    share = {"line_id": goods["line_id"], "paid": goods["amount"], "kept": goods["amount"]}
    usual = {"order_id": "a", "amount": goods["amount"], "lines": [goods], "shares": [share]}
    search.event(
        "payments", f"refund.{status}", id=id_, status=status, version=2, **usual | changes
    )


def seen_by(search, who, role="merchant"):
    return search.as_(who, role).get("/search/orders/a").json()


def test_goods_that_are_taken_off_leave_the_order_once(search):
    invoice(search, "open", 3, A_TEA, THE_MINT)
    invoice(search, "open", 2, A_TEA)
    waiting = seen_by(search, "grocer")
    left = TEAS | {"picked": 1, "picked_amount": 100, "substitute": None}
    hear(search, "completed", 4, [left, BUNS])

    for order in waiting, seen_by(search, "grocer"):
        [tea] = order["items"]
        assert (tea["picked"], tea["substitute"], tea["taken_off"]) == (1, None, 2)
        assert order["picked_total"] == 100
    assert seen_by(search, "clerk", "staff")["picked_total"] == 400


def test_a_bag_that_is_paid_for_awaits_its_hand_over(search):
    waits = []
    for version, status in enumerate(["open", "charged", "open", "charged", "paid"], 1):
        invoice(search, status, version)
        waits.append(seen_by(search, "clerk", "staff")["awaits_hand_over"])

    assert waits == [False, True, False, True, False]


def test_each_store_sees_only_its_own_share_of_the_refunds(search):
    refund(search, "bun", A_BUN)
    untouched = seen_by(search, "grocer")
    refund(search, "mint", THE_MINT)

    assert (untouched["has_refunds"], untouched["refunded"]) == (False, 0)
    assert [seen_by(search, who)["refunded"] for who in ("grocer", "baker")] == [80, 100]
    assert seen_by(search, "first")["refunded"] == 180
    [row] = exported(search.as_("grocer", "merchant"), units="major")
    assert (row["Refunded on the order"], row["Refunded on the line"]) == ("0.80", "0.80")
    [row] = exported(search.as_("grocer", "merchant"))
    assert (row["refunded"], row["returned"], row["substitute_returned"]) == ("80", "0", "1")


def test_a_refund_that_the_mall_bears_takes_nothing_from_the_store(search):
    refund(search, "sorry", A_TEA, lines=[], shares=[{"line_id": "1", "paid": 100, "kept": 0}])

    order = seen_by(search, "grocer")

    assert (order["refunded"], order["borne_by_stores"]) == (100, 0)
    assert seen_by(search, "first")["borne_by_stores"] is None


@pytest.mark.parametrize(
    ("before", "returned"), [({}, 0), ({"failed_as": 2}, 1), ({"is_accepted": True}, 1)]
)
def test_a_failed_refund_has_its_goods_unless_it_was_refused(search, before, returned):
    refund(search, "tea", A_TEA, "failed", **before)

    order = seen_by(search, "grocer")

    assert (order["refunded"], order["items"][0]["returned"]) == (0, returned)


def test_a_store_is_not_told_a_sum_that_a_refund_without_shares_leaves_open(search):
    refund(search, "bun", A_BUN, shares=None)
    refund(search, "tea", A_TEA)

    order = seen_by(search, "grocer")
    assert (order["refunded"], order["borne_by_stores"]) == (None, None)
    [row] = exported(search.as_("grocer", "merchant"), units="major")
    assert (row["Refunded on the order"], row["Refunded on the line"]) == ("not known", "")
    assert seen_by(search, "first")["refunded"] == 200


@pytest.mark.parametrize(("by", "roles"), [("grocer", []), ("first", ["counter"])])
def test_a_merchant_who_may_see_a_whole_order_can_ask_for_their_own_part(search, by, roles):
    hear(search, "completed", 4, by=by)
    grocer, own = search.as_("grocer", "merchant", *roles), {"own_stores": True}

    part = grocer.get("/search/orders/a", params=own).json()

    assert len(grocer.get("/search/orders/a").json()["items"]) == 2
    assert [item["name"] for item in part["items"]] == [TEA["name"]]
    assert grocer.get("/search/orders", params=own).json()["items"] == [part]


def test_a_customer_has_no_part_in_their_order_as_a_store(search):
    customer = search.as_("first")

    assert found(customer, own_stores=True) == ""
    assert customer.get("/search/orders/a?own_stores=true").status_code == 404
