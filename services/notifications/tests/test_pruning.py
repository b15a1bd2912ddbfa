"""Old notices are forgotten, and nobody is told anything twice because of it."""

from datetime import UTC, datetime

from mallbots_chassis.ids import id_of
from tests.contracts.market import RECEIPT


def refund(news, id_, at):
    whose = {"order_id": "order", "customer_id": id_of("me")}
    news.rig.event(
        "payments", "refund.succeeded", id=id_, amount=150, created_at=at.isoformat(), **whose
    )


def test_old_news_is_not_sent_again_but_a_later_refund_is(news, mailpit):
    then = datetime.now(UTC)
    news.order("ready")
    refund(news, "first", then)
    whose = {"order_id": "order", "customer_id": id_of("me"), "issued_at": then.isoformat()}
    news.rig.event("ledger", "receipt.issued", **RECEIPT | whose)
    news.deliver()
    news.deliver(days=89)
    news.rig.prune()
    assert [status for _, status in news.deliver(days=3)] == ["sent"] * 3

    news.rig.prune()

    [thread] = news.rig.sql('SELECT "order" FROM threads')
    assert (thread["order"]["items"], news.rig.sql("SELECT id FROM receipts")) == ([], [])
    news.order("approved")
    news.order("ready")
    refund(news, "first", then)
    assert news.deliver() == []
    refund(news, "second", news.rig.service.database.clock())
    assert news.deliver() == [("refunded", "sent")]
    assert mailpit.subjects()[3:] == ["We have refunded $1.50 for order K7M2QX"]


def test_a_failed_notice_stays_for_the_operator(news):
    news.customer(email="not an address", version=2)
    news.order("approved")
    news.deliver()
    news.deliver(days=100)

    news.rig.prune()

    assert news.deliver() == [("approved", "failed")]
