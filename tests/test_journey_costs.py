"""What one order costs, from its basket to its receipt. A change that adds to it must say so here.

Each message is delivered alone, as in a quiet mall. Under load, many share these statements.
"""

from collections import Counter
from contextlib import ExitStack
from unittest import mock

import psycopg
import pytest
from psycopg.rows import dict_row

from mallbots_chassis.testing.system import envelope_of
from mallbots_cli import topology
from tests.support.rig import key

# Round trips to Postgres, the statements in them other than BEGIN and COMMIT, and messages sent.
COSTS = {
    "baskets": (16, 19, 1),
    "payments": (32, 34, 5),
    "ordering": (13, 17, 5),
    "cosec": (18, 18, 5),
    "customers": (4, 4, 1),
    "depot": (27, 23, 5),
    "ledger": (8, 8, 2),
    "notifications": (62, 60, 0),
    "search": (20, 20, 0),
    "stores": (0, 0, 0),
}
ADMIN, ANN, STAFF = ("root", "admin"), ("ann",), ("sam", "staff")


class Mall:
    def __init__(self, rigs, closing):
        self.rigs = rigs
        self.sent = Counter()
        self._carried_up_to = dict.fromkeys(rigs, 0)
        # The test's own queries have connections of their own, which are not watched.
        self._own = {name: closing.enter_context(_connect(rig)) for name, rig in rigs.items()}

    def call(self, service, who, method, path, **body):
        """Returns the answer once all that follows from it has been done."""
        answer = self.rigs[service].as_(*who).request(method, path, json=body, headers=key())
        assert answer.is_success, answer.text
        while sum(self._carry_from(name) for name in self.rigs):
            pass
        self._send_mail()
        return answer.json()

    def _carry_from(self, sender):
        query = "SELECT * FROM outbox WHERE position > %s ORDER BY position"
        rows = self._own[sender].execute(query, [self._carried_up_to[sender]]).fetchall()
        for row in rows:
            self._carried_up_to[sender] = row["position"]
            self.sent[sender] += 1
            for rig in self.rigs.values():
                if row["topic"] in rig.service.inbox.handlers.topics:
                    rig.receive(envelope_of(row))
        return len(rows)

    def _send_mail(self):
        [calls] = [x for x in self.rigs["notifications"].service.timers if "threads" in x.name]
        # Not its `step`, which would ask again or not, as the sending thread is slower or quicker.
        runner = calls.step.__self__
        with mock.patch.object(runner, "_submit", runner._calls.make):
            while (
                self._own["notifications"]
                .execute("SELECT FROM threads WHERE due_at <= now()")
                .rowcount
            ):
                runner.step()


def _connect(rig):
    url = rig.service.database.engine.url.set(drivername="postgresql")
    return psycopg.connect(url.render_as_string(False), autocommit=True, row_factory=dict_row)


@pytest.fixture
def mall(start_service, cards_settings):
    with ExitStack() as closing:
        yield Mall({x: start_service(x, **cards_settings) for x in topology.WITH_DATABASE}, closing)


def stock_a_store(mall, name):
    store = mall.call("stores", ADMIN, "POST", "/stores", name=name, location="Level 1")["id"]
    product = {"sku": "tea", "name": "Tea", "price": 500, "tax_rate": 2000, "stock": 10}
    return mall.call("stores", ADMIN, "POST", f"/stores/{store}/products", **product)["id"]


def make_the_journey(mall, products):
    basket = "/baskets/" + mall.call("baskets", ANN, "POST", "/baskets")["id"]
    for product in products:
        total = mall.call("baskets", ANN, "PUT", f"{basket}/items/{product}", quantity=1)["total"]
    card = {"amount": total, "payment_method": "pm_card_visa"}
    hold = mall.call("payments", ANN, "POST", "/payments", **card)["id"]
    order = mall.call("baskets", ANN, "POST", f"{basket}/checkout", payment_id=hold)["order_id"]
    for action in "assign", "complete":
        mall.call("depot", STAFF, "POST", f"/shopping-lists/{order}/{action}", bot_id="bot")
    return mall.call("payments", STAFF, "POST", f"/invoices/{order}/pay")


def test_a_journey_costs_these_trips_statements_and_messages(mall, watch_sql):
    products = [stock_a_store(mall, name) for name in ("Grocer", "Baker")]
    mall.call("customers", ANN, "POST", "/customers", name="Ann", email="ann@example.com")

    with mock.patch("mallbots_notifications.sending.mailer.Mailer.send") as send:
        # The first also opens connections, and reads what a service reads once.
        make_the_journey(mall, products)
        traffic = {name: watch_sql(rig) for name, rig in mall.rigs.items()}
        mall.sent.clear()
        send.reset_mock()
        invoice = make_the_journey(mall, products)

    assert (invoice["status"], send.call_count) == ("paid", 3)
    costs = {
        name: (len(x.trips), len(x.statements), mall.sent[name]) for name, x in traffic.items()
    }
    assert costs == COSTS
