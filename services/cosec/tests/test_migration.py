"""Sagas that a release has stored go on under today's plans.

`stored_sagas.json` has every position that each release's own rules can reach, with the commands
that were `done`, those `awaited` and their contexts, and those still `to_undo`.
"""

import json
from collections import defaultdict
from pathlib import Path

import pytest
import sqlalchemy as sa
from alembic import command

from mallbots_chassis.schema import alembic_config, upgrade
from mallbots_chassis.settings import DatabaseSettings
from services.cosec.tests.test_running import create, names, reply
from tests.support.rig import REPLIES

PLANS = json.loads((Path(__file__).parent / "stored_sagas.json").read_text())
STORED = {
    f"{plan['name']}-{plan['release']}_{number}": defaultdict(dict, plan | state)
    for plan in PLANS
    for number, state in enumerate(plan["states"])
}
CHECKS = {"AuthorizeCustomer", "ConfirmPayment"}
FORWARD = {
    ("CreateOrder", "0.1.0"): {*CHECKS, "CreateShoppingList", "ApproveOrder", "InitiateShopping"},
    ("CancelOrder", "0.1.0"): {"ReleasePayment", "CancelShoppingList"},
    ("CancelOrder", "0.2.0"): {"ReleasePayment", "CancelShoppingList", "ReleaseSlot"},
    ("ReturnGoods", "0.2.0"): {"RestockGoods"},
    ("PayOut", "0.2.0"): {"TransferPayout", "ConfirmPayout"},
}
FORWARD["CreateOrder", "0.2.0"] = FORWARD["CreateOrder", "0.1.0"] | {"ReserveSlot"}

_INSERT = sa.text("""
    INSERT INTO sagas SELECT * FROM jsonb_populate_record(
        NULL::sagas, CAST(:row AS jsonb) || jsonb_build_object(
            'started_at', now(), 'deadline', now() + '1 hour',
            CASE WHEN :has_ended THEN 'finished_at' ELSE 'due_at' END, now() + '5 minutes'))
""")


def stored_as(*statuses):
    return {id_: saga for id_, saga in STORED.items() if saga["row"]["status"] in statuses}


def row_of(id_, saga):
    blank = {"siblings": [], "owed": [], "results": {}, "attempts": 1, "stuck": False}
    plan = {name: saga[name] for name in ("name", "revision", "facts")}
    return {"id": id_, "order_id": id_} | blank | plan | saga["row"]


@pytest.fixture
def rows():
    return [row_of(id_, saga) for id_, saga in STORED.items()]


@pytest.fixture
def cosec(rows, databases, start_service):
    url = databases.empty()
    settings = DatabaseSettings(database_url=url)
    with alembic_config("mallbots_cosec", settings) as config:
        command.upgrade(config, "cosec_0003")
        for row in rows:
            values = {"row": json.dumps(row), "has_ended": row["status"].endswith("ed")}
            config.attributes["connection"].execute(_INSERT, values)
    upgrade("mallbots_cosec", settings)
    return start_service("cosec", database_url=url, step_timeout=300)


def old_replies(sagas):
    """Each awaited command, with the context that its release gave it."""
    return [
        (name, f"{id_}/{move}")
        for id_, saga in sagas.items()
        for name, move in saga["awaited"].items()
    ]


def answer_all(cosec, unanswered, refusing=None):
    """Answer these, and whatever is sent next. No timeout passes."""
    cosec.pass_time(seconds=1)
    while unanswered := unanswered + [as_asked(each) for each in cosec.sent()]:
        for name, context in unanswered:
            outcome = "refused" if name == refusing else "succeeded"
            data = {"context": context, "data": {"transfer_id": "tr_1"}}
            data |= {"reason": "payment_refused", "detail": "No."}
            cosec.handle(cosec.envelope(REPLIES, f"mallbots.reply.{outcome}.v1", data))
        unanswered = []


def as_asked(sent):
    return sent.type.split(".")[2].title().replace("-", ""), sent.row["reply_context"]


def shown(cosec):
    listed = cosec.as_("admin", "admin").get("/sagas", params={"limit": 100}).json()["items"]
    assert len(listed) == len(STORED)
    return {saga["id"]: saga for saga in listed}


def commands(saga, kind):
    return {entry["command"] for entry in saga["history"] if entry["kind"] == kind}


@pytest.mark.parametrize("replies", ["arrive", "are lost"])
def test_from_any_position_a_saga_does_just_what_it_had_left_to_do(cosec, replies):
    if replies == "are lost":
        cosec.pass_time(minutes=5)
    answer_all(cosec, old_replies(STORED) if replies == "arrive" else [])

    sagas = shown(cosec)
    for id_, old in stored_as("running").items():
        left = FORWARD[old["name"], old["release"]] - set(old["done"])
        # Release 0.1.0 reserved the goods first, so today's plan may ask for them once more.
        again = {"CreateShoppingList"} if "ConfirmPayment" in left else set()
        assert sagas[id_]["status"] == "completed", id_
        assert left <= commands(sagas[id_], "succeeded") <= left | again, id_
    for id_, old in stored_as("compensating").items():
        assert sagas[id_]["status"] == "compensated", id_
        assert commands(sagas[id_], "succeeded") == set(old["to_undo"]), id_
    if replies == "arrive":
        assert [id_ for id_, saga in sagas.items() if commands(saga, "timed_out")] == []


def test_a_refused_card_gives_back_the_goods_only_if_they_may_have_been_reserved(cosec):
    running = stored_as("running")
    answer_all(cosec, old_replies(running), refusing="ConfirmPayment")

    sagas, gave_back = shown(cosec), []
    for id_, old in running.items():
        if old["name"] == "CreateOrder" and "ConfirmPayment" not in old["done"]:
            was_asked = "CreateShoppingList" in [*old["done"], *old["awaited"]]
            gave_back.append("CancelShoppingList" in commands(sagas[id_], "succeeded"))
            assert (sagas[id_]["status"], gave_back[-1]) == ("compensated", was_asked), id_
    assert set(gave_back) == {True, False}


def test_a_finished_saga_is_shown_at_its_last_step_and_a_late_reply_changes_nothing(cosec):
    ended = stored_as("completed", "compensated")
    answer_all(cosec, [("Late", f"{id_}/2/do") for id_ in ended])

    sagas = shown(cosec)
    last_steps = {"CreateOrder": 4, "CancelOrder": 1, "ReturnGoods": 0, "PayOut": 2}
    for id_, old in ended.items():
        saga, status = sagas[id_], old["row"]["status"]
        assert (saga["status"], saga["awaiting"]) == (status, [])
        assert saga["step"] == (last_steps[old["name"]] if status == "completed" else 0)
        assert [(each["kind"], each["command"]) for each in saga["history"]] == [("ignored", None)]


@pytest.mark.parametrize("rows", [[]])
def test_a_saga_that_a_restore_starts_again_takes_no_old_reply_for_another_steps(cosec):
    authorize, _ = create(cosec)
    # In release 0.2.0, step 2 was AuthorizeCustomer. Today it is ConfirmPayment.
    old = {"context": "CreateOrder-order/2/do"}
    cosec.handle(cosec.envelope(REPLIES, "mallbots.reply.succeeded.v1", old))

    assert reply(cosec, authorize) == []
    cosec.pass_time(minutes=5)
    assert names(cosec.sent()) == ["confirm-payment"]


OWN = row_of(*next(iter(STORED.items()))) | {"revision": 3, "step": 8}


@pytest.mark.parametrize("rows", [[OWN]])
def test_a_revision_that_a_mall_has_added_is_not_taken_for_todays(cosec):
    assert cosec.sql("SELECT revision, step FROM sagas") == [{"revision": 4, "step": 8}]
