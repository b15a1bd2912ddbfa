"""A newcomer's mistakes. Each is refused at start or, if only a call shows it, undoes its work."""

import sys
from dataclasses import dataclass, replace
from functools import partial, wraps
from types import ModuleType
from typing import Annotated

import pytest
import sqlalchemy as sa
from fastapi.testclient import TestClient

from chassis.tests.notes import NOTES, Append, Heard, Note, NoteEvent, NoteView, Rude, Trouble
from chassis.tests.notes import metadata as notes_metadata
from mallbots_chassis import start_checks
from mallbots_chassis.calls.owed import OwedCalls
from mallbots_chassis.http.router import KEY_REQUIRED, Router
from mallbots_chassis.ids import new_id
from mallbots_chassis.messages import Command, Event
from mallbots_chassis.messaging.handlers import Handlers
from mallbots_chassis.messaging.locking import Lock, LockAll
from mallbots_chassis.restore.recovery import Recovery
from mallbots_chassis.sagas.coordinator import Coordinator
from mallbots_chassis.sagas.plan import Plan, Step
from mallbots_chassis.sagas.settings import SagaSettings
from mallbots_chassis.service import Service
from mallbots_chassis.settings import Settings
from mallbots_chassis.storage.columns import key
from mallbots_chassis.storage.rows import Rows
from mallbots_chassis.storage.stored import Stored
from mallbots_chassis.storage.transaction import Transaction
from mallbots_chassis.wiring import WiringError

TOPICS = [f"mallbots.notes.{kind}" for kind in ("commands", "replies", "pulse")]


def refused(text):
    return pytest.raises(WiringError, match=text)


@pytest.fixture
def build(nowhere):
    """A service that is never started."""

    def build(handlers=None, routers=(), recovery=None, kind=Settings, **settings):
        usual = {"database_url": f"postgresql://me@{nowhere}/none", "kafka_bootstrap": nowhere}
        return Service("notes", kind(**usual, **settings), routers, handlers, recovery)

    return build


@pytest.fixture
def run(start_service, databases):
    """A rig of a service with the table of notes."""

    def run(handlers=None, routers=(), **settings):
        def create_app():
            service = Service("notes", Settings(), routers, handlers)
            notes_metadata.create_all(service.database.engine)
            return service

        url = databases.migrated("customers")
        return start_service("notes", create_app, database_url=url, **settings)

    return run


def handling(function):
    handlers = Handlers()
    handlers.on(function)
    return handlers


def failure_of(rig, model):
    """Why the message was parked. It must have left no note and no reply."""
    type_ = model.type.replace("*", "spread")
    rig.receive(rig.envelope(model.topic, type_, {"id": "a", "text": "hello"}))
    assert rig.sql("SELECT id FROM notes") == rig.sql("SELECT id FROM outbox") == []
    [parked] = rig.sql("SELECT error FROM parked_messages")
    return parked["error"]


# Functions whose body would never run


async def coroutine(message: Append) -> None: ...


def generator(message: Append):
    yield


async def async_generator(message: Append):
    yield


@wraps(coroutine)
def decorated(message):
    return coroutine(message)


TAKERS = {
    "handler": lambda f, service: Handlers().on(f),
    "timer": lambda f, service: Handlers().timer(NOTES)(f),
    "prefetch": lambda f, service: Handlers().prefetch(f),
    "lock": lambda f, service: Lock(NOTES, by=f),
    "do": lambda f, service: Step(f),
    "undo": lambda f, service: Step(undo=f),
    "keep": lambda f, service: Step(keep=f),
    "recall": lambda f, service: Recovery().recall(f),
    "take_back": lambda f, service: Recovery().take_back(NOTES, print)(f),
    "mend": lambda f, service: Recovery().mend(f),
    "on_resume": lambda f, service: Recovery().on_resume(f),
    "owed call": lambda f, service: type("Calls", (OwedCalls,), {"call": f}),
    "upcaster": lambda f, service: Stored("note", Note, f),
}


@pytest.mark.parametrize("function", [coroutine, generator, async_generator, decorated])
@pytest.mark.parametrize("taker", TAKERS)
def test_a_function_that_would_never_run_is_named_with_the_remedy(build, taker, function):
    with refused(rf"test_mistakes\.{function.__name__} is a.*Write it with `def` and `return`"):
        TAKERS[taker](function, build())


@pytest.mark.parametrize("function", [generator, async_generator, decorated])
def test_so_is_such_a_route(function):
    with refused("Write it with `def`"):
        Router("notes").post("/notes")(function)


@pytest.mark.parametrize("wanted", [Transaction, Settings])
def test_an_async_route_cannot_ask_for_what_the_chassis_provides(wanted):
    async def route(thing: wanted) -> None: ...

    with refused("route is an `async def`, so it cannot be given `thing`"):
        Router("notes").post("/notes")(route)


def test_a_handler_that_returns_a_coroutine_is_undone_and_not_answered(run):
    def handler(command: Append, tx: Transaction):
        NOTES.save(tx, Note(command.id, command.text))
        return coroutine(command)

    assert "handler returned the coroutine coroutine" in failure_of(run(handling(handler)), Append)


def test_work_and_actions_after_the_commit_must_be_plain_too(rig):
    database = rig.service.database

    with refused("returned the coroutine"):
        database.run(coroutine)
    with refused("coroutine is an `async def`"):
        database.run(lambda tx: tx.after_commit(partial(coroutine, None)))
    with refused("returned the coroutine"):
        database.run(lambda tx: tx.after_commit(lambda: coroutine(None)))


# Parameters


def unannotated(message, tx: Transaction): ...
def in_the_wrong_order(tx: Transaction, message: Append): ...
def bare_tx(message: Append, tx): ...
def unlocked(message: Append, note: Note): ...
def needy(message: Append, trouble: Trouble): ...


@pytest.mark.parametrize(
    ("function", "cause"),
    [
        (unannotated, "subscribes to nothing"),
        (in_the_wrong_order, "subscribes to nothing"),
        (bare_tx, "cannot be called: missing .*'tx'"),
        (unlocked, "cannot be called: missing .*'note'"),
    ],
)
def test_a_parameter_that_cannot_be_filled_is_named(function, cause):
    with refused(f"{function.__name__} {cause}"):
        handling(function)


def test_a_class_that_nothing_provides_stops_the_start_until_it_is_provided(build):
    service = build(handling(needy))

    with refused("needy asks for `trouble: Trouble`, which nothing provides"):
        start_checks.check(service)
    with refused("takes an instance of Provided, not a type"):
        service.provide(Trouble)
    service.provide(Trouble())
    start_checks.check(service)


def test_so_do_a_routes_settings_and_a_recoverys_transaction(build):
    router, recovery = Router("notes"), Recovery()

    @router.get("/notes")
    def route(settings: SagaSettings) -> None: ...

    @recovery.mend
    def mend(tx: Transaction) -> None: ...

    with refused("route asks for `settings: SagaSettings`"):
        start_checks.check(build(routers=[router]))
    with refused("mend asks for `tx: Transaction`"):
        start_checks.check(build(recovery=recovery))


def test_locking_all_of_one_id_does_not_lock_its_letters(run):
    def handler(command: Append, notes: Annotated[dict, LockAll(NOTES, by=lambda c: c.id)]): ...

    assert "use Lock and not LockAll" in failure_of(run(handling(handler)), Append)


# Messages


@pytest.mark.parametrize(
    ("base", "address", "cause"),
    [
        (Command, {"type": "a.b.v1"}, "needs a topic and a type"),
        (Command, {"topic": "a.commands"}, "needs a topic and a type"),
        (Event, {"topic": "a.events", "type": "written"}, "End it with a version"),
        (Event, {"topic": "a.events", "type": "a.note.*"}, "End it with a version"),
        (Event, {"topic": "a.events", "type": "a.*.written.v1"}, "just before that"),
        (Event, {"topic": "a.commands", "type": "a.b.v1"}, "would get no reply"),
        (Command, {"topic": "a.events", "type": "a.b.v1"}, "is for events"),
    ],
)
def test_a_message_that_could_not_arrive_is_refused(base, address, cause):
    model = type("Lost", (base,), {"__module__": __name__, **address})

    def handler(message: model): ...

    with refused(f"Lost .*{cause}"):
        handling(handler)


def test_so_is_a_plan_that_would_send_one():
    class Lost(Command): ...

    def send(note: Note) -> Lost: ...

    with refused("Lost needs a topic and a type"):
        Plan("Losing", Note, Step(send))


def test_two_handlers_of_one_type_are_both_named():
    def second(message: Append): ...

    with refused(r"has two handlers, .*needy and .*second"):
        handling(needy).on(second)


@pytest.mark.parametrize(
    ("model", "returned"),
    [(Heard, Rude | None), (Heard, NoteEvent), (Append, Note), (Append, dict[str, int])],
)
def test_a_handler_may_not_promise_what_would_be_dropped(model, returned):
    def handler(message: model) -> returned: ...

    with refused("handler returns a .*, which would be dropped"):
        handling(handler)


@pytest.mark.parametrize(
    ("model", "returned"), [(Heard, Rude("No.")), (Append, False), (Append, Rude), (Append, {})]
)
def test_nor_return_it_without_an_annotation(run, model, returned):
    def handler(message: model, tx: Transaction):
        NOTES.save(tx, Note(message.id, message.text))
        return returned

    assert "which would be dropped" in failure_of(run(handling(handler)), model)


# Topics


def test_reading_a_topic_that_does_not_exist_stops_the_start(build):
    def handler(event: Heard): ...

    with refused("handler uses the topic mallbots.other.events, which is not in MALLBOTS_TOPICS"):
        start_checks.check(build(handling(handler), topics=TOPICS))


def test_a_message_to_such_a_topic_never_reaches_the_outbox(run):
    def handler(event: Heard, tx: Transaction):
        tx.publish(NoteEvent(id=event.id, text=event.text), "written")

    topics = '["mallbots.other.events", "mallbots.notes.pulse"]'
    rig = run(handling(handler), topics=topics)

    assert "NoteEvent uses the topic mallbots.notes.events" in failure_of(rig, Heard)


@pytest.mark.parametrize(
    ("settings", "allowed"),
    [
        ({}, {"mallbots.notes.replies", "mallbots.other.replies"}),
        ({"topics": TOPICS}, {"mallbots.notes.replies"}),
        ({"reply_topics": ["answers"]}, {"answers"}),
        ({"topics": TOPICS, "reply_topics": ["answers"]}, set()),
    ],
)
def test_a_reply_goes_only_to_a_topic_for_replies(build, settings, allowed):
    asked = [None, "answers", *TOPICS, "mallbots.other.replies", "mallbots.a b.replies"]

    may_reply_to = build(**settings).state.wiring[Settings].may_reply_to

    assert set(filter(may_reply_to, asked)) == allowed


# What a package declares and does not use


def append(note: Note) -> Append: ...


@pytest.fixture
def check_package(monkeypatch):
    def check(service, *declared):
        module = ModuleType("mistaken.app")
        vars(module).update({f"value_{number}": each for number, each in enumerate(declared)})
        monkeypatch.setitem(sys.modules, module.__name__, module)
        start_checks.check(service, "mistaken")

    return check


def test_what_is_declared_and_not_given_stops_the_start(build, check_package):
    with refused("needy would never run"):
        check_package(build(), handling(needy))
    with refused("A note has a `due_at`, but nothing runs when it is due"):
        check_package(build(), NOTES)
    with refused("NoteEvent uses the topic mallbots.notes.events"):
        check_package(build(topics=TOPICS), NoteEvent)


def test_a_saga_that_could_not_run_stops_the_start(build, check_package):
    first, second = (Plan("Write", Note, Step(append), revision=number) for number in (1, 2))

    def check(plans, reply_topic="mallbots.notes.replies", subscribe=True):
        sagas, handlers = Coordinator(sa.MetaData(), plans, reply_topic=reply_topic), Handlers()
        if subscribe:
            sagas.subscribe(handlers)
        service = build(handlers, kind=SagaSettings, topics=[*TOPICS, reply_topic])
        check_package(service, sagas, first, second)

    check([first, second])
    with refused("No Coordinator has revision 2 of the plan Write"):
        check([first])
    with refused("Nothing reads the sagas' replies"):
        check([first, second], subscribe=False)
    with refused("No participant would reply to answers"):
        check([first, second], reply_topic="answers")


# Rows, timers and transactions


def test_a_state_must_be_frozen_and_have_a_column_for_each_field():
    table = sa.Table("things", sa.MetaData(), key())

    @dataclass
    class Thawed:
        id: str

    with refused(r"Thawed must be a `@dataclass\(frozen=True\)`"):
        Rows("thing", Thawed, table)
    with refused(r"things has no column for Note\.text"):
        Rows("note", Note, table)


def test_a_table_has_one_timer_and_only_if_it_can_be_due(build):
    @dataclass(frozen=True)
    class Thing:
        id: str

    def ring(note): ...

    handlers = Handlers()
    handlers.timer(NOTES)(ring)
    handlers.timer(NOTES)(ring)

    with refused("notes has two timers"):
        build(handlers)
    with refused("ring would never be due"):
        handlers.timer(Rows("thing", Thing, sa.Table("things", sa.MetaData(), key())))(ring)


def test_a_timer_that_stays_due_is_undone_and_put_off(run, capsys):
    handlers = Handlers()

    @handlers.timer(NOTES)
    def ring(note: Note, tx: Transaction):
        NOTES.save(tx, replace(note, text="rung"))

    rig = run(handlers)
    rig.service.database.run(lambda tx: NOTES.save(tx, Note("a", "quiet", due_at=tx.now)))
    rig.pass_time(seconds=1)

    [note] = rig.sql("SELECT text, due_at FROM notes")
    assert note["text"] == "quiet"
    assert note["due_at"] > rig.service.database.clock()
    assert "ring left `due_at` as it was" in capsys.readouterr().out


@pytest.mark.parametrize(
    "use",
    [
        lambda tx: NOTES.add(tx, Note("a", "late")),
        lambda tx: tx.publish(NoteEvent(id="a", text="late"), "written"),
        lambda tx: tx.execute(sa.text("DELETE FROM notes")),
        lambda tx: tx.after_commit(print),
    ],
)
def test_a_transaction_cannot_be_used_once_its_work_has_ended(rig, use):
    database = rig.service.database

    with refused("work has ended"):
        use(database.run(lambda tx: tx))
    with refused("work has ended"):
        database.run(lambda tx: tx.after_commit(partial(use, tx)))
    assert database.engine.pool.checkedout() == 0


# Routes


def write(tx: "Transaction") -> "NoteView":
    return NoteView.model_validate(NOTES.add(tx, Note(new_id(), "hello")))


def test_a_key_is_required_whatever_else_the_route_documents(run):
    router = Router("notes")
    router.post("/notes", dependencies=[KEY_REQUIRED], openapi_extra={"x-team": "ours"})(write)
    service = run(routers=[router]).service
    operation = service.openapi()["paths"]["/api/v1/notes"]["post"]

    assert TestClient(service).post("/api/v1/notes").json()["code"] == "idempotency_key_required"
    assert (operation["x-team"], operation["parameters"][0]["required"]) == ("ours", True)
    with refused("cannot require an Idempotency-Key"):
        router.put("/notes", dependencies=[KEY_REQUIRED])(write)


def test_a_key_works_on_a_route_that_takes_no_token(run):
    router = Router("notes")
    router.post("/notes")(write)
    anybody = run(routers=[router]).as_(None)

    first, second = (anybody.post("/notes", headers={"Idempotency-Key": "k"}) for _ in range(2))

    assert (first.status_code, first.json()) == (200, second.json())


def test_a_second_function_for_a_route_stops_the_start(build):
    router = Router("notes")
    router.post("/notes")(write)
    router.post("/notes", name="again")(write)

    with refused("POST /api/v1/notes has 2 functions"):
        start_checks.check(build(routers=[router]))
