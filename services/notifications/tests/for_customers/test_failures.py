"""What an operator can do about a notification that was refused for good."""

import pytest

from tests.support.monitoring import scrape


@pytest.fixture
def admin(news):
    return news.rig.as_("admin", "admin")


def fail(news, admin, status):
    """Returns the path of the failed notification. The customer then corrects their address."""
    news.customer(email="me at home", version=2)
    news.order(status)
    news.deliver()
    news.customer(version=3)
    [failed] = admin.get("/notifications?status=failed").json()["items"]
    return f"/notifications/{failed['id']}"


def failures(news):
    return scrape(news.rig.service)["mallbots_failed_notifications", "email"]


def test_a_failure_is_counted_until_it_is_resent_to_the_corrected_address(news, admin, mailpit):
    path = fail(news, admin, "ready")
    assert failures(news) == 1

    assert [admin.post(f"{path}/resend").json()["status"] for _ in range(2)] == ["pending"] * 2

    assert failures(news) == 0
    assert news.deliver() == [("ready", "sent")]
    assert mailpit.subjects() == ["is ready to collect"]
    assert admin.post(f"{path}/resend").status_code == 404


def test_a_dismissed_failure_keeps_its_cause_and_is_no_longer_counted(news, admin, mailpit):
    path = fail(news, admin, "ready")

    dismissed = admin.post(f"{path}/dismiss").json()

    assert dismissed["detail"] == "The address is malformed. An operator dismissed it."
    assert failures(news) == 0
    assert admin.get("/notifications?status=failed").json()["items"] == []
    assert admin.get("/notifications?status=skipped").json()["items"] == [dismissed]
    assert news.deliver() == [("ready", "skipped")]
    assert mailpit.letters() == []


@pytest.mark.parametrize(("old", "new"), [("ready", "cancelled"), ("approved", "ready")])
def test_good_news_is_not_resent_after_later_news(news, admin, old, new):
    path = fail(news, admin, old)
    news.order(new)
    news.deliver()

    answer = admin.post(f"{path}/resend")

    assert (answer.status_code, answer.json()["code"]) == (409, "out_of_date")
    assert news.deliver() == [(old, "failed"), (new, "sent")]


def test_ready_is_not_resent_once_the_order_is_collected(news, admin):
    path = fail(news, admin, "ready")
    paid = {"id": "order", "customer_id": "me", "status": "paid", "version": 3}
    news.rig.event("payments", "invoice.paid", **paid)

    answer = admin.post(f"{path}/resend")

    assert (answer.status_code, answer.json()["code"]) == (409, "out_of_date")


def test_a_cancel_overtakes_a_resend_that_has_not_gone_yet(news, admin, mailpit):
    admin.post(f"{fail(news, admin, 'ready')}/resend")
    news.order("cancelled")

    assert news.deliver() == [("ready", "skipped"), ("cancelled", "sent")]
    assert mailpit.subjects() == ["was cancelled"]


def test_dismissing_a_pending_one_lets_the_next_go(news, admin, mailpit):
    mailpit.stop()
    news.order("approved")
    news.order("ready")
    news.deliver()
    first, _ = admin.get("/notifications?status=pending").json()["items"]

    admin.post(f"/notifications/{first['id']}/dismiss")
    mailpit.start()

    assert news.deliver(minutes=1) == [("approved", "skipped"), ("ready", "sent")]


def test_only_an_admin_resends_or_dismisses_and_bad_input_is_named(news, admin):
    path = fail(news, admin, "ready")
    for action in "resend", "dismiss":
        assert news.rig.as_("me", "staff").post(f"{path}/{action}").status_code == 403
        assert admin.post(f"/notifications/unknown/{action}").status_code == 404
        assert admin.post(f"/notifications/%00/{action}").status_code == 422
    assert admin.get("/notifications?status=lost").json()["errors"][0]["field"] == "status"
    assert news.rig.as_("other").get("/notifications?status=failed").json()["items"] == []
