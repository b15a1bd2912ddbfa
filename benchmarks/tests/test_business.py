from benchmarks.peers import business
from mallbots_cli.stack import postgres


def test_a_step_that_is_repeated_has_its_effect_once(tmp_path):
    with postgres.scratch_server(tmp_path) as url:
        engine = business.connect(url, 1)
        business.create_tables(engine)
        for request in (business.new_request(), business.new_request()):
            for step in business.STEPS:
                business.take_once(engine, step, request)
                business.take_once(engine, step, request)
        done = business.work_done(engine)
        engine.dispose()

    assert set(done.values()) == {2}
