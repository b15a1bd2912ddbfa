import pytest

from mallbots_chassis.ids import id_of


def pick_and_cancel(depot, bot_id, after_claim=lambda: None):
    """Returns the bot_id of each event."""
    token = depot.issuer.token("subject-1", ["staff"], preferred_username="kim", email="k@x.org")
    picker, bot = depot.as_(None), {"bot_id": bot_id}
    picker.headers["Authorization"] = f"Bearer {token}"
    depot.command("initiate-shopping", order_id="order")
    assert picker.post("/shopping-lists/claim", json=bot).json()["bot_id"] == bot_id
    after_claim()
    colleague = depot.as_("colleague", "staff")
    for action in ("assign", "complete"):
        assert colleague.post(f"/shopping-lists/order/{action}", json=bot).status_code == 200
    depot.command("cancel-shopping-list", order_id="order")
    return [event.data["bot_id"] for event in depot.sent()]


@pytest.mark.parametrize("name", ["kim", "subject-1", "K@x.org"])
def test_events_name_a_person_by_id(depot, reserve, name):
    reserve("order", tea=1)
    assert pick_and_cancel(depot, name) == [id_of("subject-1")] * 2


def test_events_name_a_robot_by_its_name(depot, reserve):
    reserve("order", tea=1)
    assert pick_and_cancel(depot, "bot-7") == ["bot-7"] * 2


def test_a_list_that_the_first_release_assigned_publishes_no_name(depot, reserve):
    def forget():
        depot.sql("UPDATE shopping_lists SET published_bot_id = NULL")

    reserve("order", tea=1)
    assert pick_and_cancel(depot, "kim", forget) == [id_of("kim")] * 2
