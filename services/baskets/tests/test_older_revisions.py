"""Baskets that earlier releases have stored. The files in stored/ are what those wrote."""

import json
from pathlib import Path

import pytest

from mallbots_baskets.stored import EVENTS
from mallbots_mall.lines import PricedLine

SAMPLES = Path(__file__).parent / "stored/basket"


def checkout(revision):
    [stored] = [each for each in EVENTS if each.name == "checked-out"]
    return stored.read(json.loads((SAMPLES / f"checked-out.{revision}.json").read_text()), revision)


@pytest.mark.parametrize(("revision", "releases_its_hold"), [(1, False), (2, True)])
def test_a_checkout_of_whole_pieces_opens_with_its_amounts(revision, releases_its_hold):
    opened = checkout(revision)

    assert opened.items == (PricedLine("tea", "tea", "grocer", "Tea", 300, 2, 600),)
    assert (opened.release_on_rejection, opened.slot_id) == (releases_its_hold, None)


def test_a_weighed_checkout_opens_with_its_terms_and_its_slot():
    opened = checkout(3)

    assert (opened.items[0].max_amount, opened.items[0].terms.note) == (1370, "Ripe")
    assert (opened.slot_id, opened.product_versions) == ("20260131T0900Z-30", {})
