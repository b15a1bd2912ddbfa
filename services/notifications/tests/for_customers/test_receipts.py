import pytest

from tests.contracts.market import RECEIPT

PLAIN = {"name": "Grocer", "legal_name": None, "address": None, "tax_number": None}


@pytest.mark.parametrize(
    ("change", "notices"),
    [
        ({}, 1),
        ({"seller": PLAIN}, 1),
        ({"seller": PLAIN, "taxes": [{"rate": 0, "gross": 800, "tax": 0}]}, 0),
        ({"is_old": True}, 0),
        ({"issued_at": "2020-01-01T00:00:00Z"}, 0),
    ],
    ids=str,
)
def test_a_new_receipt_with_tax_or_legal_details_is_mailed_once(start_service, change, notices):
    rig = start_service("notifications")
    receipt = RECEIPT | {"issued_at": rig.service.database.clock().isoformat()} | change
    for _ in range(2):
        rig.event("ledger", "receipt.issued", **receipt)

    listed = rig.as_("ops", "admin").get("/notifications").json()["items"]
    assert [(each["kind"], each["channel"]) for each in listed] == [("receipt", "email")] * notices
