"""A notification as a call that is owed: what an operator sees, and who holds the lease."""

import pytest

from mallbots_notifications.for_customers.calls import NoticeCalls
from mallbots_notifications.tables import THREADS
from services.notifications.tests.conftest import News
from tests.support.monitoring import scrape

OWED = "/ops/notifications/owed-calls"


@pytest.fixture
def news(start_service, relay):
    return News(start_service("notifications", smtp_url=relay.url))


@pytest.fixture
def admin(news):
    return news.rig.as_("admin", "admin")


def begin_a_try(news):
    """Returns the function that finishes it."""
    courier = news.rig.service.state.wiring[NoticeCalls]
    _, booked = courier.database.run(lambda tx: courier.book(tx, THREADS.lock(tx, "order/email")))
    return lambda: courier.make(booked)


def test_relay_denied_waits_in_sight_and_goes_once_it_is_mended(news, admin, relay):
    relay.replies["RCPT"] = "554 5.7.1 <me@example.com>: Relay access denied"
    news.customer()
    news.order("ready")
    news.deliver()
    assert news.deliver(days=1) == [("ready", "pending")]

    [call] = admin.get(OWED).json()["items"]
    assert (call["kind"], call["order_id"]) == ("email", "order")
    assert call["last_error"] == (
        "The mail server answered 554 5.7.1 to the recipient: it will not relay for us."
    )
    assert scrape(news.rig.service)["mallbots_oldest_owed_call_age_seconds", "email"] >= 86400

    relay.replies.clear()
    assert news.deliver(seconds=30) == [("ready", "sent")]
    assert admin.get(OWED).json()["items"] == []


def test_waiting_for_news_of_the_customer_or_the_order_is_not_an_owed_call(news, admin, relay):
    news.order("ready")
    news.deliver(minutes=20)
    assert admin.get(OWED).json()["items"] == []

    relay.replies["MAIL"] = "451 Later"
    news.customer()
    news.deliver(seconds=30)
    assert scrape(news.rig.service)["mallbots_owed_calls", "email"] == 1
    assert scrape(news.rig.service)["mallbots_oldest_owed_call_age_seconds", "email"] < 600

    news.rig.sql("DELETE FROM threads")
    news.refund("refund")
    assert news.deliver(minutes=20) == [("refunded", "pending")]
    assert admin.get(OWED).json()["items"] == []


def test_neither_a_dismissal_nor_a_cancel_cuts_a_lease_short(news, admin, relay):
    news.customer()
    news.order("ready")
    finish = begin_a_try(news)
    [ready] = admin.get("/notifications").json()["items"]

    admin.post(f"/notifications/{ready['id']}/dismiss")
    news.order("cancelled")
    assert news.deliver(seconds=45) == [("ready", "skipped"), ("cancelled", "pending")]

    finish()
    assert news.deliver() == [("ready", "sent"), ("cancelled", "sent")]
    assert "was cancelled" in relay.letters[-1]


def test_a_try_that_outlasts_its_lease_leaves_the_next_ones_lease_alone(news, relay):
    news.customer()
    news.order("approved")
    news.order("ready")
    finish_late = begin_a_try(news)
    news.rig.sql("UPDATE threads SET due_at = now() - interval '1 second'")
    finish = begin_a_try(news)

    finish_late()
    assert news.deliver() == [("approved", "sent"), ("ready", "pending")]

    relay.replies["RCPT"] = "550 5.1.1 Unknown"
    finish()
    relay.replies.clear()
    assert news.deliver() == [("approved", "sent"), ("ready", "sent")]
