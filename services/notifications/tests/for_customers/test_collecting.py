from datetime import UTC, datetime, timedelta

import pytest

from mallbots_chassis.ids import id_of
from mallbots_cli.stack.mail import text_of
from mallbots_mall.pickup import DAYS
from tests.contracts import market


def open_counter(news):
    hours = {day: [["09:00", "13:00"], ["14:00", "18:00"]] for day in DAYS}
    closed = [(datetime.now(UTC) + timedelta(days=1)).date().isoformat()]
    schedule = {"hours": hours, "closed_dates": closed, "place": "Gate 4", "version": 1}
    news.rig.event("depot", "pickup-schedule.set", id="schedule", **schedule)


def invoice(news, status="open", version=1, **changes):
    collect_by = (datetime.now(UTC) + timedelta(days=3)).isoformat()
    usual = {"id": "order", "customer_id": id_of("me"), "collect_by": collect_by}
    news.rig.event(
        "payments", f"invoice.{status}", status=status, version=version, **usual | changes
    )


def test_ready_tells_of_the_place_the_hours_the_deadline_and_what_has_changed(news, mailpit):
    open_counter(news)
    news.order("ready", items=[market.PICKED], picked_total=800, slot_id=market.SLOT)
    assert news.deliver() == [("ready", "pending")]

    invoice(news)

    assert news.deliver(seconds=2) == [("ready", "sent")]
    text = text_of(mailpit.letters()[0])
    told = "Gate 4", "09:00 to 13:00, 14:00 to 18:00", ": closed", "We keep it until", "18 or over"
    for part in *told, "200 g of Brie, for Cheese: $2.00", "300 g of Cheese", "Sat, Jan 31, 9:00":
        assert part in text
    assert "could not find" not in text


def test_ready_goes_without_the_deadline_while_payments_is_down(news):
    open_counter(news)
    news.order("ready")

    assert news.deliver(seconds=61) == [("ready", "sent")]


def test_one_reminder_follows_a_day_before_the_deadline(news, mailpit):
    open_counter(news)
    news.order("ready")
    invoice(news)

    assert news.deliver(hours=47) == [("ready", "sent")]
    assert news.deliver(hours=2) == [("ready", "sent"), ("reminder", "sent")]
    invoice(news, version=2)
    assert len(news.deliver(hours=2)) == 2
    assert "We keep it until" in text_of(mailpit.letters()[-1])


@pytest.mark.parametrize("statuses", [("open", "paid"), ("paid", "open")])
def test_an_order_that_is_collected_gets_no_reminder(news, statuses):
    open_counter(news)
    news.order("ready")
    for status in statuses:
        invoice(news, status, version=3 if status == "paid" else 1)

    assert news.deliver(hours=60) == [("ready", "sent")]


def test_a_mall_with_no_schedule_also_warns_before_it_cancels(news, mailpit):
    news.order("ready")
    invoice(news)

    assert news.deliver(hours=60) == [("ready", "sent"), ("reminder", "sent")]
    assert ["We keep it until" in text_of(each) for each in mailpit.letters()] == [True, True]


def test_a_lapsed_hold_is_told_also_where_there_is_no_link_to_give(news, mailpit):
    news.order("ready")
    invoice(news, needs_card=True)

    assert news.deliver() == [("ready", "sent"), ("new_card", "sent")]
    text = text_of(mailpit.letters()[-1])
    assert ("give a card" in text, "/orders/" in text) == (True, False)


def test_a_customer_whose_hold_has_lapsed_gets_a_link_once(news_with, mailpit):
    news = news_with(public_url="https://mall.example/")
    news.customer()
    news.order("ready")
    for version in 2, 3:
        invoice(news, version=version, needs_card=True)

    assert news.deliver() == [("ready", "sent"), ("new_card", "sent")]
    assert "https://mall.example/orders/order/card" in text_of(mailpit.letters()[-1])
