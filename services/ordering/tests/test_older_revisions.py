"""Orders that earlier releases have stored. The files in stored/ are what those wrote."""

from pathlib import Path

import pytest

SAMPLES = Path(__file__).parent / "stored/order"


def store(ordering, *samples):
    ordering.sql("INSERT INTO order_streams (id) VALUES ('order-1')")
    for version, sample in enumerate(samples, start=1):
        type_, revision = sample.split(".")
        ordering.sql(
            "INSERT INTO order_events VALUES ('order-1', :version, :type, :revision, :data, now())",
            version=version,
            type=type_,
            revision=int(revision),
            data=(SAMPLES / f"{sample}.json").read_text(),
        )
    return ordering.as_("admin", "admin").get("/orders/order-1").json()


@pytest.mark.parametrize(
    ("created", "releases_its_hold"), [("created.1", False), ("created.2", True)]
)
def test_an_order_of_whole_pieces_opens_with_its_amounts(ordering, created, releases_its_hold):
    order = store(ordering, created, "approved.1", "ready.1", "completed.1")

    [item] = order["items"]
    assert (item["line_id"], item["amount"], item["picked_amount"]) == ("tea", 600, 300)
    assert (item["unit"], item["tax_rate"], item["substitutes"]) == ("each", 0, False)
    assert (order["status"], order["release_on_rejection"]) == ("completed", releases_its_hold)


def test_a_weighed_order_opens_with_its_terms_its_slot_and_its_substitute(ordering):
    order = store(ordering, "created.3", "approved.1", "ready.2", "completed.2")

    [item] = order["items"]
    assert (item["note"], item["taken_off"], item["substitute"]["amount"]) == ("Ripe", 100, 100)
    assert (order["hold_amount"], order["picked_total"]) == (1370, 747 + 100)
    assert (order["slot"]["id"], order["shelf"]) == ("20260131T0900Z-30", "B2")
