"""A toy service on the real chassis."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import Annotated

import sqlalchemy as sa

from mallbots_chassis.http.answers.paging import Page, Paging
from mallbots_chassis.http.auth import Admin, Caller
from mallbots_chassis.http.etags import IfMatch, require_match
from mallbots_chassis.http.models import Body, Name, Tagged, Time
from mallbots_chassis.http.router import KEY_REQUIRED, Router
from mallbots_chassis.ids import new_id
from mallbots_chassis.messages import Command, Event
from mallbots_chassis.messaging.handlers import Handlers
from mallbots_chassis.messaging.locking import Lock
from mallbots_chassis.refusal import Refusal, Unavailable
from mallbots_chassis.service import Service
from mallbots_chassis.settings import Settings
from mallbots_chassis.storage.columns import key, required, timer
from mallbots_chassis.storage.rows import Rows
from mallbots_chassis.storage.transaction import Transaction
from mallbots_chassis.wiring import Provided


@dataclass(frozen=True)
class Note:
    id: str
    text: str
    version: int = 1
    due_at: datetime | None = None


class NoteEvent(Event):
    topic = "mallbots.notes.events"
    type = "mallbots.note.*.v1"
    event_names = ("written",)

    text: str


class Append(Command):
    topic = "mallbots.notes.commands"
    type = "mallbots.notes.append.v1"

    id: str
    text: str


class Heard(Event):
    topic = "mallbots.other.events"
    type = "mallbots.rumour.*.v1"

    text: str


class Rude(Refusal):
    """Not that."""

    code = "rude"


class Trouble(Provided):
    """Texts that fail for as long as they are in here."""

    def __init__(self):
        self.texts = {"poison"}

    def strike(self, text):
        if text == "rude":
            raise Rude("Not that.")
        if text in self.texts:
            raise (Unavailable if text == "outage" else RuntimeError)(text)


metadata = sa.MetaData()
notes = sa.Table(
    "notes",
    metadata,
    key(),
    required("text", sa.Text),
    required("version", sa.Integer),
    *timer("notes"),
)
NOTES = Rows("note", Note, notes)


def save_note(tx, note):
    if note != NOTES.before(tx, note.id):
        tx.publish(NoteEvent.model_validate(note), "written")
    return NOTES.save(tx, note)


handlers = Handlers()
router = Router("notes")


@handlers.on
def append(
    message: Append | Heard,
    known: Annotated[Note | None, Lock(NOTES, by=lambda message: message.id)],
    tx: Transaction,
    trouble: Trouble,
):
    trouble.strike(message.text)
    note = known or Note(message.id, "")
    save_note(tx, replace(note, text=note.text + message.text))


@handlers.timer(NOTES)
def ring(note: Note, tx: Transaction, trouble: Trouble):
    trouble.strike(note.text)
    save_note(tx, replace(note, text=note.text + "!", due_at=None))


class NewNote(Body):
    text: Name
    rings_in: int | None = None
    seen_at: Time | None = None


class NoteView(Tagged):
    id: str
    text: str


@router.post("/notes", status_code=201, dependencies=[KEY_REQUIRED])
def write(body: NewNote, _: Caller, tx: Transaction, trouble: Trouble) -> NoteView:
    due_at = tx.now + timedelta(seconds=body.rings_in) if body.rings_in else None
    note = save_note(tx, Note(new_id(), body.text, due_at=due_at))
    tx.flush()
    trouble.strike(body.text)
    return NoteView.model_validate(note)


@router.get("/notes")
def list_notes(_: Admin, tx: Transaction, paging: Paging) -> Page[NoteView]:
    return paging.of(tx, NOTES.select, NoteView.model_validate, by=[notes.c.text, notes.c.id])


@router.put("/notes/{id_}")
def rewrite(
    id_: str, body: NewNote, _: Caller, tx: Transaction, if_match: IfMatch = None
) -> NoteView:
    note = NOTES.lock(tx, id_)
    require_match(if_match, note.version)
    return NoteView.model_validate(
        save_note(tx, replace(note, text=body.text, version=note.version + 1))
    )


def create_app():
    service = Service("notes", Settings(), [router], handlers)
    service.provide(Trouble())
    metadata.create_all(service.database.engine)
    return service
