"""An audit of what has changed asks the processor little, and learns what a whole one does."""

import pytest
import stripe

from cards.tests.conftest import (  # noqa: F401
    KEY,
    clock,
    connect,
    create,
    intents,
    is_set_up,
    listener,
    refunds,
    server,
    url,
)
from mallbots_cli.operator.audit import card_processor
from mallbots_mall.marks import Marks

# ruff: noqa: F811


@pytest.fixture
def paid(intents, refunds, create, clock):
    """Twelve intents, oldest first. The last refund is of the oldest."""
    ids = []
    for number in range(12):
        ids.append(intents.capture(intents.confirm(create().id).id).id)
        refunds.create({"payment_intent": ids[-1], "amount": number + 1})
        clock.advance(minutes=1)
    refunds.create({"payment_intent": ids[0], "amount": 100})
    return ids


@pytest.fixture
def read(url, monkeypatch):
    """Gives what the processor keeps of each intent, and how many calls that took."""
    monkeypatch.setattr(card_processor, "_PAGE", 4)
    request, calls = stripe.RequestsClient.request, []
    monkeypatch.setattr(
        stripe.RequestsClient, "request", lambda *a, **k: calls.append(a) or request(*a, **k)
    )

    def read(only=None):
        calls.clear()
        holds = card_processor.CardProcessor(url, KEY).each_hold(Marks([]), str, bool, only)
        return {hold.intent_id: hold.kept for hold in holds}, len(calls)

    return read


def test_new_intents_take_no_more_calls_than_the_whole_audit_makes(paid, read):
    whole, calls = read()

    assert list(whole.values()) == [*range(988, 999), 899]
    assert read(paid) == (whole, calls)


def test_an_old_intent_is_asked_for_without_listing_all_since(paid, read):
    kept, calls = read([paid[0], paid[-1], "pi_unknown"])

    assert kept == {paid[0]: 899, paid[-1]: 988}
    # Two pages with their refunds and disputes, three calls for the old, one for the unknown.
    assert calls == 8


def test_nothing_is_asked_if_nothing_has_changed(read):
    assert read([]) == ({}, 0)
