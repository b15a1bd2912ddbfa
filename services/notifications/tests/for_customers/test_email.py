from unittest.mock import patch

import pytest

from mallbots_cli.stack.mail import text_of
from mallbots_notifications.for_customers.calls import NoticeCalls
from services.notifications.tests.conftest import TEA


def test_each_kind_goes_once_and_in_order_however_the_events_come(news, mailpit):
    news.refund("refund")
    for status in "ready", "approved", "ready":
        news.order(status)
    news.refund("refund")

    assert {status for _, status in news.deliver()} == {"sent"}
    assert mailpit.subjects() == [
        "is confirmed",
        "is ready to collect",
        "We have refunded $1.50 for order K7M2QX",
    ]
    ready = text_of(mailpit.letters()[1])
    assert "2 x Thé vert" in ready
    assert "$3.00" in ready


def test_good_news_that_arrives_after_a_cancel_is_never_sent(news, mailpit):
    news.order("cancelled", reason="not_collected")
    news.deliver()
    news.order("ready")

    assert news.deliver() == [("cancelled", "sent"), ("ready", "skipped")]
    assert mailpit.subjects() == ["was cancelled"]


def test_an_outage_is_waited_out(news, mailpit):
    mailpit.stop()
    news.order("rejected", reason="out_of_stock", reason_detail="Not enough in stock: Tea.")
    assert news.deliver(days=2) == [("rejected", "pending")]
    mailpit.start()

    assert news.deliver(minutes=1) == [("rejected", "sent")]
    assert "Not enough in stock: Tea." in text_of(mailpit.letters()[0])


def test_a_crash_after_sending_repeats_the_mail_under_the_same_message_id(news, mailpit):
    news.order("approved")
    with patch.object(NoticeCalls, "record", side_effect=SystemExit), pytest.raises(SystemExit):
        news.deliver()
    assert news.deliver(seconds=10) == [("approved", "pending")], "the lease still holds"

    assert news.deliver(minutes=1) == [("approved", "sent")]
    first, second = mailpit.letters()
    assert first["Message-ID"] == second["Message-ID"]


def test_an_address_that_the_server_refuses_fails_for_good(news, mailpit):
    mailpit.stop()
    mailpit.start("--smtp-allowed-recipients=@example.org$")
    news.order("approved")

    assert news.deliver() == [("approved", "failed")]


def test_an_order_waits_for_its_customer_but_not_for_ever(news_with):
    news = news_with()
    news.order("rejected")
    assert news.deliver(minutes=5) == [("rejected", "pending")]
    assert news.deliver(hours=1) == [("rejected", "skipped")]
    news.order("cancelled")
    news.deliver()
    news.customer()

    assert news.deliver(minutes=1)[1] == ("cancelled", "sent")


def test_nothing_is_sent_about_an_old_order_or_to_an_erased_customer(news, mailpit):
    news.order("approved", created_at="2020-01-01T00:00:00Z")
    news.deliver()
    news.order("ready")
    news.customer(name=None, email=None, version=2)

    assert news.deliver() == [("approved", "skipped"), ("ready", "skipped")]
    assert mailpit.letters() == []


def test_a_name_cannot_add_a_header(news, mailpit):
    news.customer(name="Me\r\nBcc: other@example.com", version=2)
    news.order("approved")
    news.deliver()

    assert mailpit.letters()[0]["Bcc"] is None
    assert mailpit.letters("other@example.com") == []


def test_a_password_is_not_sent_to_a_server_without_tls(news_with, mailpit, capfd):
    mailpit.stop()
    mailpit.start("--smtp-auth-accept-any", "--smtp-auth-allow-insecure")
    news = news_with(smtp_url=mailpit.smtp_url.replace("//", "//user:hunter2@"))
    news.customer()
    news.order("approved")

    assert news.deliver() == [("approved", "pending")]
    assert "hunter2" not in "".join(capfd.readouterr())


def test_only_the_customer_and_staff_list_them_a_page_at_a_time(news):
    news.order("approved")
    news.order("ready")
    staff = news.rig.as_("clerk", "staff")

    first = staff.get("/notifications?limit=1").json()
    rest = staff.get("/notifications", params={"cursor": first["next_cursor"]}).json()

    assert [each["kind"] for each in first["items"] + rest["items"]] == ["approved", "ready"]
    assert news.rig.as_("other").get("/notifications?order_id=order").json()["items"] == []


@pytest.mark.parametrize(("sent", "shown"), [({"amount": 850}, "$8.50"), ({}, "$9.00")])
def test_a_confirmation_shows_each_lines_amount(news, mailpit, sent, shown):
    tea = TEA | {"name": "Tea", "quantity": 3, "picked": None}
    news.order("approved", items=[tea | sent])
    news.deliver()

    assert f"3 x Tea: {shown}" in text_of(mailpit.letters()[0])
