import pytest

from mallbots_depot.picking.lines import Offer
from mallbots_depot.stores import Stores
from tests.support.restoring import recover

BOT = {"bot_id": "bot"}
STOCK = {"brie": 1000, "feta": 400, "tea": 10, "jam": 2}
KG = "brie", "feta"


class Depot:
    """Brie is perishable. It and feta are sold by weight."""

    def __init__(self, rig):
        self.rig, self.staff = rig, rig.as_("staff", "staff")
        for id_, on_hand in STOCK.items():
            rig.event("stores", "product.added", id=id_, store_id="grocer", version=1)
            self.staff.put(f"/stock/{id_}", json={"on_hand": on_hand}).raise_for_status()
        rig.service.state.wiring[Stores].offer = lambda id_, quantity, *_: Offer(
            id_, "grocer", id_, quantity, "kg" if id_ in KG else "each", id_ == "brie", 100, 0, None
        )

    def order(self, order_id="order", substitutes=True, **wanted):
        items = [
            {"product_id": id_, "store_id": "grocer", "name": id_, "quantity": quantity}
            | {
                "terms": {
                    "unit": "kg" if id_ in KG else "each",
                    "perishable": id_ == "brie",
                    "substitutes": substitutes,
                }
            }
            for id_, quantity in wanted.items()
        ]
        stores = [{"id": "grocer", "name": "Grocer", "location": "A1"}]
        self.rig.command("create-shopping-list", order_id=order_id, items=items, stores=stores)
        self.rig.command("initiate-shopping", order_id=order_id)
        self.staff.post(f"/shopping-lists/{order_id}/assign", json=BOT).raise_for_status()

    def mark(self, line, picked, confirmed=False, **other):
        """The refusal's code, if there is one."""
        body = BOT | {"picked": picked, "confirmed": confirmed}
        for id_, quantity in other.items():
            body["substitute"] = {"product_id": id_, "quantity": quantity}
        answer = self.staff.put(f"/shopping-lists/order/lines/{line}", json=body)
        return None if answer.is_success else answer.json()["code"]

    def complete(self, **body):
        return self.staff.post("/shopping-lists/order/complete", json=BOT | body).json()

    def cancel(self):
        self.rig.command("cancel-shopping-list", order_id="order")

    def take_off(self, line, product, quantity):
        goods = {"line_id": line, "product_id": product, "quantity": quantity}
        self.rig.event("payments", "invoice.open", id="order", taken_off=[goods])

    def stock(self, id_):
        stock = self.staff.get(f"/stock/{id_}").json()
        moves = self.staff.get(f"/stock/{id_}/movements").json()["items"]
        assert sum(move["delta"] for move in moves) == stock["on_hand"]
        return stock["on_hand"], stock["reserved"]


@pytest.fixture
def at(depot):
    return Depot(depot)


@pytest.mark.parametrize(("grams", "left"), [(480, 520), (600, 400), (1100, 0), (0, 500)])
def test_stock_goes_down_by_the_real_weight_and_a_piece_that_is_missing_is_lost(at, grams, left):
    at.order(brie=500)
    at.mark("brie", grams, confirmed=True)

    assert at.complete()["stops"][0]["items"][0]["picked"] == grams
    assert at.stock("brie") == (left, 0)


def test_a_weight_of_over_one_and_a_half_times_the_order_must_be_confirmed(at):
    at.order(brie=400)

    assert [at.mark("brie", grams) for grams in (4800, 601)] == ["unusual_weight"] * 2
    assert at.mark("brie", 300, feta=301) == "unusual_weight"
    assert (at.stock("brie"), at.stock("feta")) == ((1000, 400), (400, 0))
    assert [at.mark("brie", 600), at.mark("brie", 601, confirmed=True)] == [None, None]
    assert at.mark("brie", 601) is None


def test_a_list_is_not_finished_until_its_weighed_lines_have_weights(at):
    at.order(brie=500, feta=100, tea=1)
    refused = at.complete()
    assert (refused["code"], refused["line_ids"]) == ("not_weighed", ["brie", "feta"])
    assert refused["detail"] == "Not weighed yet: brie, feta."

    at.mark("brie", 500)

    assert at.complete(missing=[{"line_id": "feta", "quantity": 10}])["status"] == "completed"
    assert at.stock("feta") == (310, 0)


def test_a_heavy_piece_cannot_take_what_another_order_has_reserved(at):
    at.order(brie=500)
    at.order("other", brie=450)

    assert [at.mark("brie", grams) for grams in (551, 550)] == ["out_of_stock", None]
    assert at.stock("brie") == (1000, 1000)
    at.mark("brie", 490)
    assert at.stock("brie") == (1000, 940)


def test_a_substitute_is_reserved_at_once_and_given_back_when_the_mark_changes(at):
    at.order(tea=3)

    assert at.mark("tea", 1, jam=2) is None
    assert at.stock("jam") == (2, 2)
    at.mark("tea", 2, jam=1)
    assert at.stock("jam") == (2, 1)
    at.complete()

    assert (at.stock("tea"), at.stock("jam")) == ((7, 0), (1, 0))
    [item] = [sent for sent in at.rig.sent() if "shopping-list" in sent.type][-1].data["items"]
    assert (item["picked"], item["substitute"]["product_id"]) == (2, "jam")


def test_a_substitute_must_be_allowed_alike_needed_and_free(at):
    at.order(tea=2)
    at.order("other", jam=1)

    assert at.mark("tea", 0, feta=2) == at.mark("tea", 0, tea=2) == "substitute_not_allowed"
    assert at.mark("tea", 2, jam=1) == at.mark("tea", 1, jam=2) == "invalid_request"
    assert at.mark("tea", 0, jam=2) == "out_of_stock"
    assert at.stock("jam") == (2, 1)


def test_a_customer_who_has_not_allowed_a_substitute_gets_none(at):
    at.order(substitutes=False, tea=2)

    assert at.mark("tea", 0, jam=1) == "substitute_not_allowed"


@pytest.mark.parametrize("is_bagged", [False, True])
def test_a_cancel_writes_off_perishables_that_have_left_the_shelf(at, is_bagged):
    at.order(brie=500, feta=100, tea=1)
    at.mark("brie", 540)
    at.mark("feta", 40, brie=70)
    at.mark("tea", 1)
    if is_bagged:
        assert (at.complete(shelf="B2")["shelf"], at.complete()["chilled"]) == ("B2", True)

    at.cancel()

    assert [at.stock(id_) for id_ in ("brie", "feta", "tea")] == [(390, 0), (400, 0), (10, 0)]


def test_perishables_that_are_still_on_the_shelf_stay_on_sale(at):
    at.order(brie=500)
    at.cancel()

    assert at.stock("brie") == (1000, 0)


def test_what_the_counter_takes_off_comes_back_once_in_any_order_unless_it_perishes(at):
    at.order(tea=3, brie=500)
    at.mark("brie", 500)
    at.complete()

    for so_far in 2, 1, 2:
        at.take_off("tea", "tea", so_far)
    at.take_off("brie", "brie", 500)
    assert (at.stock("tea"), at.stock("brie")) == ((9, 0), (500, 0))

    at.cancel()
    at.take_off("tea", "tea", 3)
    assert (at.stock("tea"), at.stock("brie")) == ((10, 0), (500, 0))


def test_a_restore_loses_no_weight_substitute_or_write_off(at, back_up):
    backup = back_up(at.rig)
    at.order(brie=500, tea=2)
    at.mark("brie", 540)
    at.mark("tea", 0, jam=2)
    at.complete(shelf="B2")
    at.take_off("brie", "brie", 540)
    at.take_off("tea", "jam", 1)

    restored = backup.restore()

    assert recover(restored) == {}
    query = "SELECT id, shelf, in_trolleys, in_bags, needed FROM stock ORDER BY id"
    assert restored.sql(query) == at.rig.sql(query)


def test_stops_are_in_the_order_that_people_count_and_follow_a_store_that_moves(depot, staff):
    places = {"a": "Level 10", "b": "Level 2", "c": "level 1"}
    stores = [{"id": id_, "name": id_, "location": place} for id_, place in places.items()]
    items = [{"product_id": "tea", "store_id": "a", "name": "Tea", "quantity": 1}]
    depot.command("create-shopping-list", order_id="order", items=items, stores=stores)

    def stops():
        return [stop["location"] for stop in staff.get("/shopping-lists/order").json()["stops"]]

    assert stops() == ["level 1", "Level 2", "Level 10"]
    depot.event("stores", "store.described", id="c", owner_id=None, location="Level 9", version=2)
    assert stops() == ["Level 2", "Level 9", "Level 10"]


@pytest.mark.parametrize("how", ["from the trolley", "from the bag", "at the counter"])
def test_a_write_off_leaves_a_short_product_as_short_as_it_was(at, how):
    at.order("other", brie=400)
    at.order(brie=500)
    at.mark("brie", 500)
    if how != "from the trolley":
        at.complete()
    at.rig.service.state.wiring[Stores].ids_of = lambda _, skus, *__: list(skus)
    counts = {"store_id": "grocer", "basis": "shelf", "counts": [{"sku": "brie", "quantity": 100}]}
    at.staff.post("/stock/counts", json=counts).raise_for_status()

    at.take_off("brie", "brie", 500) if how == "at the counter" else at.cancel()

    assert at.stock("brie") == (100, 400)
    assert at.staff.get("/stock/brie").json()["short"] == 300
