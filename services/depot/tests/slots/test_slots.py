from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from pydantic import ValidationError

from mallbots_depot.slots.domain import Schedule
from mallbots_mall.deadlines import Deadlines
from mallbots_mall.pickup import DAYS
from tests.support.restoring import recover

LONDON = ZoneInfo("Europe/London")
ALWAYS = {day: [["00:00", "24:00"]] for day in DAYS}


def starts(day, stretch, closed=()):
    """On London's clock, and in UTC."""
    schedule = Schedule("s", dict.fromkeys(DAYS, (stretch,)), closed, 60, 1, 0, None, 1)
    eve = datetime(day.year, day.month, day.day, tzinfo=UTC) - timedelta(days=1)
    times = (slot.starts_at for slot in schedule.slots(LONDON, eve, timedelta(days=3)))
    return [
        (t.astimezone(LONDON).hour, t.hour) for t in times if t.astimezone(LONDON).date() == day
    ]


def test_slots_keep_the_local_clock_when_it_changes():
    morning = "09:00", "11:00"
    assert starts(date(2027, 3, 27), morning) == [(9, 9), (10, 10)]
    assert starts(date(2027, 3, 28), morning) == [(9, 8), (10, 9)]
    assert starts(date(2027, 10, 30), morning) == [(9, 8), (10, 9)]
    assert starts(date(2027, 10, 31), morning) == [(9, 9), (10, 10)]


def test_the_hour_that_is_skipped_has_no_slot_and_the_one_that_is_repeated_has_two():
    night = "00:00", "03:00"
    assert starts(date(2027, 3, 28), night) == [(0, 0), (2, 1)]
    assert starts(date(2027, 10, 31), night) == [(0, 23), (1, 0), (1, 1), (2, 2)]


def test_a_closed_date_has_no_slots():
    day = date(2027, 12, 25)
    assert starts(day, ("09:00", "11:00"), closed=(day,)) == []


def test_settings_that_let_an_order_outlive_its_hold_are_refused():
    with pytest.raises(ValidationError, match="MALLBOTS_HOLD_LIFETIME"):
        Deadlines(pickup_window=timedelta(days=5))
    assert Deadlines(pickup_window=timedelta(days=5), hold_lifetime=timedelta(days=30))


def put(depot, **changes):
    body = {"hours": ALWAYS, "slot_minutes": 60, "capacity": 2, "lead_minutes": 90} | changes
    return depot.as_("admin", "admin").put("/pickup/schedule", json=body)


def slots(depot, query=""):
    return depot.as_(None).get(f"/pickup/slots{query}").json()["items"]


def book(depot, order_id, slot):
    return depot.command("reserve-slot", order_id=order_id, slot_id=slot["id"]).data.get("reason")


def test_a_mall_with_no_schedule_offers_and_books_nothing(depot):
    assert slots(depot) == []
    assert book(depot, "a", {"id": "20300101T0900Z-60"}) == "slot_full"


def test_slots_begin_after_the_lead_time_and_end_while_a_hold_outlives_their_window(depot):
    put(depot)
    offered, now = slots(depot), datetime.now(UTC)

    first, last = (
        datetime.fromisoformat(t) for t in (offered[0]["starts_at"], offered[-1]["ends_at"])
    )
    assert timedelta(minutes=89) < first - now <= timedelta(minutes=150)
    assert timedelta(days=3, hours=22) < last - now <= timedelta(days=3, hours=23, minutes=30)
    assert slots(depot, f"?limit=1&cursor={offered[3]['id']}") == [offered[4]]


def test_a_full_slot_refuses_for_good_and_a_release_frees_a_place(depot):
    put(depot)
    slot = slots(depot)[1]

    assert [book(depot, order, slot) for order in "abca"] == [None, None, "slot_full", None]
    for _ in range(2):
        depot.command("release-slot", order_id="a")

    assert [book(depot, order, slot) for order in "cde"] == ["slot_full", None, "slot_full"]


def test_a_release_that_overtakes_its_booking_leaves_no_place_held(depot):
    put(depot)
    slot = slots(depot)[1]
    depot.command("release-slot", order_id="a")

    assert book(depot, "a", slot) == "slot_full"
    assert slot in slots(depot)


def test_bookings_outlive_a_change_of_schedule_and_count_against_the_new_slots(depot):
    put(depot)
    slot = slots(depot)[5]
    book(depot, "a", slot)

    assert put(depot, slot_minutes=30, capacity=1).json()["stranded_orders"] == []

    full = [each for each in slots(depot) if not each["remaining"]]
    assert [full[0]["starts_at"], full[1]["ends_at"]] == [slot["starts_at"], slot["ends_at"]]
    assert [book(depot, "b", full[1]), book(depot, "c", slot)] == ["slot_full"] * 2
    assert put(depot, closed_dates=[slot["starts_at"][:10]]).json()["stranded_orders"] == ["a"]


def test_an_order_that_has_been_collected_is_not_stranded(depot, shop):
    put(depot)
    slot = slots(depot)[5]
    for order in "gone", "bagged":
        book(depot, order, slot)
        shop.order(order, tea=1)
        shop.finish(order)
    shop.collect("gone")

    assert put(depot, hours={}).json()["stranded_orders"] == ["bagged"]


@pytest.mark.parametrize(
    "hours",
    [[["18:00", "09:00"]], [["09:00", "13:00"], ["12:00", "14:00"]], [["9", "17"]], [["09:00"]]],
)
def test_hours_that_make_no_sense_are_refused(depot, hours):
    assert put(depot, hours={"mon": hours}).json()["errors"][0]["field"].startswith("hours.mon")


def test_the_list_with_the_earliest_slot_is_claimed_first(depot, staff):
    item = {"product_id": "tea", "store_id": "grocer", "name": "Tea", "quantity": 1}
    goods = {"items": [item], "stores": [{"id": "grocer", "name": "Grocer", "location": "A1"}]}
    for id_, slot in ("any", None), ("late", "20300101T1000Z-30"), ("soon", "20300101T0900Z-60"):
        depot.command("create-shopping-list", order_id=id_, slot_id=slot, **goods)
        depot.command("initiate-shopping", order_id=id_)

    listed = [each["id"] for each in staff.get("/shopping-lists?sort=slot").json()["items"]]
    claimed = [
        staff.post("/shopping-lists/claim", json={"bot_id": "b"}).json()["id"] for _ in listed
    ]

    assert listed == claimed == ["soon", "late", "any"]


def test_a_restore_loses_neither_the_schedule_nor_a_booking(depot, back_up):
    backup = back_up(depot)
    put(depot)
    for order in "abc":
        book(depot, order, slots(depot)[3])
    depot.command("release-slot", order_id="b")

    restored = backup.restore()

    assert recover(restored) == {}
    assert [slot["remaining"] for slot in slots(restored)[:6]].count(1) == 1
