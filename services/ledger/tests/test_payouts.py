import csv
from concurrent.futures import ThreadPoolExecutor

import pytest

from mallbots_chassis.ids import id_of
from mallbots_ledger.metrics import waiting
from tests.support.bookkeeping import Books


def test_six_requests_at_once_pay_a_store_once(books):
    books.sell()
    with ThreadPoolExecutor(6) as pool:
        answers = list(pool.map(books.pay_out, "aaaaaa"))

    assert sorted(answer.status_code for answer in answers) == [202] + [409] * 5
    assert (books.account("a")["paid_out"], books.balances()) == (843, [0, 1210])


def test_a_failed_payout_returns_once_and_can_no_longer_be_paid(books):
    books.sell()
    payout = books.pay_out("a").json()["id"]
    for _ in range(2):
        books.rig.command("fail-payout", payout_id=payout, failure="No funds.")
    late = books.rig.command("confirm-payout", payout_id=payout, transfer_id="tr_1")

    assert (books.balances(), late.data["reason"]) == ([843, 1210], "wrong_state")


def test_a_failed_payout_is_counted_until_the_store_is_paid_again(books):
    def failed():
        [gauge] = books.rig.service.database.run(lambda tx: list(waiting(tx)))
        return {each.labels["kind"]: each.value for each in gauge.samples}["failed_payout"]

    books.sell()
    books.rig.command("fail-payout", payout_id=books.pay_out("a").json()["id"], failure="No funds.")
    assert failed() == 1

    books.pay_out("a")

    assert failed() == 0


def test_a_negative_balance_is_carried_forward(books):
    order = books.sell()
    books.pay_out("a")
    books.refund(order, 100, 1, borne_by="a")
    assert books.pay_out("a").json()["balance"] == -87
    books.sell()
    assert books.pay_out("a").json()["amount"] == 843 - 87


def test_only_a_payout_with_no_account_is_marked_by_hand(books):
    books.sell()
    by_processor, by_hand = (f"/ledger/payouts/{books.pay_out(s).json()['id']}" for s in "ab")
    paid = {"reference": "BACS 1"}

    assert books.admin.post(f"{by_processor}/paid", json=paid).status_code == 409
    assert books.admin.post(f"{by_processor}/cancel").status_code == 409
    assert books.admin.post(f"{by_hand}/paid", json=paid).json()["status"] == "paid"
    assert books.admin.post(f"{by_hand}/cancel").status_code == 409
    assert books.totals()["Assets:Bank"] == -1210


def test_every_store_is_paid_on_the_calendars_days(books):
    books.sell_settled()
    books.admin.patch("/ledger/calendar", json={"payout_days": ["mon"]}).raise_for_status()
    books.rig.pass_time()
    assert books.balances() == [843, 1210]

    books.rig.pass_time(days=7)
    assert books.balances() == [0, 0]
    books.rig.pass_time(days=7)
    assert len(books.admin.get("/ledger/payouts").json()["items"]) == 2


def test_each_sees_only_their_own_receipts(books):
    books.open("b", 1000, version=2, owner_id=None, members={id_of("clerk"): "clerk"})
    books.sell()

    def seen_by(*caller):
        found = books.rig.as_(*caller).get("/ledger/receipts").json()["items"]
        return "".join(receipt["store_id"] for receipt in found)

    callers = ["buyer"], ["stranger"], ["me", "merchant"], ["clerk"]
    assert [seen_by(*each) for each in callers] == ["ab", "", "a", "b"]


def test_a_payout_goes_to_the_account_that_the_store_has_now(books):
    books.sell()
    books.stores["a"] |= {"payout_account": "acct_new", "version": 2}

    assert books.pay_out("a").json()["account"] == "acct_new"


def test_nothing_is_paid_out_while_stores_does_not_answer(start_service):
    books = Books(start_service("ledger"))
    for store in "ab":
        books.open(store, 0, payout_account="acct_old")
    books.sell()

    assert (books.pay_out("a").status_code, books.balances()) == (503, [964, 1345])


def test_on_a_payout_day_a_store_that_has_changed_waits_visibly_for_its_event(books):
    books.sell_settled()
    books.admin.patch("/ledger/calendar", json={"payout_days": ["mon"]}).raise_for_status()
    books.stores["a"] |= {"payout_account": "acct_new", "version": 2}

    books.rig.pass_time(days=7)
    [owed] = books.admin.get("/ops/ledger/owed-calls").json()["items"]
    assert (books.balances(), owed["kind"]) == ([843, 0], "payout")
    assert owed["about"] == {"store_id": "a"}
    assert owed["last_error"] == "A has changed, and its event has yet to come."

    books.open("a", 1250, version=2, payout_account="acct_new")
    books.rig.pass_time(minutes=1)
    [payout] = books.admin.get("/ledger/payouts?store_id=a").json()["items"]
    assert (payout["account"], payout["amount"]) == ("acct_new", 843)


def test_after_a_new_owner_the_old_account_is_hidden_and_a_credit_note_keeps_its_seller(books):
    books.open("a", 1250, version=2, payout_account="acct_a", legal_name="First Ltd")
    order = books.sell()
    books.pay_out("a")
    books.open("a", 1250, version=3, owner_id=id_of("next"))
    books.refund(order, 100, 1, borne_by="a")

    seen = books.rig.as_("next", "merchant").get("/ledger/payouts?store_id=a").json()["items"]

    assert [each["account"] for each in seen] == ["hidden"]
    assert books.admin.get("/ledger/payouts?store_id=a").json()["items"][0]["account"] == "acct_a"
    sellers = [each["seller"]["legal_name"] for each in books.receipts(store_id="a")]
    assert sellers == ["First Ltd"] * 2


@pytest.mark.parametrize(("amount", "account"), [(842, "acct_a"), (843, "acct_b"), (843, None)])
def test_a_payout_that_is_not_the_expected_one_is_refused(books, amount, account):
    def pay(**expected):
        return books.admin.post("/ledger/payouts", json={"store_id": "a", "expected": expected})

    books.sell()

    assert pay(amount=amount, account=account).json()["code"] == "payout_changed"
    assert pay(amount=843, account="acct_a").json()["amount"] == 843


def test_the_books_tell_a_payout_that_was_sent_from_one_that_waits_or_was_cancelled(books):
    def start(store):
        return books.pay_out(store).json()["id"]

    def rows(path, *columns):
        lines = books.admin.get(path).content.decode("utf-8-sig").splitlines()
        found = (row for row in csv.DictReader(lines) if row["What"] != "sale")
        return [tuple(row[name] for name in columns) for row in found]

    books.sell()
    books.rig.command("fail-payout", payout_id=start("a"), failure="No funds.")
    start("a")
    books.admin.post(f"/ledger/payouts/{start('b')}/cancel")
    books.admin.post(f"/ledger/payouts/{start('b')}/paid", json={"reference": "BACS 1"})
    books.sell()
    start("b")

    stages = [each["stage"] for each in books.admin.get("/ledger/payouts").json()["items"]]
    assert stages == ["to_send", "paid", "cancelled", "transferring", "failed"]
    assert [books.account("b")[name] for name in ("paid_out", "unsent")] == [2420, 1210]
    assert rows("/ledger/stores/b/statement.csv", "What", "Payout", "Paid out", "Not sent") == [
        ("payout", "cancelled", "0.00", "12.10"),
        ("payout_cancelled", "cancelled", "0.00", "-12.10"),
        ("payout", "paid", "12.10", "0.00"),
        ("payout", "to_send", "0.00", "12.10"),
    ]
    journal = rows("/ledger/journal.csv", "What", "Store")
    assert {("payout_failed", "A"), ("payout_cancelled", "B")} <= set(journal)
    cash_up = books.admin.get(f"/ledger/days/{books.now[:10]}").json()
    assert (cash_up["transferred"], cash_up["paid_from_bank"]) == (0, 1210)


def test_only_an_admins_list_has_the_account_that_a_store_is_paid_to(books):
    listed = books.admin.get("/ledger/stores").json()["items"]

    assert [each["payout_account"] for each in listed] == ["acct_a", None]
    assert "acct_a" not in books.rig.as_("me", "merchant").get("/ledger/stores/a").text
