from dataclasses import replace

from services.cosec.tests.test_running import create, reply
from tests.support.monitoring import scrape

COMPENSATED = "mallbots_saga_duration_seconds_count", "compensated", "CreateOrder"


def test_a_saga_shows_as_stuck_and_its_end_counts_once_despite_a_rollback(start_service):
    cosec = start_service("cosec", step_timeout=300, saga_deadline=3600)
    _, confirm = create(cosec)
    cosec.pass_time(seconds=301)
    waiting = scrape(cosec.service)
    assert waiting["mallbots_sagas_running",] == waiting["mallbots_sagas_stuck",] == 1
    assert waiting["mallbots_oldest_running_saga_age_seconds",] > 300

    *_, reject = reply(cosec, confirm, "refused", reason="no", detail="No.")
    context = {"context": reject.row["reply_context"]}
    last = cosec.envelope(reject.row["reply_to"], "mallbots.reply.succeeded.v1", context)
    # A reply to a step that no plan has fails the batch, which is then done again.
    poison = replace(
        last, headers=last.headers | {"ce_id": "x"}, value=last.value.replace(b".0/", b".99/")
    )
    cosec.receive(last, poison)
    reply(cosec, reject)

    ended = scrape(cosec.service)
    assert ended["mallbots_parked_messages",] == 1
    assert ended[COMPENSATED] == waiting[COMPENSATED] + 1
    assert ended["mallbots_oldest_running_saga_age_seconds",] == 0
