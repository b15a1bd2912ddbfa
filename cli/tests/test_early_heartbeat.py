"""`up` sends a heartbeat only where the service itself would."""

from mallbots_chassis.restore import hold
from mallbots_chassis.restore.history_end import incarnation_of, note_checked
from mallbots_cli.stack import early_heartbeat


def test_a_heartbeat_is_sent_only_from_a_database_that_is_checked_and_not_on_hold(start_service):
    search = start_service("search")
    database = search.service.database
    url = database.engine.url.set(drivername="postgresql").render_as_string(hide_password=False)

    def heartbeats_after_sending():
        early_heartbeat.send("search", url, "127.0.0.1:1")
        return len(search.sql("SELECT 1 FROM outbox WHERE topic = 'mallbots.search.pulse'"))

    assert heartbeats_after_sending() == 0
    database.run(lambda tx: note_checked(tx, incarnation_of(tx)[0]))
    assert heartbeats_after_sending() == 1
    database.run(lambda tx: hold.place(tx, "It was restored."))
    assert heartbeats_after_sending() == 1
