"""Webhooks outlive a restore, and Kafka learns neither their addresses nor their secrets."""

from dataclasses import fields
from datetime import UTC, datetime

import pytest

from mallbots_notifications.for_stores.domain import Endpoint
from mallbots_notifications.for_stores.publishing import ENDPOINT_PUBLISHER
from services.notifications.tests.conftest import News
from services.notifications.tests.for_stores.conftest import ITEMS
from tests.support.restoring import beat, recover, resume, tasks_left
from tests.support.rig import key
from tests.support.taking_back import lost_fields

NOON = datetime(2026, 1, 31, 12, tzinfo=UTC)
PRIVATE = {"webhook_allow_private": True}


def ids_at(receiver, path):
    return [headers["webhook-id"] for headers, _ in receiver.requests[path]]


def test_the_endpoints_and_deliveries_of_the_lost_time_come_back(
    news, admin, register, receiver, back_up
):
    hooks = {path: register(path) for path in ("kept", "leaked", "removed")}
    backup = back_up(news.rig)
    hooks["new"] = register("new", store_id="grocer")
    change = f"/webhooks/{hooks['leaked']['id']}/change-secret"
    hooks["leaked"] = admin.post(change, json={"overlap_hours": 0}, headers=key()).json()
    admin.delete(f"/webhooks/{hooks.pop('removed')['id']}").raise_for_status()
    for status in "approved", "ready", "completed":
        news.order(status, items=ITEMS)
    news.refund("refund")
    news.rig.event("depot", "stock.moved", id="tea", store_id="grocer", on_hand=4, version=2)
    news.deliver()
    first_time = {path: ids_at(receiver, path) for path in hooks}
    receiver.requests.clear()

    restored = backup.restore(**PRIVATE)
    assert recover(restored).keys() == recover(restored).keys() == {"notifications"}
    resume(restored)
    News(restored).deliver()

    for path, hook in hooks.items():
        assert len(receiver.verified(path, hook["secret"])) == 5
        assert ids_at(receiver, path) == first_time[path]
    assert receiver.requests["removed"] == []


@pytest.mark.parametrize("earlier", ["old@example.com", None])
def test_a_store_is_not_told_again_to_prepare_an_order_of_the_lost_time(
    news, mailpit, back_up, earlier
):
    grocer = {"id": "grocer", "name": "Grocer", "owner_id": None}
    address = "shop@example.com"
    news.rig.event("stores", "store.created", version=1, email=earlier, **grocer)
    beat(news.rig)
    backup = back_up(news.rig)
    news.rig.event("stores", "store.described", version=2, email=address, **grocer)
    news.order("approved", items=ITEMS)
    news.deliver()
    assert len(mailpit.letters(address)) == 1
    beat(news.rig)

    restored = backup.restore(smtp_url=mailpit.smtp_url)
    recover(restored)
    resume(restored)
    News(restored).deliver()

    assert len(mailpit.letters(address)) == 1


def test_no_address_or_secret_is_in_any_message(news, admin, register):
    hook = register("token-in-the-path", shows_secret=True)
    changed = admin.post(f"/webhooks/{hook['id']}/change-secret", json={}, headers=key()).json()

    sent = str(news.rig.sql("SELECT * FROM outbox"))

    assert sent.count("mallbots.webhook.changed.v1") == 2
    for private in "token-in-the-path", hook["secret"][6:], changed["secret"][6:]:
        assert private not in sent


def test_every_field_of_an_endpoint_comes_back_but_those_of_its_calls(news, back_up):
    calls = {"tries": 1, "due_at": NOON, "owed_since": NOON, "last_error": "500"}
    calls |= {"paused_until": NOON}
    values = "hook", "https://a.invalid", "new", ("*",), "deli", NOON, True, True, "old", NOON, NOON
    state = Endpoint(*values, version=3, **calls)
    assert len(fields(state)) == len(values) + len(calls) + 1

    lost = lost_fields(news.rig, back_up(news.rig), ENDPOINT_PUBLISHER, state, **PRIVATE)

    # No endpoint has every field at once: a removed one keeps no address, secret or state.
    gone = {"url", "secret", "old_secret", "old_secret_ends_at", "disabled_at"}
    assert lost == calls.keys() | gone


@pytest.mark.parametrize("is_enabled_again", [False, True])
def test_an_endpoint_is_as_disabled_as_it_was(
    news, admin, register, receiver, back_up, is_enabled_again
):
    path, receiver.statuses["erp"] = f"/webhooks/{register('erp')['id']}", 410
    backup = back_up(news.rig)
    news.order("approved", items=ITEMS)
    news.deliver()
    admin.post(f"{path}/change-secret", json={"shows_secret": True}, headers=key())
    if is_enabled_again:
        admin.post(f"{path}/enable").raise_for_status()

    restored = backup.restore(**PRIVATE)
    recover(restored)

    back = restored.as_("ops", "admin").get(path).json()
    assert (back["disabled_at"] is None) == is_enabled_again
    query = "SELECT secret, old_secret, old_secret_ends_at, shows_secret, version FROM endpoints"
    assert restored.sql(query) == news.rig.sql(query)


def test_an_endpoint_whose_store_changed_hands_stays_removed(news, register, back_up):
    store = {"id": "grocer", "name": "Grocer", "email": None}
    backup = back_up(news.rig)
    news.rig.event("stores", "store.created", owner_id="seller", version=1, **store)
    register("till", store_id="grocer")
    news.rig.event("stores", "store.changed", owner_id="buyer", version=2, **store)

    restored = backup.restore(**PRIVATE)
    recover(restored)

    assert restored.sql("SELECT removed, secret FROM endpoints") == [
        {"removed": True, "secret": ""}
    ]


def test_a_backup_that_lacks_the_key_names_what_it_cannot_open(news, admin, register, back_up):
    removed = register("removed")["id"]
    backup = back_up(news.rig)
    new = register("new")["id"]
    admin.delete(f"/webhooks/{removed}")
    beat(news.rig)

    restored = backup.restore(**PRIVATE)
    # As the migration of a backup from before the upgrade does.
    restored.sql("UPDATE sealing_key SET key = sha256(key)")

    assert "register it again" in recover(restored)[f"webhook {new}"]
    assert restored.as_("ops", "admin").get("/webhooks").json()["items"] == []


def test_a_secret_whose_change_cannot_be_opened_keeps_the_hold(news, admin, register, back_up):
    hook = register("erp")["id"]
    backup = back_up(news.rig)
    admin.post(f"/webhooks/{hook}/change-secret", json={}, headers=key()).raise_for_status()
    beat(news.rig)
    restored = backup.restore(**PRIVATE)
    restored.sql("UPDATE sealing_key SET key = sha256(key)")

    assert "give it a new secret" in recover(restored)[f"webhook {hook}"]
    assert tasks_left(restored) == ["webhooks"]


def test_without_kafka_nothing_is_sent_until_a_person_has_looked(news, register, back_up):
    hook = register("erp")["id"]
    restored = back_up(news.rig).restore(wiped=True, **PRIVATE)

    assert f"webhook {hook}" in recover(restored)
    assert tasks_left(restored) == ["webhooks"]
    restored.as_("ops", "admin").delete(f"/webhooks/{hook}").raise_for_status()
    resume(restored, "webhooks")
