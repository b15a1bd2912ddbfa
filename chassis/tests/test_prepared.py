import pytest
import sqlalchemy as sa

from chassis.tests.notes import NOTES, Note, notes
from mallbots_chassis.storage.errors import DatabaseDown
from mallbots_chassis.storage.prepared import Prepared, any_of

DIVIDE = Prepared(sa.text("SELECT 6 / CAST(:by AS int) AS share"))
BACKEND = Prepared(sa.text("SELECT pg_backend_pid() AS pid"), only_reads=True)
RENAME = Prepared(sa.text("UPDATE notes SET text = :text"))


@pytest.fixture
def run(rig):
    run = rig.service.database.run
    run(lambda tx: NOTES.add(tx, Note("a", "tea")))
    return run


def end_the_connection(rig, tx):
    [backend] = tx.fetch(BACKEND)
    rig.sql("SELECT pg_terminate_backend(:pid, 5000)", pid=backend.pid)


def test_a_lock_a_write_and_their_commit_take_two_round_trips(rig, run, watch_sql, texts):
    traffic = watch_sql(rig)
    run(lambda tx: NOTES.save(tx, Note("a", "coffee")))

    assert [[sql.split()[0] for sql in trip] for trip in traffic.trips] == [
        ["BEGIN", "SELECT"],
        ["WITH", "COMMIT"],
    ]
    assert texts() == {"a": "coffee"}


def test_a_read_alone_takes_one_round_trip_and_no_transaction(rig, run, watch_sql):
    traffic = watch_sql(rig)

    assert run(lambda tx: NOTES.read(tx, "a")) == Note("a", "tea")
    assert [len(trip) for trip in traffic.trips] == [1]


def test_text_stays_text_in_a_parameter_and_in_a_list(run):
    odd = ["a'; --", 'b"{,}\\', "NULL", "", "$1 :text %s", "緑茶 🍵"]
    matching = Prepared(sa.select(notes.c.id).where(notes.c.id == any_of("ids")))
    run(lambda tx: [NOTES.add(tx, Note(id_, "")) for id_ in odd])

    assert {row.id for row in run(lambda tx: tx.fetch(matching, ids=odd))} == set(odd)
    for text in odd:
        run(lambda tx, text=text: tx.postpone(RENAME, text=text))
        assert run(lambda tx: NOTES.read(tx, "a")).text == text


def test_a_statement_may_have_fixed_values_beside_those_that_are_given(run):
    wanted = notes.c.text.in_(["coffee", "tea"]), notes.c.id == sa.bindparam("id")
    query = Prepared(sa.select(notes.c.text).where(*wanted, notes.c.version == 1))

    assert run(lambda tx: tx.fetch(query, id="a")) == [("tea",)]


def test_a_value_larger_than_the_sockets_buffers_goes_both_ways(run):
    echo, text = Prepared(sa.text("SELECT CAST(:text AS text) AS text")), "tea " * 2_000_000

    answers = run(lambda tx: tx.fetch_together(echo, echo, text=text))
    assert [row.text == text for [row] in answers] == [True, True]


@pytest.mark.parametrize("by", [0, "\0"], ids=["refused by Postgres", "refused by psycopg"])
def test_a_write_that_fails_beside_the_commit_undoes_all_and_spares_the_connection(run, texts, by):
    def work(tx):
        NOTES.save(tx, Note("a", "coffee"))
        tx.flush()
        tx.postpone(DIVIDE, by=by)

    backend = run(lambda tx: tx.fetch(BACKEND))
    with pytest.raises(sa.exc.DataError):
        run(work)

    assert run(lambda tx: tx.fetch(BACKEND)) == backend
    assert run(lambda tx: tx.fetch(DIVIDE, by=2)) == [(3,)]
    assert texts() == {"a": "tea"}


def test_a_statement_that_cannot_be_prepared_leaves_those_beside_it_usable(run):
    before, after = (Prepared(sa.text(f"SELECT {number}")) for number in (1, 2))
    wrong = Prepared(sa.text("SELECT FROM nowhere"))
    with pytest.raises(sa.exc.ProgrammingError, match="nowhere"):
        run(lambda tx: tx.fetch_together(before, wrong, after))

    assert run(lambda tx: tx.fetch_together(before, after)) == [[(1,)], [(2,)]]


def test_statements_stay_prepared_through_a_rollback(run):
    def prepared_after_a_rollback(tx):
        tx.fetch(DIVIDE, by=1)
        tx.rollback()
        return tx.execute(sa.text("SELECT statement FROM pg_prepared_statements")).scalars().all()

    assert DIVIDE.sql in run(prepared_after_a_rollback)


def test_statements_that_postgres_has_forgotten_are_prepared_again(run, texts):
    run(lambda tx: tx.execute(sa.text("DEALLOCATE ALL")) and None)
    run(lambda tx: NOTES.save(tx, Note("a", "coffee")))

    assert texts() == {"a": "coffee"}


def test_a_connection_that_died_in_the_pool_is_replaced_and_the_write_is_made_once(rig, run, texts):
    add = Prepared(sa.text("UPDATE notes SET text = text || '!'"))
    [backend] = run(lambda tx: tx.fetch(BACKEND))
    with rig.service.database.engine.connect(), rig.service.database.engine.connect() as other:
        other.execute(sa.text("SELECT pg_terminate_backend(:pid, 5000)"), {"pid": backend.pid})

    run(lambda tx: tx.postpone(add))
    assert run(lambda tx: tx.fetch(BACKEND)) != [backend]
    assert texts() == {"a": "tea!"}


def test_a_connection_that_dies_with_a_lock_fails_the_work_and_writes_nothing(rig, run, texts):
    def work(tx):
        NOTES.save(tx, Note("a", "coffee"))
        end_the_connection(rig, tx)

    with pytest.raises(DatabaseDown):
        run(work)
    assert texts() == {"a": "tea"}
