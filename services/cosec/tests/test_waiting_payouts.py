from tests.support.monitoring import scrape

PAYOUT = {"id": "p", "store_id": "a", "account": "acct_a", "amount": 843, "currency": "USD"}


def gauge(rig, name):
    return scrape(rig.service)[f"mallbots_{name}",]


def test_a_payout_rests_while_payments_says_that_it_waits_and_is_stuck_once_it_is_silent(
    start_service,
):
    cosec = start_service("cosec")
    cosec.event("ledger", "payout.pending", **PAYOUT)
    for _ in range(2):
        assert len(cosec.sent()) == 1
        cosec.event("payments", "transfer.pending", id="p", waits_for="funds")
        cosec.pass_time(minutes=59)
        assert gauge(cosec, "sagas_stuck") == gauge(cosec, "oldest_running_saga_age_seconds") == 0
        cosec.pass_time(minutes=1)

    cosec.pass_time(minutes=1)

    assert gauge(cosec, "sagas_stuck") == 1
    assert gauge(cosec, "oldest_running_saga_age_seconds") > 7200
