from concurrent.futures import ThreadPoolExecutor

import pytest


@pytest.fixture(autouse=True)
def _five_of_tea(depot, staff):
    staff.put("/stock/tea", json={"on_hand": 5})
    assert [event.type for event in depot.sent()] == ["mallbots.stock.counted.v1"]


@pytest.fixture
def offer(depot, reserve):
    def offer(order_id, **wanted):
        assert reserve(order_id, **wanted) is None
        depot.command("initiate-shopping", order_id=order_id)

    return offer


def list_events(depot):
    return [each for each in depot.sent() if ".shopping-list." in each.type]


def count(staff, product_id):
    stock = staff.get(f"/stock/{product_id}").json()
    return stock["on_hand"], stock["reserved"]


def claim(staff, bot="bot"):
    answer = staff.post("/shopping-lists/claim", json={"bot_id": bot})
    return None if answer.status_code == 204 else answer.json()["id"]


def complete(staff, bot="bot", **missing):
    lines = [{"product_id": id_, "quantity": quantity} for id_, quantity in missing.items()]
    return staff.post("/shopping-lists/order/complete", json={"bot_id": bot, "missing": lines})


def cancel(depot):
    reply = depot.command("cancel-shopping-list", order_id="order")
    assert reply.type == "mallbots.reply.succeeded.v1"


def test_every_line_is_reserved_or_none_and_a_refusal_is_remembered(staff, reserve):
    staff.put("/stock/jam", json={"on_hand": 1})
    assert reserve("order", tea=2, jam=2) == "out_of_stock"
    staff.put("/stock/jam", json={"on_hand": 9})
    assert reserve("order", tea=2, jam=2) == "out_of_stock"

    assert count(staff, "tea") == (5, 0)
    assert staff.get("/shopping-lists/order").status_code == 404
    assert staff.get("/shopping-lists").json()["items"] == []


def test_repeated_commands_reserve_once_and_give_back_once(depot, staff, reserve):
    assert [reserve("order", tea=3), reserve("order", tea=3)] == [None, None]
    assert [reserve("greedy", tea=3), reserve("modest", tea=2)] == ["out_of_stock", None]
    cancel(depot)
    cancel(depot)
    assert reserve("order", tea=3) is None
    assert count(staff, "tea") == (5, 2)


def test_a_cancel_that_overtakes_its_list_leaves_a_tombstone(depot, staff, reserve):
    cancel(depot)
    assert reserve("order", tea=1) is not None
    assert count(staff, "tea") == (5, 0)
    assert depot.sent() == []
    shown = staff.get("/shopping-lists/order").json()
    assert (shown["status"], shown["stops"]) == ("cancelled", [])


def test_a_list_that_is_pending_or_cancelled_is_not_offered(depot, staff, reserve):
    reserve("order", tea=1)
    assert claim(staff) is None
    assert staff.post("/shopping-lists/order/assign", json={"bot_id": "bot"}).status_code == 409
    cancel(depot)
    depot.command("initiate-shopping", order_id="order")
    assert claim(staff) is None


def test_the_oldest_list_is_claimed_first_and_only_by_staff(depot, staff, offer):
    offer("old", tea=1)
    offer("new", tea=1)
    merchant = depot.as_("owner", "merchant")
    assert merchant.post("/shopping-lists/claim", json={"bot_id": "bot"}).status_code == 403
    assert merchant.get("/shopping-lists/old").status_code == 403

    assert claim(staff) == "old"
    [waiting] = staff.get("/shopping-lists", params={"status": "available"}).json()["items"]
    [stop] = waiting["stops"]
    assert (waiting["id"], stop["store_name"], stop["location"]) == ("new", "Grocer", "A1")


def test_bots_that_claim_at_once_never_share_a_list(staff, offer):
    orders = [f"order-{number}" for number in range(4)]
    for order_id in orders:
        offer(order_id, tea=1)
    with ThreadPoolExecutor(8) as pool:
        claimed = pool.map(lambda number: claim(staff, f"bot-{number}"), range(8))
    assert sorted(filter(None, claimed)) == orders


def test_a_short_pick_takes_all_that_was_ordered_and_a_cancel_returns_what_was_found(
    depot, staff, offer
):
    offer("order", tea=3)
    claim(staff)
    assert [complete(staff, tea=1).status_code for _ in range(2)] == [200, 200]
    assert complete(staff).status_code == 409
    assert count(staff, "tea") == (2, 0)
    [event] = list_events(depot)
    assert event.type == "mallbots.shopping-list.completed.v1"
    assert event.data["items"][0]["picked"] == 2

    cancel(depot)
    assert count(staff, "tea") == (4, 0)


def test_no_more_can_be_missing_than_was_ordered(staff, offer):
    offer("order", tea=3)
    claim(staff)
    assert [complete(staff, tea=4).status_code, complete(staff, jam=1).status_code] == [422, 422]
    assert count(staff, "tea") == (5, 3)


def test_a_list_cancelled_while_it_is_picked_cannot_be_completed(depot, staff, offer):
    offer("order", tea=3)
    claim(staff)
    cancel(depot)
    depot.pass_time(hours=1)
    assert complete(staff).json()["code"] == "wrong_state"
    assert (claim(staff), count(staff, "tea")) == (None, (5, 0))


def test_a_lease_can_be_renewed_and_at_its_end_another_bot_takes_over(depot, staff, offer):
    offer("order", tea=1)
    claim(staff, "slow")
    depot.pass_time(minutes=6)
    assert staff.post("/shopping-lists/order/assign", json={"bot_id": "fast"}).status_code == 409
    assert staff.post("/shopping-lists/order/assign", json={"bot_id": "slow"}).status_code == 200
    depot.pass_time(minutes=6)
    assert claim(staff, "fast") is None
    depot.pass_time(minutes=4)
    assert claim(staff, "fast") == "order"
    assert [complete(staff, bot).status_code for bot in ("slow", "fast")] == [409, 200]
