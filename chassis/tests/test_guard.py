from mallbots_chassis.restore import guard, history_end, hold


def test_the_guards_one_question_finds_a_hold_that_another_replica_has_placed(
    rig, watch_sql, monkeypatch
):
    monkeypatch.setattr(guard, "_EVERY_SECONDS", 0)
    database, step = rig.service.database, rig.service.guard.step
    database.run(lambda tx: history_end.note_checked(tx, history_end.incarnation_of(tx)[0]))
    step()
    traffic = watch_sql(rig)
    step()
    assert (database.gate.is_on_hold, len(traffic.trips)) == (False, 1)

    database.run(lambda tx: hold.place(tx, "It was restored."))
    step()
    assert database.gate.is_on_hold
