"""The saga engine, on a plan that has nothing to do with the mall."""

from dataclasses import dataclass, replace

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.operations import Operations
from pydantic import BaseModel

from mallbots_chassis.messages import Command
from mallbots_chassis.messaging.handlers import Handlers
from mallbots_chassis.sagas.coordinator import Coordinator
from mallbots_chassis.sagas.migration import create_saga_tables
from mallbots_chassis.sagas.plan import Failure, Plan, Step, Together
from mallbots_chassis.sagas.settings import SagaSettings
from mallbots_chassis.service import Service
from tests.support.monitoring import scrape

REPLIES = "mallbots.parties.replies"


@dataclass(frozen=True)
class Party:
    id: str
    band: str | None = None
    room: int | None = None


class Room(BaseModel):
    number: int


class Ask(Command):
    topic = "mallbots.helpers.commands"
    type = "mallbots.helpers.ask.v1"

    what: str


def call_off(party: Party, failure: Failure) -> Ask:
    return Ask(what=f"call off: {failure.reason}")


def book_room(party: Party) -> Ask:
    return Ask(what="book room")


def keep_room(party: Party, room: Room) -> Party:
    return replace(party, room=room.number)


def free_room(party: Party, _: Failure) -> Ask:
    return Ask(what="free room")


def hire_band(party: Party) -> Ask | None:
    return Ask(what=f"hire {party.band} for room {party.room}") if party.band else None


def dismiss_band(party: Party, _: Failure) -> Ask | None:
    return Ask(what="dismiss band") if party.band else None


def order_cake(party: Party) -> Ask:
    return Ask(what="order cake")


def cancel_cake(party: Party, _: Failure) -> Ask:
    return Ask(what="cancel cake")


def invite(party: Party) -> Ask:
    return Ask(what=f"invite to room {party.room}")


PARTY = Plan(
    "Party",
    Party,
    Step(undo=call_off),
    Together(
        Step(book_room, undo=free_room, keep=keep_room),
        Step(hire_band, undo=dismiss_band),
        Step(order_cake, undo=cancel_cake),
    ),
    Step(invite, pivot=True),
)
HIRE = "hire Trio for room None"

metadata = sa.MetaData()
SAGAS = Coordinator(metadata, [PARTY], reply_topic=REPLIES)


def create_app():
    settings, handlers = SagaSettings(), Handlers()
    SAGAS.subscribe(handlers)
    service = Service("parties", settings, [], handlers)
    SAGAS.install(service, settings)
    with service.database.engine.begin() as connection:  # noqa: SIM117
        with Operations.context(MigrationContext.configure(connection)):
            create_saga_tables()
    return service


class Planner:
    """Each method returns what the saga then asks for."""

    def __init__(self, rig):
        self.rig, self.contexts = rig, {}

    def start(self, id_="p", band="Trio"):
        settings = self.rig.service.state.wiring[SagaSettings]
        self.rig.service.database.run(lambda tx: SAGAS.start(tx, settings, PARTY, Party(id_, band)))
        return self._asked()

    def grant(self, what, **data):
        return self._reply(what, "succeeded", data=data)

    def refuse(self, what):
        return self._reply(what, "refused", reason="sold_out", detail="None left.")

    def wait(self, **duration):
        self.rig.pass_time(**duration)
        return self._asked()

    @property
    def state(self):
        [row] = self.rig.sql("SELECT status, stuck FROM sagas")
        return row["status"], row["stuck"]

    def _reply(self, what, outcome, **fields):
        data = {"context": self.contexts[what], **fields}
        self.rig.receive(self.rig.envelope(REPLIES, f"mallbots.reply.{outcome}.v1", data))
        return self._asked()

    def _asked(self):
        asked = {each.data["what"]: each.row["reply_context"] for each in self.rig.sent()}
        self.contexts |= asked
        return list(asked)


@pytest.fixture
def planner(start_service, databases):
    url = databases.migrated("customers")
    return Planner(
        start_service("parties", create_app, database_url=url, step_timeout=300, saga_deadline=3600)
    )


def test_a_stage_ends_when_all_have_succeeded_and_a_reply_feeds_the_next(planner):
    assert planner.start() == ["book room", HIRE, "order cake"]
    assert planner.grant("book room", number=7) == []
    assert planner.grant("book room", number=8) == []
    assert planner.grant("order cake") == []
    # Only the silent one is sent again, and as it was, though the room is known by now.
    assert planner.wait(minutes=5) == [HIRE]
    assert scrape(planner.rig.service)["mallbots_sagas_stuck",] == 1
    assert planner.grant(HIRE) == ["invite to room 7"]
    assert planner.grant("invite to room 7") == []
    assert planner.state == ("completed", False)


def test_a_refusal_undoes_every_sibling_answered_or_not_and_then_the_stage_before(planner):
    planner.start()
    planner.grant("book room", number=7)
    assert planner.refuse("order cake") == ["dismiss band", "free room"]
    assert planner.grant(HIRE) == []
    assert planner.grant("free room") == []
    assert planner.grant("dismiss band") == ["call off: sold_out"]
    planner.grant("call off: sold_out")
    assert planner.state == ("compensated", False)


def test_the_deadline_undoes_the_whole_stage_and_a_silent_undo_holds_up_nothing(planner):
    planner.start()
    planner.grant("order cake")
    assert planner.wait(hours=1) == ["cancel cake", "dismiss band", "free room"]
    assert planner.grant("cancel cake") == planner.grant("free room") == []
    assert planner.wait(minutes=5) == ["dismiss band", "call off: timed_out"]
    planner.grant("call off: timed_out")
    assert planner.state == ("compensating", True)
    planner.grant("dismiss band")
    assert planner.state == ("compensated", False)


def test_a_step_that_builds_nothing_is_not_waited_for_in_either_direction(planner):
    assert planner.start(band=None) == ["book room", "order cake"]
    planner.grant("book room", number=7)
    assert planner.grant("order cake") == ["invite to room 7"]
    assert planner.refuse("invite to room 7") == ["cancel cake", "free room"]


def test_any_id_is_a_key_and_has_the_saga_once(planner):
    key = "order-1/return 2"
    assert [len(planner.start(id_)) for id_ in ("order-1", key, key)] == [3, 3, 0]
    planner.refuse("book room")
    undoing = planner.rig.sql("SELECT key FROM outbox WHERE reply_context LIKE '%/undo'")
    assert undoing == [{"key": key}] * 2


def test_a_reply_with_unreadable_data_is_parked_and_the_deadline_still_undoes_its_step(planner):
    planner.start()
    planner.grant("book room", number="seven")
    [parked] = planner.rig.sql("SELECT error FROM parked_messages")
    assert "Room" in parked["error"]
    assert "free room" in planner.wait(hours=1)


def test_a_saga_of_an_unknown_revision_is_left_as_it_is_and_its_reply_waits(planner):
    planner.start()
    planner.rig.sql("UPDATE sagas SET revision = 2")
    assert planner.refuse("book room") == []
    assert planner.state == ("running", False)
    planner.rig.sql("UPDATE sagas SET revision = 1")
    assert planner.wait(minutes=1) == ["cancel cake", "dismiss band"]


def test_a_reply_counts_if_it_names_the_sagas_revision_or_none(planner):
    planner.start()
    planner.contexts |= {"of revision 2": "Party-p/2.1/do", "from 0.2.0": "Party-p/1/do"}
    assert planner.refuse("of revision 2") == []
    assert planner.state == ("running", False)
    assert planner.refuse("from 0.2.0") == ["cancel cake", "dismiss band"]


@pytest.mark.parametrize("step", [Step(invite, pivot=True), Step(book_room, undo=free_room)])
def test_a_plan_that_only_goes_forward_has_neither_a_pivot_nor_an_undo(step):
    with pytest.raises(ValueError, match="pivot"):
        Plan("Party", Party, step, Step(order_cake), forward_only=True)


def test_the_migration_makes_the_tables_that_the_coordinator_declares(planner):
    ours = {"include_name": lambda name, kind, _: kind != "table" or name in metadata.tables}
    with planner.rig.service.database.engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection, opts=ours), metadata) == []


@pytest.mark.parametrize(
    ("stages", "fault"),
    [
        (lambda: [Together(Step(invite, pivot=True), Step(order_cake))], "must stand alone"),
        (lambda: [Step(invite, pivot=True)] * 2, "more than one pivot"),
        (lambda: [Step(invite, pivot=True), Step(book_room, undo=free_room)], "never be sent"),
        (lambda: [Step(lambda party: None)], "commands that it returns"),
        (lambda: [Step(book_room, keep=invite)], "the saga's data and the reply's"),
    ],
)
def test_a_plan_that_cannot_work_is_turned_down_when_it_is_declared(stages, fault):
    with pytest.raises((TypeError, ValueError), match=fault):
        Plan("Party", Party, *stages())
