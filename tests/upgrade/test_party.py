"""The snippets of the last release's docs/sagas.md, as they stand, on today's chassis."""

import re
import sys
from types import ModuleType

import pytest
from alembic.migration import MigrationContext
from alembic.operations import Operations

REPLIES = "mallbots.parties.replies"
# What the page leaves to its reader, with the imports of its table of modules.
THE_REST = """
from dataclasses import dataclass, replace

import sqlalchemy as sa
from pydantic import BaseModel

from mallbots_chassis.http.router import Router
from mallbots_chassis.messages import Command
from mallbots_chassis.messaging.handlers import Handlers
from mallbots_chassis.sagas.coordinator import Coordinator
from mallbots_chassis.sagas.migration import create_saga_tables
from mallbots_chassis.sagas.plan import Failure, Plan, Step, Together
from mallbots_chassis.sagas.settings import SagaSettings
from mallbots_chassis.service import Service

metadata, handlers, router = sa.MetaData(), Handlers(), Router("parties")

class BookedRoom(BaseModel):
    number: int

class Ask(Command):
    topic = "mallbots.helpers.commands"
    party_id: str

class BookRoom(Ask):
    type = "mallbots.helpers.book-room.v1"

class FreeRoom(Ask):
    type = "mallbots.helpers.free-room.v1"

class HireBand(Ask):
    type = "mallbots.helpers.hire-band.v1"
    band: str

class DismissBand(Ask):
    type = "mallbots.helpers.dismiss-band.v1"

class Invite(Ask):
    type = "mallbots.helpers.invite.v1"
    room: int

class CallOff(Ask):
    type = "mallbots.helpers.call-off.v1"
    reason: str

def free_room(party, failure: Failure) -> FreeRoom:
    return FreeRoom(party_id=party.id)

def dismiss_band(party, failure: Failure) -> DismissBand:
    return DismissBand(party_id=party.id)

def send_invitations(party) -> Invite:
    return Invite(party_id=party.id, room=party.room)
"""


class Party:
    """The page's saga, started. The test answers its commands."""

    def __init__(self, page, start_service, url, names):
        plan, usage = re.findall(r"^```python\n(.*?)^```", page, re.MULTILINE | re.DOTALL)
        tables, migration, handlers, app, start = usage.split("\n\n")

        def create_app():
            exec("\n".join([THE_REST, plan, tables, handlers, app]), names)
            return names["service"]

        self._rig, self._contexts = start_service("parties", create_app, database_url=url), {}
        database = self._rig.service.database
        with (
            database.engine.begin() as connection,
            Operations.context(MigrationContext.configure(connection)),
        ):
            exec(migration, names)
        database.run(lambda tx: exec(start, names | {"tx": tx, "party_id": "p"}))

    def asks(self):
        sent = {each.type.split(".")[2]: each for each in self._rig.sent()}
        self._contexts |= {name: each.row["reply_context"] for name, each in sent.items()}
        return {name: each.data for name, each in sent.items()}

    def answer(self, command, outcome="succeeded", **fields):
        data = {"context": self._contexts[command], **fields}
        self._rig.handle(self._rig.envelope(REPLIES, f"mallbots.reply.{outcome}.v1", data))

    @property
    def status(self):
        return self._rig.sql("SELECT status FROM sagas")[0]["status"]


@pytest.fixture
def party(release, start_service, databases, monkeypatch):
    module = ModuleType("parties")
    monkeypatch.setitem(sys.modules, "parties", module)
    page = (release.source / "docs/sagas.md").read_text(encoding="utf-8")
    # Any service's database has the chassis's tables.
    party = Party(page, start_service, databases.migrated("customers"), vars(module))
    assert party.asks().keys() == {"book-room", "hire-band"}
    return party


def test_it_keeps_the_room_and_completes(party):
    party.answer("book-room", data={"number": 7})
    party.answer("hire-band", data={})
    assert party.asks() == {"invite": {"party_id": "p", "room": 7}}

    party.answer("invite", data={})
    assert party.status == "completed"


def test_a_refusal_undoes_the_other_step_and_calls_the_party_off(party):
    party.answer("book-room", data={"number": 7})
    party.answer("hire-band", "refused", reason="on_tour", detail="They are away.")

    asked = {}
    while more := party.asks():
        asked |= more
        for command in more:
            party.answer(command, data={})

    assert (next(iter(asked)), asked["call-off"]["reason"]) == ("free-room", "on_tour")
    assert party.status == "compensated"
