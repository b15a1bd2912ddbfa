"""`mallbots recover` and `resume`, on real services whose Kafka is lost with their last minutes."""

from contextlib import nullcontext
from datetime import UTC, datetime, timedelta
from functools import partial

import httpx
import pytest

from mallbots_chassis.ids import id_of
from mallbots_chassis.restore import hold
from mallbots_chassis.testing.system import envelope_of
from mallbots_cli.client import Client
from mallbots_cli.failure import Failure
from mallbots_cli.operator.restoring import recovering
from tests.support.bookkeeping import Books
from tests.support.by_hand import post_to_processor
from tests.support.restoring import Remembered, as_record, beat, recover, resume, tasks_left
from tests.support.rig import key

ADA = {"name": "Ada", "email": "ada@example.com"}


class Operator(Client):
    """The command line's client, with the rigs in the place of the ingress and of Debezium."""

    def __init__(self, **rigs):
        super().__init__("http://127.0.0.1", "unused", patience=0)
        self._rigs = rigs
        self._http = httpx.Client(base_url="http://mall", transport=httpx.MockTransport(self._pass))

    def _pass(self, request):
        path = request.url.raw_path.decode().removeprefix("/api/v1")
        rig = self._rigs[path.removeprefix("/ops").split("/")[1]]
        if (held := rig.service.guard.look()) and held.stage == "recovering":
            rig.service.recoverer.keep_recovering(held)
        headers = key() | {"Content-Type": "application/json"} if request.content else {}
        answer = rig.as_("ops", "admin").request(
            request.method, path, content=request.content, headers=headers
        )
        return httpx.Response(answer.status_code, content=answer.content)


@pytest.fixture
def run(monkeypatch, capsys):
    """run(recovering.recover, ledger=rig) runs the command on those rigs. Returns its output."""

    def run(command, *arguments, **rigs):
        monkeypatch.setattr(recovering, "connect", lambda *_: nullcontext(Operator(**rigs)))
        monkeypatch.setattr(recovering.topology, "WITH_DATABASE", list(rigs))
        command(*arguments)
        return " ".join(capsys.readouterr().out.split())

    return run


def recover_all(service=None):
    recovering.recover(service, skip_connector=True)


@pytest.fixture
def settings(cards_settings):
    return cards_settings | {"stripe_background_rate": 1000}


@pytest.fixture
def payments(start_service, settings):
    return start_service("payments", **settings)


@pytest.fixture
def books(start_service):
    books = Books(start_service("ledger"))
    books.answer_for_stores()
    books.open("a", 1250, payout_account="acct_a")
    books.open("b", 1000)
    books.sell_settled()
    return books


def restored_books(backup, before):
    books = Books(backup.restore(wiped=True))
    books.stores = before.stores
    books.answer_for_stores()
    return books


def transfer(books, payments, store):
    """In the place of the saga."""
    payout = books.pay_out(store).json()
    post_to_processor(payments, "/sandbox/balance", json={"amount": 5000, "currency": "usd"})
    type_, body = "mallbots.payments.transfer-payout.v1", payout | {"payout_id": payout["id"]}
    payments.handle(payments.envelope("mallbots.payments.commands", type_, body))
    payments.pass_time()
    [made] = payments.sql("SELECT processor_id FROM transfers WHERE id = :id", id=payout["id"])
    books.rig.command("confirm-payout", payout_id=payout["id"], transfer_id=made["processor_id"])


def erase(customers, payments, subject):
    customers.as_(subject).delete("/customers/me").raise_for_status()
    payments.receive(*map(envelope_of, customers.outbox_after(0)[-1:]))
    payments.pass_time()


def test_no_store_is_paid_twice_and_the_books_are_as_they_were(
    books, payments, back_up, settings, run
):
    books.admin.patch("/ledger/calendar", json={"payout_days": ["mon"]})
    books.rig.sql("UPDATE calendars SET due_at = now()")
    backups = back_up(books.rig), back_up(payments)
    transfer(books, payments, "a")
    by_bank = books.pay_out("b").json()
    books.admin.post(f"/ledger/payouts/{by_bank['id']}/paid", json={"reference": "BACS 1"})

    after = restored_books(backups[0], books)
    rigs = {"ledger": after.rig, "payments": backups[1].restore(wiped=True, **settings)}
    first, second = run(recover_all, **rigs), run(recover_all, **rigs)

    assert ("Booked 1 payouts" in first, "Booked 0 payouts" in second) == (True, True)
    assert "B is paid by bank" in second
    assert second.endswith("`mallbots resume --done bank-payouts`.")
    with pytest.raises(Failure, match=r"nothing was resumed.*--done bank-payouts"):
        run(recovering.resume, None, ["another"], **rigs)
    assert tasks_left(after.rig) == ["bank-payouts"]
    sent = {"store_id": "b", "amount": by_bank["amount"], "reference": "BACS 1"}
    answers = [after.admin.post("/ledger/lost-bank-payouts", json=sent) for _ in "12"]
    assert [each.status_code for each in answers] == [201, 409]
    resume(after.rig, "bank-payouts")
    for _ in range(2):
        after.rig.pass_time(days=1)

    assert (after.totals(), after.balances()) == (books.totals(), [0, 0])
    query = "SELECT store_id, amount, status, reference, version FROM payouts ORDER BY store_id"
    assert after.rig.sql(query) == books.rig.sql(query)
    assert [each for each in after.rig.sent() if each.type.endswith("payout.pending.v1")] == []


def test_the_ledger_stays_on_hold_while_the_processor_cannot_be_asked(
    books, payments, back_up, settings, run
):
    backups = back_up(books.rig), back_up(payments)
    after = restored_books(backups[0], books)
    rigs = {"ledger": after.rig, "payments": backups[1].restore(wiped=True, **settings)}

    said = run(recover_all, "ledger", **rigs)

    assert "Run `mallbots recover payments` first" in said
    assert tasks_left(after.rig) == ["bank-payouts", "transfers"]


def test_a_payout_that_waited_for_the_bank_is_marked_paid_and_not_doubled(books, back_up):
    waiting = books.pay_out("b").json()
    after = restored_books(back_up(books.rig), books)

    assert "may have sent it already" in recover(after.rig)["store b"]
    sent = {"store_id": "b", "amount": waiting["amount"], "reference": "BACS 1"}
    paid = after.admin.post("/ledger/lost-bank-payouts", json=sent).json()

    assert (paid["id"], paid["status"], after.balances()[1]) == (waiting["id"], "paid", 0)


def test_an_unmarked_transfer_is_booked_only_for_a_store_of_this_mall(books):
    usual = {"account": "acct_a", "amount": 900, "currency": "USD", "created_at": books.now}
    items = [
        usual | {"id": f"tr_{store}", "payout_id": store, "store_id": store, "is_marked": False}
        for store in ("a", "another mall's")
    ]

    answer = books.admin.post("/ledger/lost-transfers", json={"items": items, "is_last": True})

    assert (answer.json(), books.balances()[0]) == ({"booked": 1}, 843 - 900)
    [told] = books.admin.get("/ops/ledger/hold/findings").json()["items"]
    assert "$0.57 more than" in told["detail"]


def test_a_payout_day_that_is_due_waits_for_the_refunds_of_the_lost_time(books, back_up):
    books.admin.patch("/ledger/calendar", json={"payout_days": ["mon"]})
    books.rig.sql("UPDATE calendars SET due_at = now()")
    after = restored_books(back_up(books.rig), books)
    recover(after.rig)
    resume(after.rig, "transfers", "bank-payouts")

    def balances_after(minutes):
        after.rig.pass_time(minutes=minutes)
        after.rig.pass_time()
        return after.balances()

    assert (balances_after(59), balances_after(2)) == ([843, 1210], [0, 0])


def test_a_snapshot_that_took_kafka_back_too_counts_as_a_loss_of_kafka(books, back_up):
    restored = back_up(books.rig).restore_with_kafka()
    restored.service.database.run(hold.place_by_hand)

    recover(restored)

    assert tasks_left(restored) == ["bank-payouts", "transfers"]


def test_so_does_one_that_held_itself_because_kafkas_snapshot_was_a_little_later(books, back_up):
    backup = back_up(books.rig)
    beat(books.rig)
    restored = backup.restore()
    restored.service.detector.kafka_log = Remembered([*map(as_record, books.rig.outbox_after(0))])
    held = restored.service.guard.look()

    restored.service.database.run(hold.place_by_hand)
    recover(restored)

    assert tasks_left(restored) == ["bank-payouts", "transfers"]
    assert restored.service.database.run(hold.find).went_back_to == held.went_back_to


@pytest.mark.parametrize("is_dated", [True, False])
def test_a_hold_that_comes_after_the_service_has_started_still_finds_the_lost_payout(
    books, payments, back_up, settings, run, is_dated
):
    taken_at, backups = datetime.now(UTC), (back_up(books.rig), back_up(payments))
    transfer(books, payments, "a")
    restored = backups[0].restore_with_kafka()
    assert restored.service.guard.look() is None
    restored.pass_time(days=2)
    beat(restored)

    restored.service.database.run(partial(hold.place_by_hand, since=taken_at if is_dated else None))
    said = run(recover_all, ledger=restored, payments=backups[1].restore(wiped=True, **settings))

    assert "Booked 1 payouts" in said
    assert ("since its beginning" in said) is not is_dated
    assert Books(restored).balances() == books.balances()


def test_the_erasures_of_the_lost_time_are_repeated_with_no_person(
    start_service, payments, back_up, settings, run
):
    customers = start_service("customers")
    for subject in "gone", "back":
        customers.as_(subject).post("/customers", json=ADA, headers=key())
    erase(customers, payments, "back")
    customers.as_("back").post("/customers", json={"name": "Back", "email": "b@example.com"})
    backups = back_up(customers), back_up(payments)
    customers.as_("brief").post("/customers", json=ADA)
    for subject in "gone", "brief":
        erase(customers, payments, subject)

    restored = backups[0].restore(wiped=True)
    rigs = {"customers": restored, "payments": backups[1].restore(wiped=True, **settings)}
    assert "Repeated 2 erasures" in run(recover_all, **rigs)
    assert "Repeated 0 erasures" in run(recover_all, **rigs)
    resume(restored)

    query = "SELECT id, name, email, version FROM customers ORDER BY id"
    assert restored.sql(query) == customers.sql(query)
    newest = {each.key: each.type for each in restored.sent()}
    assert newest[id_of("gone")] == "mallbots.customer.erased.v1"
    assert "ada@" not in str([restored.sql("TABLE outbox"), restored.sql("TABLE idempotency_keys")])


def test_an_undated_loss_leaves_no_erasure_to_a_person(start_service, payments, back_up, run):
    customers = start_service("customers")
    customers.as_("gone").post("/customers", json=ADA)
    backup = back_up(customers)
    erase(customers, payments, "gone")
    restored = backup.restore_with_kafka()
    assert restored.service.guard.look() is None
    restored.service.database.run(hold.place_by_hand)
    payments.service.detector.kafka_log = Remembered([])

    said = run(recover_all, "customers", customers=restored, payments=payments)

    assert "Repeated 1 erasures" in said
    assert said.endswith("`mallbots resume customers`.")


def test_erasures_from_before_the_processor_kept_them_are_left_to_a_person(
    start_service, payments, back_up, run
):
    customers = start_service("customers")
    customers.as_("gone").post("/customers", json=ADA)
    restored = back_up(customers).restore(wiped=True)
    upgraded_at = datetime.now(UTC) + timedelta(seconds=1)
    payments.sql("UPDATE identities SET since = :at", at=upgraded_at)
    payments.service.detector.kafka_log = Remembered([])

    said = run(recover_all, "customers", customers=restored, payments=payments)

    assert said.endswith("`mallbots resume customers --done erasures`.")
    assert tasks_left(restored) == ["erasures"]
    restored.as_("ops", "admin").delete(f"/customers/{id_of('gone')}").raise_for_status()
    resume(restored, "erasures")
