import pytest

from tests.support.restoring import recover, resume
from tests.support.rig import key

REFUNDS = """
    SELECT id, amount, status, lines, borne_by, shares, made_by, processor_id
    FROM refunds ORDER BY id
"""


def lines(**quantities):
    return [{"line_id": id_, "quantity": n} for id_, n in quantities.items()]


def test_no_line_is_returned_twice(refund, staff, cards):
    assert refund(lines=lines(wine=2))["amount"] == 510
    assert refund(lines=lines(wine=2))["code"] == "already_returned"
    assert refund(lines=lines(wine=1))["amount"] == 255

    assert [x["returned"] for x in staff.get("/invoices/order").json()["lines"]] == [3, 0, 0]
    assert cards.kept() == 2309 - 765


def test_paying_again_shows_what_has_been_returned_since(refund, staff):
    refund(lines=lines(wine=2))

    again = staff.post("/invoices/order/pay").json()

    assert [line["returned"] for line in again["lines"]] == [2, 0, 0]


def test_a_hand_over_reads_no_refunds(payments, request, watch_sql):
    sql = watch_sql(payments)

    request.getfixturevalue("hold")

    assert any("FROM invoices" in each for each in sql.statements)
    assert not any("FROM refunds" in each for each in sql.statements)


def test_a_weight_that_comes_back_in_parts_gives_back_what_it_cost(refund):
    assert sum(refund(lines=lines(cheese=180))["amount"] for _ in range(3)) == 1345


@pytest.mark.parametrize(
    "body",
    [
        {},
        {"amount": 1, "lines": lines(wine=1)},
        {"amount": 0},
        {"lines": lines(wine=1), "borne_by": "b"},
        {"amount": 1, "restock": True},
        {"amount": 1, "borne_by": "another-store"},
        {"lines": lines(wine=4)},
        {"lines": lines(soap=1)},
    ],
    ids=str,
)
def test_a_refund_that_makes_no_sense_is_refused(refund, cards, body):
    assert (refund(**body)["code"], cards.refunded()) == ("invalid_request", [])


def test_a_refund_that_fails_restocks_nothing_and_frees_its_lines(refund, cards, payments):
    cards.fail("refund", "refuse", code="charge_expired")
    assert refund(lines=lines(wine=3), restock=True)["code"] == "refund_failed"
    refund(lines=lines(wine=1), restock=True)
    refund(lines=lines(bread=1))
    refund(lines=lines(wine=1), restock=True)

    done = [each.data for each in payments.sent() if each.type == "mallbots.refund.succeeded.v1"]
    assert [[x["quantity"] for x in each["restocked"]] for each in done] == [[1], [], [2]]
    assert [each["succeeded_as"] for each in done] == [1, 2, 3]


def test_goods_stay_returned_when_the_bank_sends_their_refund_back(refund, cards, sweep, payments):
    refund(lines=lines(bread=1), restock=True)
    cards.settle_refund(succeeded=False)
    sweep()

    assert payments.sent()[-1].data["failed_as"] == 2
    assert refund(lines=lines(bread=1))["code"] == "already_returned"


def test_each_change_in_a_dispute_is_published_once(hold, cards, sweep, payments):
    cards.do("dispute", hold, amount=500)
    sweep()
    cards.close_dispute(won=False)
    sweep()
    sweep()

    told = [each.data for each in payments.sent() if "disputes" in each.type]
    assert [(each["open"], each["lost"]) for each in told] == [(500, 0), (0, 500)]


def test_a_return_outlives_a_restore(refund, payments, back_up, cards_settings):
    backup = back_up(payments)
    refund(lines=lines(wine=1), restock=True, borne_by="mall")
    restored = backup.restore(**cards_settings)
    recover(restored)

    query = "SELECT id, lines, restock, borne_by, shares, succeeded_as FROM refunds"
    assert restored.sql(query) == payments.sql(query)


def test_without_kafka_a_lost_refund_falls_on_those_who_bore_it_and_is_not_made_again(
    payments, refund, cards, back_up, cards_settings
):
    backup = back_up(payments)
    refund(lines=lines(wine=3), restock=True)
    refund(amount=100, borne_by="mall")
    refund(amount=50, borne_by="b")

    restored = backup.restore(wiped=True, stripe_background_rate=1000, **cards_settings)
    assert recover(restored) == recover(restored)
    resume(restored)
    restored.pass_time(minutes=1)

    assert len(restored.sql(REFUNDS)) == 3
    assert restored.sql(REFUNDS) == payments.sql(REFUNDS)
    # The shelves are counted after such a restore, so the wine must not be added again.
    assert restored.sql("SELECT id FROM refunds WHERE restock") == []
    again = {"lines": lines(wine=1), "reason": "Again"}
    answer = restored.as_("s", "staff").post("/invoices/order/refunds", json=again, headers=key())
    assert answer.json()["code"] == "already_returned"
    assert sorted(cards.refunded()) == [50, 100, 765]
