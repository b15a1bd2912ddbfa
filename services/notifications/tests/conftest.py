import subprocess
from datetime import UTC, datetime

import pytest

from mallbots_chassis.ids import id_of
from mallbots_chassis.local.ports import any_free, is_free
from mallbots_cli.stack import mail, tools
from services.notifications.tests.relay import relaying
from tests.contracts.market import RECEIPT
from tests.support.waiting import eventually

VERSIONS = {"completed": 4, "approved": 2, "rejected": 2, "ready": 3, "cancelled": 4}
TEA = {"product_id": "tea", "store_id": "grocer", "name": "Thé vert", "unit_price": 300}


class Mailpit:
    def __init__(self, folder):
        self._ports = any_free(), any_free()
        page, smtp = (f"127.0.0.1:{port}" for port in self._ports)
        self._program = mail.program(tools.install_programs(), folder / "mail", page, smtp)
        self._page, self.smtp_url = f"http://{page}", f"smtp://{smtp}"
        self._process = None

    def start(self, *options):
        self._process = subprocess.Popen(
            [*self._program.command, *options], cwd=self._program.folder
        )
        eventually(lambda: not any(map(is_free, self._ports)))

    def stop(self):
        self._process.kill()
        self._process.wait()

    def letters(self, address="me@example.com"):
        return mail.letters_to(address, self._page)

    def subjects(self):
        return [letter["Subject"].removeprefix("Your order K7M2QX ") for letter in self.letters()]


class News:
    """What the other services say about one customer's order."""

    def __init__(self, rig):
        self.rig = rig

    def customer(self, **changes):
        usual = {"name": "Me", "email": "me@example.com", "phone": None, "version": 1}
        self.rig.event("customers", "customer.changed", id=id_of("me"), **usual | changes)

    def order(self, status, **changes):
        picked = 1 if status == "ready" else None
        usual = {
            "id": "order",
            "code": "K7M2QX",
            "customer_id": id_of("me"),
            "status": status,
            "reason": None,
            "reason_detail": None,
            "items": [TEA | {"quantity": 3, "picked": picked}],
            "total": 900,
            "picked_total": picked and 300,
            "currency": "USD",
            "created_at": datetime.now(UTC).isoformat(),
            "version": VERSIONS[status],
        }
        self.rig.event("ordering", f"order.{status}", **usual | changes)

    def refund(self, id_, **changes):
        made = {"amount": 150, "created_at": datetime.now(UTC).isoformat()}
        self.rig.event(
            "payments",
            "refund.succeeded",
            id=id_,
            order_id="order",
            customer_id=id_of("me"),
            **made | changes,
        )

    def receipt(self, store, issued_with=1, *, is_plain=False, **changes):
        """A plain one has no tax and no legal details."""
        seller = RECEIPT["seller"] | {"name": store}
        usual = RECEIPT | {
            "id": f"{store}-{changes.get('refund_id')}-{changes.get('kind')}",
            "order_id": "order",
            "customer_id": id_of("me"),
            "seller": dict.fromkeys(seller) | {"name": store} if is_plain else seller,
            "taxes": [{"rate": 0, "gross": 800, "tax": 0}] if is_plain else RECEIPT["taxes"],
            "issued_at": datetime.now(UTC).isoformat(),
            "issued_with": issued_with,
        }
        self.rig.event("ledger", "receipt.issued", **usual | changes)

    def deliver(self, **after):
        """Returns each notification's kind and status."""
        self.rig.pass_time(**after)
        for _ in range(3):
            self.rig.pass_time()
        found = self.rig.as_("me").get("/notifications?order_id=order").json()["items"]
        return [(each["kind"], each["status"]) for each in found]


@pytest.fixture
def mailpit(tmp_path):
    mailpit = Mailpit(tmp_path)
    mailpit.start()
    yield mailpit
    mailpit.stop()


@pytest.fixture
def relay():
    with relaying() as relay:
        yield relay


@pytest.fixture
def news_with(start_service, mailpit):
    usual = {"smtp_url": mailpit.smtp_url}
    return lambda **settings: News(start_service("notifications", **usual | settings))


@pytest.fixture
def news(news_with):
    news = news_with()
    news.customer()
    return news
