import pytest

from services.depot.tests.shop import Shop, audit
from tests.support.restoring import recover, resume
from tests.support.rig import key

STORES = [{"id": "grocer", "name": "Grocer", "location": "A1"}]


def count(rig, product):
    stock = rig.as_("staff", "staff").get(f"/stock/{product}").json()
    return stock["on_hand"], stock["reserved"]


def lists(rig):
    return rig.sql("SELECT id, status, lines, missing, refusal FROM shopping_lists ORDER BY id")


def pick(depot, staff, order, **missing):
    depot.command("initiate-shopping", order_id=order)
    staff.post(f"/shopping-lists/{order}/assign", json={"bot_id": "bot"})
    lines = [{"product_id": id_, "quantity": n} for id_, n in missing.items()]
    body = {"bot_id": "bot", "missing": lines}
    staff.post(f"/shopping-lists/{order}/complete", json=body).raise_for_status()


def test_counts_reservations_and_picks_come_back_so_a_sell_out_stays_sold(
    depot, staff, reserve, back_up
):
    staff.put("/stock/tea", json={"on_hand": 5})
    reserve("before", tea=1)
    backup = back_up(depot)
    reserve("uncounted", jam=9)
    staff.put("/stock/jam", json={"on_hand": 11})
    staff.post("/stock/tea/adjustments", json={"delta": 2, "reason": "van"}, headers=key())
    pick(depot, staff, "before")
    reserve("returned", tea=3)
    assert reserve("refused", tea=4) == "out_of_stock"
    pick(depot, staff, "returned", tea=1)
    depot.command("cancel-shopping-list", order_id="returned")
    reserve("last", tea=5, jam=2)
    depot.command("initiate-shopping", order_id="last")

    restored = backup.restore()
    assert recover(restored) == recover(restored) == {}
    resume(restored)

    assert (count(restored, "tea"), count(restored, "jam")) == ((5, 5), (11, 11))
    assert (lists(restored), audit(restored)) == (lists(depot), set())
    items = [{"product_id": "jam", "store_id": "grocer", "name": "Jam", "quantity": 1}]
    reply = restored.command("create-shopping-list", order_id="new", items=items, stores=STORES)
    assert reply.data["reason"] == "out_of_stock"


def test_a_promise_is_kept_and_named_if_the_delivery_behind_it_is_lost(
    depot, staff, reserve, back_up
):
    staff.put("/stock/tea", json={"on_hand": 1})
    backup = back_up(depot)
    staff.put("/stock/tea", json={"on_hand": 9})
    reserve("order", tea=4)
    depot.sql("DELETE FROM outbox WHERE type LIKE '%.stock.%'")

    restored = backup.restore()

    assert "Orders took 3 more" in recover(restored)["product tea"]
    assert count(restored, "tea") == (1, 4)


def test_a_lost_delivery_is_named_also_if_the_sku_was_then_added_again(shop, back_up):
    shop.add("old", 1)
    backup = back_up(shop.rig)
    shop.adjust("old", 8)
    shop.order(old=4)
    shop.add("new", continues="old")
    shop.rig.sql("DELETE FROM outbox WHERE type LIKE '%.stock.%'")

    assert "Orders took 3 more" in recover(backup.restore())["product new"]


def test_a_product_that_arrived_with_its_count_and_was_ordered_is_not_sold_again(
    depot, reserve, back_up
):
    backup = back_up(depot)
    depot.event("stores", "product.added", id="new", store_id="grocer", version=1, first_count=30)
    reserve("order", new=4)

    restored = backup.restore()

    assert recover(restored) == {}
    assert count(restored, "new") == (30, 4)


def test_with_kafka_wiped_the_shelves_can_be_counted_once_it_is_recovered(depot, staff, back_up):
    staff.put("/stock/tea", json={"on_hand": 5})
    restored = back_up(depot).restore(wiped=True)
    clerk = restored.as_("staff", "staff")
    restored.service.guard.look()
    assert clerk.put("/stock/tea", json={"on_hand": 0}).status_code == 503

    assert "Count the shelves" in recover(restored)["all stock"]

    assert clerk.put("/stock/tea", json={"on_hand": 0}).status_code == 200
    assert clerk.post("/shopping-lists/claim", json={"bot_id": "bot"}).status_code == 503


@pytest.mark.parametrize(("before", "lost"), [(None, 1), (1, 4), (1, 2), (4, 0)])
def test_what_a_picker_did_not_find_is_written_off_once(shop, back_up, before, lost):
    shop.count("tea", 9)
    shop.order(tea=4)
    if before is not None:
        shop.mark("tea", before)
    backup = back_up(shop.rig)
    shop.mark("tea", lost)

    restored = Shop(backup.restore())

    assert recover(restored.rig) == {}
    assert restored.figures("tea") == shop.figures("tea")
    resume(restored.rig)
    restored.mark("tea", lost)
    restored.finish()
    assert (restored.for_sale("tea"), audit(restored.rig)) == (5, set())


def test_bags_come_back_so_that_a_tills_count_is_right_afterwards(shop, back_up):
    shop.count("tea", 10)
    backup = back_up(shop.rig)
    for order in "waiting", "collected":
        shop.order(order, tea=3)
        shop.finish(order)
    shop.collect("collected")
    shop.bring_back("tea", 1, "collected")

    restored = Shop(backup.restore())

    assert recover(restored.rig) == {}
    assert restored.for_sale("tea") == 5
    restored.count("tea", 8, by="unsold")
    assert (restored.for_sale("tea"), audit(restored.rig)) == (5, set())


@pytest.mark.parametrize("is_lost", [False, True])
def test_a_product_that_a_count_has_left_short_is_no_finding(shop, back_up, is_lost):
    shop.count("tea", 5)
    shop.order(tea=4)
    shop.count("tea", 5 if is_lost else 1)
    backup = back_up(shop.rig)
    shop.count("tea" if is_lost else "jam", 1)

    restored = Shop(backup.restore())

    assert (recover(restored.rig), restored.stock("tea")["short"]) == ({}, 3)


@pytest.mark.parametrize(("before", "lost"), [(None, 3), (0, 3), (3, 2), (3, 0)])
def test_a_short_mark_comes_back_with_its_substitute(shop, back_up, before, lost):
    def mark(jam):
        shop.mark("tea", 0, instead=("jam", jam) if jam else None)

    shop.count("tea", 10)
    shop.count("jam", 10)
    shop.order(tea=3)
    if before is not None:
        mark(before)
    backup = back_up(shop.rig)
    mark(lost)

    restored = Shop(backup.restore())

    assert recover(restored.rig) == {}
    resume(restored.rig)
    restored.finish()
    [item] = [x for x in restored.rig.sent() if "shopping-list" in x.type][-1].data["items"]
    assert (item.get("substitute") or {"quantity": 0})["quantity"] == lost
    assert (restored.figures("jam"), audit(restored.rig)) == ((10 - lost, 0), set())


def test_a_short_mark_moves_its_goods_though_the_restore_lost_its_list_too(shop, back_up):
    shop.count("tea", 10)
    shop.count("jam", 10)
    backup = back_up(shop.rig)
    shop.order(tea=3)
    shop.mark("tea", 1, instead=("jam", 2))

    restored = Shop(backup.restore())

    assert (recover(restored.rig), audit(restored.rig)) == ({}, set())
    assert (restored.figures("tea"), restored.figures("jam")) == ((8, 1), (10, 2))


@pytest.mark.parametrize(("figure", "loss", "for_sale"), [(5, 0, 2), (10, 0, 7), (10, 4, 3)])
def test_a_count_from_before_a_lost_movement_is_taken_and_undoes_no_lost_loss(
    shop, back_up, figure, loss, for_sale
):
    too_early = shop.now()
    shop.count("tea", 10)
    backup = back_up(shop.rig)
    counted = shop.now()
    shop.order(tea=3)
    shop.finish()
    if loss:
        shop.adjust("tea", -loss)
    restored = Shop(backup.restore())
    recover(restored.rig)

    assert restored.count("tea", 0, as_of=too_early)["updated"] == 0
    for _ in "sent", "repeated":
        assert restored.count("tea", figure, as_of=counted)["updated"] == 1

    assert (restored.for_sale("tea"), audit(restored.rig)) == (for_sale, set())
