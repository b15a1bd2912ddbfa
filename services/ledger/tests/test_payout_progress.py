"""Transfers that wait or are reversed, and payouts from the mall's bank."""

import pytest

from mallbots_chassis.ids import id_of
from mallbots_ledger.metrics import waiting

BANK = {"holder": "=B Ltd", "number": "GB82WEST12345698765432", "bank_code": "WESTGB22"}
OTHER_BANK = {"holder": "B Ltd", "number": "DE89370400440532013000", "bank_code": None}


def counted(books):
    [gauge] = books.rig.service.database.run(lambda tx: list(waiting(tx)))
    return {each.labels["kind"]: each.value for each in gauge.samples if each.value}


def newest(books, store, *fields, owner="me"):
    listed = books.rig.as_(owner, "merchant").get(f"/ledger/payouts?store_id={store}")
    return tuple(listed.json()["items"][0][name] for name in fields)


@pytest.fixture
def payout(books):
    books.sell()
    return books.pay_out("a").json()["id"]


@pytest.mark.parametrize("cause", ["funds", "account"])
def test_a_payout_whose_transfer_waits_says_for_what(books, payout, cause):
    books.hold_up(payout, cause)
    books.hold_up(payout, None, version=1)

    assert newest(books, "a", "status", "stage", "waits_for") == ("pending", "waiting", cause)
    assert books.read("/ledger/stores/a/statement")["items"][0]["payout_stage"] == "waiting"
    assert counted(books) == {f"payout_for_{cause}": 1}

    books.hold_up(payout, None, version=3)
    assert (newest(books, "a", "stage"), counted(books)) == (("transferring",), {"transfer": 1})


def test_a_payout_that_has_ended_waits_no_more_whatever_was_last_heard(books, payout):
    books.hold_up(payout, "funds")
    books.rig.command("confirm-payout", payout_id=payout, transfer_id="tr_1")

    assert (newest(books, "a", "stage", "waits_for"), counted(books)) == (("paid", None), {})


def test_a_payout_shows_how_much_of_it_was_reversed(books):
    books.sell()
    payout = books.transfer("a")
    for kind, amount in ("transfer", -843), ("transfer_reversal", 300), ("transfer_reversal", 43):
        books.move(kind, amount, payout_id=payout, store_id="a")

    assert newest(books, "a", "stage", "amount", "reversed") == ("paid", 843, 343)


def test_a_payout_by_bank_keeps_the_account_that_the_store_had_and_warns_of_a_change(books):
    def to_pay():
        [row] = books.rows("/ledger/bank-payouts.csv")
        return row["Holder"], row["Account number"], row["Amount"], row["Warning"]

    books.sell()
    books.open("b", 1000, version=2, bank_account=BANK)
    books.pay_out("a")
    payout = books.pay_out("b").json()
    assert (payout["bank_account"], payout["account_changed"]) == (BANK, False)
    assert to_pay() == ("'=B Ltd", BANK["number"], "12.10", "")

    books.open("b", 1000, version=3, bank_account=OTHER_BANK)
    payout = books.read(f"/ledger/payouts/{payout['id']}")
    assert (payout["bank_account"], payout["account_changed"]) == (BANK, True)
    assert to_pay()[1:] == (BANK["number"], "12.10", "The store's bank account has changed since.")

    books.admin.post(f"/ledger/payouts/{payout['id']}/paid", json={"reference": "BACS 1"})
    assert books.rows("/ledger/bank-payouts.csv") == []


def test_a_payout_by_hand_goes_to_the_bank_account_that_the_store_has_now(books):
    books.sell()
    books.stores["b"] |= {"bank_account": BANK, "version": 2}

    assert books.pay_out("b").json()["bank_account"] == BANK


def test_a_payout_day_uses_the_bank_only_for_a_store_with_no_account(books):
    books.open("a", 1250, version=2, payout_account="acct_a", bank_account=BANK)
    books.open("b", 1000, version=2, bank_account=BANK)
    books.sell_settled()
    books.admin.patch("/ledger/calendar", json={"payout_days": ["mon"]})

    books.rig.pass_time(days=7)

    assert [newest(books, store, "bank_account") for store in "ab"] == [(None,), (BANK,)]


def test_neither_a_later_owner_nor_a_manager_sees_the_bank_account(books):
    books.open("b", 1000, version=2, bank_account=BANK, members={id_of("manager"): "manager"})
    books.sell()
    books.pay_out("b")
    manager, owner = books.rig.as_("manager"), books.rig.as_("me", "merchant")
    assert manager.get("/ledger/payouts?store_id=b").status_code == 403
    assert manager.get("/ledger/stores/b").json()["may_read_payouts"] is False
    assert owner.get("/ledger/bank-payouts.csv").status_code == 403

    books.open("b", 1000, version=3, owner_id=id_of("next"))

    assert newest(books, "b", "bank_account", owner="next") == (None,)


def test_a_waiting_transfer_says_that_its_store_has_another_account_now(books):
    books.sell()
    payout = books.pay_out("a").json()
    assert not payout["account_changed"]

    books.open("a", 1250, version=2, payout_account="acct_new")

    assert books.read(f"/ledger/payouts/{payout['id']}")["account_changed"]


def test_a_dispute_of_an_order_that_was_never_handed_over_is_no_waiting_sale(books):
    books.move("dispute", -500, order_id="never")
    books.complete("unpaid")

    [gauge] = books.rig.service.database.run(lambda tx: list(waiting(tx)))

    assert {each.labels["kind"]: each.value for each in gauge.samples}["sale"] == 1
