"""A notice gives up on news of its customer or its order after an hour. The news may still come."""

from datetime import UTC, datetime, timedelta

from mallbots_chassis.ids import id_of


def registered(news, at):
    data = {"id": id_of("me"), "name": "Me", "email": "me@example.com", "phone": None, "version": 1}
    topic, type_ = "mallbots.customers.events", "mallbots.customer.registered.v1"
    news.rig.handle(news.rig.envelope(topic, type_, data, ce_time=at.isoformat()))


def test_mail_goes_although_the_customers_event_was_held_up_for_hours(news_with, mailpit):
    news, before = news_with(), datetime.now(UTC)
    news.order("approved")
    news.order("ready")
    assert news.deliver(hours=3) == [("approved", "skipped"), ("ready", "skipped")]

    registered(news, at=before)

    assert news.deliver() == [("approved", "sent"), ("ready", "sent")]
    assert len(mailpit.letters()) == 2


def test_someone_who_registers_later_is_not_told_of_an_old_rejection(news_with):
    news = news_with()
    news.order("rejected", reason="customer_not_authorized")
    news.deliver(hours=3)

    registered(news, at=datetime.now(UTC) + timedelta(hours=3))

    assert news.deliver() == [("rejected", "skipped")]


def test_a_refund_is_told_although_its_orders_event_was_held_up_for_hours(news):
    news.refund("refund")
    assert news.deliver(hours=3) == [("refunded", "skipped")]

    news.order("ready")

    assert ("refunded", "sent") in news.deliver()
