"""The books say what has happened to the money, and a button pays what it showed."""

import csv
from datetime import UTC, date, datetime, timedelta
from pathlib import Path

import psycopg
import pytest
from playwright.sync_api import expect

from tests.support.browser import SMALLEST_PHONE
from tests.support.mall import answer
from tests.support.waiting import eventually


@pytest.fixture
def window():
    return {"viewport": SMALLEST_PHONE}


@pytest.fixture
def name(mall, store):
    return mall.admin.read(f"/stores/{store}")["name"]


@pytest.fixture
def earn(mall, store):
    """Sells something, and waits until the store is owed its price too."""

    def balance():
        return mall.admin.read(f"/ledger/stores/{store}")["balance"]

    def sell(price):
        shopper, product = mall.customer(), mall.product(price, store=store)
        owed = eventually(lambda: balance() + price)
        order = shopper.order({product: 1}, shopper.hold(price))
        mall.picker().pick(order)
        mall.counter.hand_over(order)
        eventually(lambda: balance() == owed)

    return sell


@pytest.fixture
def admin(person, network):
    """They answer yes to each question, which `questions` keeps."""
    admin = person("admin", proxy=network.proxy)
    admin.questions = []
    admin.page.on("dialog", lambda asked: (admin.questions.append(asked.message), asked.accept()))
    return admin


def pay_to(mall, store, account):
    answer(mall.admin.send("PATCH", f"/stores/{store}", {"payout_account": account}))


def figure(person, label):
    return person.page.locator(".figures div").filter(has_text=label).locator("dd")


def downloaded(person, link):
    with person.page.expect_download() as download:
        person.follow(link)
    return list(csv.DictReader(Path(download.value.path()).read_text("utf-8-sig").splitlines()))


def test_a_statement_says_paid_out_only_of_what_was_sent(person, mall, store, earn):
    earn(700)
    answer(mall.admin.post(f"/ledger/payouts/{mall.pay_out(store)['id']}/cancel"))
    payout, merchant = mall.pay_out(store), person("merchant")

    merchant.open(f"/merchant/stores/{store}/books")

    expect(figure(merchant, "Paid out")).to_have_text("$0.00")
    expect(figure(merchant, "Not sent yet")).to_have_text("$7.00")
    merchant.sees("Payout cancelled")
    merchant.does_not_see("failed")
    assert {row["Paid out"] for row in downloaded(merchant, "Download")} == {"0.00"}

    answer(mall.admin.post(f"/ledger/payouts/{payout['id']}/paid", {"reference": "BACS 1"}))
    merchant.page.reload()

    expect(figure(merchant, "Paid out")).to_have_text("$7.00")
    expect(figure(merchant, "Not sent yet")).to_have_text("$0.00")


@pytest.mark.parametrize("change", ["amount", "account"])
def test_pay_is_refused_if_what_it_showed_has_changed(
    admin, network, mall, store, name, earn, change
):
    earn(700)
    admin.open("/ops/payouts")
    with network.holding_answers("GET /ops/payouts"):
        earn(300) if change == "amount" else pay_to(mall, store, "acct_other")

        admin.button(f"Pay {name}").click()

        admin.has_in_view("Nothing was paid")
    assert admin.questions == [f"Pay {name} $7.00, from the mall\u2019s bank?"]
    assert mall.admin.read(f"/ledger/payouts?store_id={store}")["items"] == []


def test_a_bank_payout_is_in_the_cash_up_and_the_journal_of_its_own_day(admin, mall, name, earn):
    earn(700)
    admin.open("/ops/payouts")
    admin.button(f"Pay {name}").click()
    admin.has_in_view("Now send it from the mall")
    admin.fill(f"reference for {name}", "BACS 9")
    admin.page.keyboard.press("Enter")
    admin.has_in_view("It is marked as paid")
    assert f"$7.00 to {name}" in admin.questions[-1]

    admin.follow("Cash-up")
    day = date.fromisoformat(admin.page.get_by_label("Day", exact=True).input_value())

    paid = mall.admin.read(f"/ledger/days/{day}")["paid_from_bank"]
    assert paid >= 700
    expect(figure(admin, "Paid from the bank")).to_have_text(f"${paid / 100:,.2f}")
    assert {row["Date"] for row in downloaded(admin, "This day")} == {str(day)}
    admin.open(f"/ops/books?day={day - timedelta(days=400)}")
    assert downloaded(admin, "This day") == []


def test_a_stores_reports_and_their_files_are_for_the_days_that_were_chosen(person, store, earn):
    earn(700)
    merchant = person("merchant")
    merchant.open(f"/merchant/stores/{store}/books")

    merchant.follow("This month")
    expect(figure(merchant, "Closing balance")).to_have_text("$7.00")
    assert [row["Balance"] for row in downloaded(merchant, "Download")] == ["0.00", "7.00"]

    merchant.follow("Tax")
    assert [row["Gross"] for row in downloaded(merchant, "Download")] == ["7.00"]
    merchant.page.get_by_label("To", exact=True).fill("2020-01-31")
    merchant.button("Show").click()
    merchant.sees("No receipts")
    assert downloaded(merchant, "Download") == []


def test_a_payout_by_bank_is_on_the_list_to_pay_from_and_its_owner_sees_it(
    admin, person, mall, store, name, earn
):
    bank = {"holder": "Grocer Ltd", "number": "GB82WEST12345698765432"}
    answer(mall.admin.send("PATCH", f"/stores/{store}", {"bank_account": bank}))
    earn(700)
    admin.open("/ops/payouts")
    admin.button(f"Pay {name}").click()
    admin.has_in_view("Now send it from the mall")

    [row] = (row for row in downloaded(admin, "Download those") if row["Store"] == name)
    assert (row["Account number"], row["Amount"]) == (bank["number"], "7.00")
    merchant = person("merchant")
    merchant.open(f"/merchant/stores/{store}/books/payouts")
    merchant.sees(f"To Grocer Ltd · {bank['number']}")
    expect(figure(merchant, "Not sent yet")).to_have_text("$7.00")


def test_monthly_payouts_are_set_and_ended(admin, mall):
    for typed, stored in ("5", 5), ("", None):
        admin.open("/ops/payouts")
        admin.fill("day of each month", typed)
        admin.button("Save").click()
        admin.has_in_view("Saved")

        assert mall.admin.read("/ledger/calendar")["payout_day_of_month"] == stored


def test_a_sale_is_reconciled_once_stripe_is_read(admin, mall, earn):
    def causes():
        return {each["cause"] for each in mall.admin.read("/ledger/reconciliation")["differences"]}

    earn(700)
    admin.open("/ops/reconciliation")

    admin.button("Read Stripe now").click()

    admin.has_in_view("Stripe is being read")
    eventually(lambda: causes().isdisjoint({"not_read_yet", "not_heard_of"}))
    admin.button("Show").click()
    admin.sees("Stripe was last read")
    admin.does_not_see("It was booked after")


def test_a_commission_invoice_prints_without_the_console_around_it(
    person, store, commission_invoice
):
    merchant = person("merchant")
    merchant.open(f"/merchant/stores/{store}/books/commission-invoices")
    merchant.follow("Only January 2026")

    merchant.page.emulate_media(media="print")

    printed = merchant.page.locator("body").inner_text()
    for text in "Hall Ltd", "<b>Grocer</b> Ltd", "$100.83", "Tax at 20%", "$20.17", "$121.00":
        assert text in printed
    assert "Statement" not in printed


@pytest.fixture
def unopened_books(stack):
    """No route takes an opening date back."""
    yield
    with psycopg.connect(stack.databases["ledger"], autocommit=True) as ledger:
        ledger.execute("UPDATE calendars SET opening_date = NULL")


def test_the_opening_date_is_set_only_after_a_question_and_never_to_2207(
    admin, mall, unopened_books
):
    def enter(day):
        admin.open("/ops/payouts")
        admin.fill("Opening date", day)
        admin.button("See what it would do").click()

    enter("2207-01-31")
    admin.has_in_view("Check the year")
    enter("2026-01-31")
    admin.has_in_view("Open the books on 31 January 2026?")
    admin.has_in_view("It cannot be changed afterwards")
    assert mall.admin.read("/ledger/calendar")["opening_date"] is None

    admin.button("Open the books").click()

    admin.sees("The books opened on 2026-01-31")


@pytest.mark.slow
def test_a_payout_that_waits_for_funds_says_so_and_can_be_cancelled(
    admin, mall, cards, store, name, earn
):
    pay_to(mall, store, "acct_waiting")
    earn(700)
    refusal = {"operation": "transfer", "effect": "refuse", "code": "balance_insufficient"}
    cards.http.post("/sandbox/faults", json=refusal | {"times": 9}).raise_for_status()
    try:
        path = f"/ledger/payouts/{mall.pay_out(store)['id']}"
        admin.open("/ops/payouts")
        admin.sees("Too little of the mall")

        admin.button(f"Cancel the payout to {name}").click()

        eventually(lambda: mall.admin.read(path)["status"] == "failed", timeout=180)
    finally:
        cards.http.delete("/sandbox/faults")
    assert mall.admin.read(f"/ledger/stores/{store}")["balance"] == 700


@pytest.mark.slow
def test_a_failing_transfer_stays_owed_and_names_its_store(
    admin, mall, mallbots, cards, store, name, earn
):
    def call():
        listed = mall.admin.read("/ops/payments/owed-calls")["items"]
        [own] = [each for each in listed if each["about"].get("store_id") == store] or [None]
        assert own
        return own

    def has_ended_a_second_try():
        # A lease is longer than the pause after a second try.
        pause = datetime.fromisoformat(call()["next_try_at"]) - datetime.now(UTC)
        return call()["tries"] >= 2 and pause < timedelta(seconds=10)

    pay_to(mall, store, "acct_failing")
    earn(700)
    cards.http.post("/sandbox/faults", json={"operation": "transfer", "effect": "fail", "times": 9})
    try:
        payout = mall.pay_out(store)
        eventually(has_ended_a_second_try)
        admin.open("/ops/owed")

        shown = admin.page.locator("#overdue li").filter(has_text=name).inner_text()
        [line] = [line for line in mallbots("owed").stdout.splitlines() if name in line]
        assert ("Transfer a payout" in shown, "500" in shown, "500" in line) == (True,) * 3
    finally:
        cards.http.delete("/sandbox/faults")
    mall.until(f"/ledger/payouts/{payout['id']}", "paid")
