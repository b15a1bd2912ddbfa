"""Goods that 0.2.0 leaves on shelves, in trolleys and in bags, and what today's rules make of them.

Each takes a MarketPurchase, and is run as those in `stories.py` are. A product starts with a count
of 10 and costs 450, unless the story says otherwise.
"""

from datetime import UTC, datetime

from tests.support.mall import answer
from tests.upgrade.api import Request
from tests.upgrade.market_purchase import line

CHEESE = {"unit": "kg", "price": 2490, "stock": 2000}
WEEK = ["mon", "tue", "wed", "thu", "fri", "sat", "sun"]
SCHEDULE = {"hours": {day: [["09:00", "18:00"]] for day in WEEK}, "capacity": 1}


def bag_goes_back_after_a_count_was_made(purchase, world):
    tea = purchase.add_product()
    purchase.place(line(tea, 3)).assign().bag()
    counted_at = datetime.now(UTC)
    yield
    purchase.cancel_invoice().until_ended("cancelled", "requested")
    purchase.count(tea, "shelf", 7, as_of=counted_at).must_have_stock(tea, available=10)


def bag_in_an_unsold_count(purchase, world):
    tea = purchase.add_product()
    purchase.place(line(tea, 3)).assign().bag()
    purchase.count(tea, "unsold", 9).must_have_stock(tea, available=6)
    yield
    purchase.count(tea, "unsold", 8).must_have_stock(tea, available=5)
    purchase.collect(due=1350).must_have_stock(tea, on_hand=5, available=5)


def trolley_beside_a_shelf_count(purchase, world):
    tea = purchase.add_product()
    purchase.place(line(tea, 3)).assign().mark(tea, 3)
    purchase.count(tea, "shelf", 6).must_have_stock(tea, on_hand=9, available=6)
    yield
    purchase.bag().collect(due=1350).must_have_stock(tea, on_hand=6, available=6)


def trolley_and_a_late_count_from_before_its_mark(purchase, world):
    tea = purchase.add_product()
    purchase.place(line(tea, 3)).assign()
    counted_at = datetime.now(UTC)
    purchase.mark(tea, 3)
    yield
    purchase.count(tea, "shelf", 8, as_of=counted_at).must_have_stock(tea, on_hand=8, available=5)
    purchase.bag().collect(due=1350).must_have_stock(tea, on_hand=5, available=5)


def trolley_and_a_late_count_from_after_its_mark(purchase, world):
    tea = purchase.add_product()
    purchase.place(line(tea, 3)).assign().mark(tea, 3)
    counted_at = datetime.now(UTC)
    yield
    purchase.cancel().until_ended("cancelled", "requested")
    purchase.count(tea, "shelf", 6, as_of=counted_at).must_have_stock(tea, on_hand=9, available=9)


def weighed_line(purchase, world):
    cheese = purchase.add_product(**CHEESE)
    purchase.place(line(cheese, 500)).assign().mark(cheese, 480)
    yield
    purchase.bag().collect(due=1195).must_have_stock(cheese, on_hand=1520, reserved=0)


def unweighed_line(purchase, world):
    tea, cheese = purchase.add_product(), purchase.add_product(**CHEESE)
    purchase.place(line(tea), line(cheese, 500)).assign().mark(tea, 1)
    yield
    assert answer(purchase.try_to_bag(), 409)["code"] == "not_weighed"
    assert answer(purchase.try_to_mark(cheese, 1600), 409)["code"] == "unusual_weight"
    purchase.mark(cheese, 600).bag().collect(due=450 + 1370)
    purchase.must_have_stock(cheese, on_hand=1400, reserved=0)


def substitute(purchase, world):
    tea = purchase.add_product()
    cheaper = purchase.add_product(price=250, store=tea["store_id"])
    purchase.place(line(tea, 3, substitutes=True)).assign()
    purchase.mark(tea, 1, substitute={"product_id": cheaper["id"], "quantity": 2})
    yield
    purchase.bag().collect(due=450 + 500)
    purchase.must_have_stock(tea, on_hand=7, reserved=0)
    purchase.must_have_stock(cheaper, on_hand=8, reserved=0)


def not_found_and_then_counted(purchase, world):
    tea, jam = purchase.add_product(stock=9), purchase.add_product()
    purchase.place(line(tea, 4), line(jam)).assign().mark(tea, 0)
    yield
    purchase.count(tea, "shelf", 3).bag().collect(due=450)
    purchase.must_have_stock(tea, on_hand=3, available=3)


def short_count(purchase, world):
    tea = purchase.add_product()
    purchase.place(line(tea, 2)).assign().count(tea, "shelf", 1).must_have_stock(tea, short=1)
    yield
    purchase.mark(tea, 1).bag().collect(due=450)
    purchase.must_have_stock(tea, on_hand=0, reserved=0, short=0)


def uncounted_product(purchase, world):
    tea = purchase.add_product(stock=None)
    purchase.place(line(tea, 3)).until_available()
    yield
    first_count = Request("staff", "PUT", f"/stock/{tea['id']}", {"on_hand": 3})
    assert answer(purchase.api.send(first_count))["available"] == 0
    purchase.assign().bag().collect(due=1350).must_have_stock(tea, on_hand=0, reserved=0)


def first_count_after_the_order(purchase, world):
    tea = purchase.add_product(stock=None)
    purchase.place(line(tea, 3)).until_available()
    purchase.count(tea, "shelf", 10).must_have_stock(tea, available=7)
    # The release took the order's goods off the count. Today they are reserved instead.
    purchase.may_change += [f"/stock/{tea['id']}.body.{name}" for name in ("on_hand", "reserved")]
    purchase.may_change.append(f"/stock/{tea['id']}/movements")
    yield
    purchase.must_have_stock(tea, on_hand=10, reserved=3, available=7)
    purchase.cancel().until_ended("cancelled", "requested").must_have_stock(tea, available=10)


def removed_product(purchase, world):
    tea = purchase.add_product(stock=3)
    purchase.place(line(tea, 3)).until_available()
    purchase.api.send(Request("admin", "DELETE", f"/products/{tea['id']}")).raise_for_status()
    yield
    again = purchase.add_product(stock=3, store=tea["store_id"], sku=tea["sku"])
    purchase.must_have_stock(again, available=0)
    purchase.assign().bag().collect(due=1350).must_have_stock(again, on_hand=0, reserved=0)


def perishable_bag(purchase, world):
    fish = purchase.add_product(perishable=True)
    purchase.place(line(fish, 3)).assign().bag()
    yield
    purchase.cancel_invoice().until_ended("cancelled", "requested")
    purchase.must_have_stock(fish, on_hand=7, available=7)


def perishables_written_off_and_a_late_count(purchase, world):
    fish = purchase.add_product(perishable=True)
    counted_at = datetime.now(UTC)
    purchase.place(line(fish, 3)).assign().mark(fish, 3)
    purchase.cancel().until_ended("cancelled", "requested")
    yield
    purchase.count(fish, "shelf", 10, as_of=counted_at).must_have_stock(fish, available=7)


def amended_bag(purchase, world):
    tea, fish = purchase.add_product(), purchase.add_product(perishable=True)
    purchase.place(line(tea, 3), line(fish, 2)).assign().bag().take_off(fish, 1).take_off(tea, 1)
    purchase.must_have_stock(tea, on_hand=8)
    yield
    purchase.take_off(tea, 1).collect(due=900).must_owe(405, 405)
    purchase.must_have_stock(tea, on_hand=9).must_have_stock(fish, on_hand=8)


def restocked_return_and_a_late_count(purchase, world):
    tea = purchase.add_product()
    purchase.place(line(tea, 3)).assign().bag().collect(due=1350)
    counted_at = datetime.now(UTC)
    assert purchase.bring_back(tea, 2, restock=True) == 900
    purchase.until_its_sagas_end("ReturnGoods").must_owe(405)
    yield
    too_many = purchase.request_to_return(tea, 2)
    assert answer(purchase.api.send(too_many), 409)["code"] == "already_returned"
    assert purchase.bring_back(tea, 1, restock=True) == 450
    purchase.must_have_stock(tea, available=10).must_owe(0)
    purchase.count(tea, "shelf", 6, as_of=counted_at).must_have_stock(tea, available=9)


def late_restock(purchase, world):
    tea = purchase.add_product()
    purchase.place(line(tea, 3)).assign().bag().collect(due=1350)
    caught = world.outboxes.catch("cosec", "restock-goods", purchase.order)
    purchase.bring_back(tea, 2, restock=True)
    command = caught()
    purchase.must_owe(405)
    yield
    world.outboxes.deliver(command)
    purchase.until_its_sagas_end("ReturnGoods").must_have_stock(tea, available=9)


def booked_slot(purchase, world):
    def places_left():
        return {each["id"]: each["remaining"] for each in slots()}[slot]

    def slots():
        return purchase.api.read("/pickup/slots")["items"]

    # The last of the page, which will still be on offer after the upgrade.
    slot = slots()[-1]["id"]
    purchase.place(line(purchase.add_product()), slot_id=slot).until_available()
    yield
    assert places_left() == 0
    purchase.cancel().until_ended("cancelled", "requested")
    assert places_left() == 1


def bag_for_a_slot(purchase, world):
    slot = purchase.api.read("/pickup/slots?limit=5")["items"][-1]["id"]
    purchase.place(line(purchase.add_product()), slot_id=slot).assign().bag()
    yield
    purchase.collect(due=450)
    assert purchase.api.read(f"/orders/{purchase.order}")["slot"]["id"] == slot


def note(purchase, world):
    text = "Ripe ones, for my mother in Elm Street"
    purchase.place(line(purchase.add_product(), note=text)).assign()
    yield
    purchase.bag().collect(due=450).erase().must_mention_nowhere(text)


def note_of_an_erased_customer(purchase, world):
    text = "Ring me on 0113 496 0000"
    purchase.place(line(purchase.add_product(), note=text)).assign().bag().collect(due=450)
    purchase.erase().must_owe(405)
    purchase.may_change.append(text)
    yield
    purchase.must_mention_nowhere(text)


STORIES = [
    bag_goes_back_after_a_count_was_made,
    bag_in_an_unsold_count,
    trolley_beside_a_shelf_count,
    trolley_and_a_late_count_from_before_its_mark,
    trolley_and_a_late_count_from_after_its_mark,
    weighed_line,
    unweighed_line,
    substitute,
    not_found_and_then_counted,
    short_count,
    uncounted_product,
    first_count_after_the_order,
    removed_product,
    perishable_bag,
    perishables_written_off_and_a_late_count,
    amended_bag,
    restocked_return_and_a_late_count,
    late_restock,
    booked_slot,
    bag_for_a_slot,
    note,
    note_of_an_erased_customer,
]
