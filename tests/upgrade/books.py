"""What must hold of the whole mall once its orders have ended."""

import json

import httpx

from tests.support.mall import answer
from tests.support.waiting import eventually
from tests.upgrade.api import PATIENCE
from tests.upgrade.releases import TODAY


def audit(mall):
    home = {"MALLBOTS_HOME": str(mall.stack.home)}
    return json.loads(TODAY.mallbots("audit", "--json", environment=home))


def must_be_in_order(mall, purchases):
    mall.api.until_caught_up(mall.stack.databases)
    for service in mall.stack.databases:
        eventually(lambda service=service: _must_have_no_letters(mall, service, "parked"))
        _must_have_no_letters(mall, service, "dead")
    eventually(lambda: _must_pass_the_audit(mall), PATIENCE)
    with httpx.Client(base_url=mall.stack.mail_url, trust_env=False) as mailbox:
        for purchase in purchases:
            _must_have_got_each_email_once(mall, mailbox, purchase)


def _must_have_no_letters(mall, service, status):
    letters = mall.api.letters(service, status)
    causes = {(letter["headers"].get("ce_type"), letter["error"]) for letter in letters}
    assert not letters, f"{service} has {len(letters)} {status} messages: {causes}"
    return True


def _must_pass_the_audit(mall):
    report = audit(mall)
    assert report["breaches"] == [], report
    assert report["orders"].keys() == {"completed", "rejected", "cancelled"}, report
    assert not any(report["waiting"].values()), report
    return True


def _must_have_got_each_email_once(mall, mailbox, purchase):
    orders = mall.api.read(f"/search/orders?customer_id={purchase.customer}")["items"]
    noted = [
        notification
        for order in orders
        for notification in mall.api.read(f"/notifications?order_id={order['id']}")["items"]
    ]
    assert noted, purchase.order
    assert {notification["status"] for notification in noted} <= {"sent", "skipped"}, noted
    found = answer(mailbox.get("/api/v1/search", params={"query": f"to:{purchase.email}"}))
    subjects = [letter["Subject"] for letter in found["messages"]]
    assert len(subjects) == sum(each["status"] == "sent" for each in noted), (subjects, noted)
