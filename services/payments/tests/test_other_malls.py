"""Two malls share one account at the processor, and neither takes the other's money for its own."""

from datetime import UTC, datetime
from functools import partial

import pytest
from alembic import command

from mallbots_chassis.restore.hold import LONG_AGO, place_by_hand
from mallbots_chassis.schema import alembic_config
from mallbots_chassis.settings import DatabaseSettings
from mallbots_cli.operator.audit.card_processor import CardProcessor
from mallbots_mall.marks import Marks
from mallbots_payments.identity import read_identities
from services.payments.tests.conftest import Customer
from services.payments.tests.test_recovery import invoice
from services.payments.tests.test_transfers import ask, settle
from tests.support.restoring import recover, resume

ANOTHER_ID = "UPDATE identities SET id = gen_random_uuid()"
JUST_UPGRADED = "UPDATE identities SET since = now(), follows_unmarked = true"


@pytest.fixture
def settings(cards_settings):
    return cards_settings | {"stripe_background_rate": 1000}


@pytest.fixture
def other(start_service, settings):
    rig = start_service("payments", **settings)
    rig.sql(ANOTHER_ID)  # The tests' databases are copies of one.
    return rig


def sell(rig, order):
    hold = invoice(rig, Customer(rig, "customer"), order)
    rig.as_("staff", "staff").post(f"/invoices/{order}/pay").raise_for_status()
    return hold


def unmark(cards, *holds):
    """As a release before 0.3.0 made them."""
    for hold in holds:
        cards.by_hand("", hold, **{"metadata[mall_id]": ""})


def holds_of(rig):
    return {row["id"] for row in rig.sql("SELECT id FROM payments")}


@pytest.mark.parametrize("wiped", [False, True])
@pytest.mark.parametrize("is_marked", [False, True])
def test_a_recovery_leaves_the_other_malls_payments_alone(
    payments, customer, other, cards, back_up, settings, wiped, is_marked
):
    backup = back_up(payments)
    ours = {sell(payments, "ours"), customer.hold()}
    sold, held = sell(other, "theirs"), Customer(other, "customer").hold()
    if not is_marked:
        unmark(cards, sold, held)
    # A customer names it, which must not make it ours.
    assert customer.confirm(held, "refused") == "payment_refused"
    customer.confirm(held, "free", total=0)

    restored = backup.restore(wiped=wiped, **settings)
    left = recover(restored)
    resume(restored)
    restored.pass_time(days=4)

    assert holds_of(restored) == ours
    assert sold not in str(left)
    assert (cards.statuses(held), cards.refunded()) == (["requires_capture"], [])


@pytest.mark.parametrize("wiped", [False, True])
def test_an_earlier_releases_payments_come_back(
    payments, customer, cards, back_up, settings, wiped
):
    backup = back_up(payments)
    unmark(cards, *(ours := {sell(payments, "ours"), customer.hold()}))

    restored = backup.restore(wiped=wiped, **settings)
    restored.sql(JUST_UPGRADED)
    recover(restored)

    assert holds_of(restored) == ours


@pytest.mark.parametrize("wiped", [False, True])
def test_in_a_shared_account_an_unmarked_charge_is_named_unless_kafka_shows_it_to_be_ours(
    payments, other, cards, back_up, settings, wiped
):
    backup = back_up(payments)
    unmark(cards, ours := sell(payments, "ours"), sell(other, "before their upgrade"))
    sell(other, "after it")

    restored = backup.restore(wiped=wiped, **settings)
    restored.sql(JUST_UPGRADED)
    left = recover(restored)

    assert holds_of(restored) == (set() if wiped else {ours})
    assert sum(subject.startswith("intent ") for subject in left) == (2 if wiped else 1)


def test_an_undated_loss_adopts_no_unmarked_charge(payments, other, cards, back_up, settings):
    unmark(cards, sell(other, "of an earlier mall"))
    restored = back_up(payments).restore(wiped=True, **settings)
    restored.sql(JUST_UPGRADED)
    restored.service.database.run(partial(place_by_hand, since=LONG_AGO))

    left = recover(restored)

    assert holds_of(restored) == set()
    assert sum(subject.startswith("intent ") for subject in left) == 1


def test_a_database_that_lacks_the_malls_id_learns_it_from_its_orders(
    payments, customer, other, cards, back_up, settings
):
    [before] = payments.sql("SELECT id FROM identities")
    backup = back_up(payments)
    ours = {sell(payments, "ours"), customer.hold()}
    sell(other, "theirs")

    restored = backup.restore(**settings)
    restored.sql(f"{ANOTHER_ID}, since = now()")
    recover(restored)

    assert holds_of(restored) == ours
    assert before in restored.sql("SELECT id FROM identities")


def test_each_backup_from_before_the_upgrade_gets_the_same_id_and_no_other_mall_does(databases):
    def id_after_migrating(*payment_ids):
        settings = DatabaseSettings(database_url=databases.empty())
        with alembic_config("mallbots_payments", settings) as config:
            command.upgrade(config, "payments_0007")
            run = config.attributes["connection"].exec_driver_sql
            run("DROP TABLE payments")
            run("CREATE TABLE payments AS SELECT unnest(%s::text[]) id", (list(payment_ids),))
            command.upgrade(config, "heads")
            return run("SELECT id FROM identities").scalar_one()

    assert id_after_migrating("1") == id_after_migrating("1", "2") != id_after_migrating("3")
    assert id_after_migrating() != id_after_migrating()


def test_the_sweep_and_the_webhooks_pass_over_the_other_malls_events(
    payments, other, cards, sweep, webhook
):
    sell(other, "theirs")
    cards.refund_by_hand(100)

    sweep()
    for event in cards.events():
        assert webhook(event["type"], {}, whole=event).status_code == 204

    assert payments.sql("TABLE payments") == payments.sql("TABLE discrepancies") == []


def test_the_audit_and_a_recovery_see_only_this_malls_transfers_and_erasures(
    payments, admin, other, cards, cards_settings
):
    ours, _ = sell(payments, "ours"), sell(other, "theirs")
    unmark(cards, sell(other, "unmarked"))
    for rig, name in (payments, "ours"), (other, "theirs"):
        ask(rig, payout_id=name, store_id=name, amount=100)
        rig.event("customers", "customer.erased", id=name, name=None, version=2)
        settle(rig)

    audit = CardProcessor(cards_settings["stripe_url"], cards_settings["stripe_key"])
    marks, nothing = Marks(payments.service.database.run(read_identities)), {}.get
    assert [each.payment_id for each in audit.each_hold(marks, nothing, nothing)] == [ours]
    assert [each.payout_id for each in audit.transfers(marks, nothing)] == ["ours"]
    since = {"since": datetime.now(UTC).isoformat()}
    for kind, id_ in ("transfers", "payout_id"), ("erasures", "customer_id"):
        items = admin.get(f"/payments/remembered/{kind}", params=since).json()["items"]
        assert [each[id_] for each in items] == ["ours"]


def test_a_database_that_can_learn_no_id_leaves_the_transfers_to_the_ledger_and_names_the_rest(
    payments, cards, back_up, settings
):
    [before] = payments.sql("SELECT id FROM identities")
    backup, since = back_up(payments), {"since": datetime.now(UTC).isoformat()}
    sell(payments, "ours")
    ask(payments, amount=100)
    settle(payments)

    restored = backup.restore(wiped=True, **settings)
    restored.sql(f"{ANOTHER_ID}, since = now()")

    assert f"mall_id {before['id']}" in recover(restored)
    listed = restored.as_("ops", "admin").get("/payments/remembered/transfers", params=since)
    assert [each["is_marked"] for each in listed.json()["items"]] == [False]


def test_the_audit_counts_an_earlier_releases_charge_until_another_mall_shows(
    payments, other, cards, cards_settings
):
    def audited():
        audit = CardProcessor(cards_settings["stripe_url"], cards_settings["stripe_key"])
        marks, nothing = Marks(payments.service.database.run(read_identities)), {}.get
        return [each.payment_id for each in audit.each_hold(marks, nothing, nothing)]

    unmark(cards, old := sell(payments, "old"))
    payments.sql(JUST_UPGRADED)
    assert audited() == [old]

    sell(other, "theirs")
    assert audited() == []
