"""The events that a ledger hears, for two stores and the worked order of docs/books.md."""

import csv
from datetime import datetime

from mallbots_chassis.ids import id_of, new_id
from mallbots_ledger.domain.accounts import BankAccount
from mallbots_ledger.paying_out import Stores

LONG_AGO = "2020-01-01T00:00:00Z"


def item(product, store, price, picked, amount, tax_rate, unit="each"):
    named = {"line_id": product, "product_id": product, "store_id": store, "name": product.title()}
    terms = {"unit": unit, "tax_rate": tax_rate}
    return named | {"unit_price": price, "picked": picked, "picked_amount": amount, "terms": terms}


WORKED = [
    item("wine", "a", 255, 3, 765, 2000),
    item("bread", "a", 199, 1, 199, 0),
    item("cheese", "b", 2490, 540, 1345, 500, "kg"),
]
# The ledger's settings, for a mall that can issue commission invoices.
MALL = {"mall_legal_name": "Hall Ltd", "mall_address": "1 Market Street"}
MALL |= {"mall_tax_number": "GB9", "mall_tax_rate": 2000}
ONE_WINE = {"line_id": "wine", "product_id": "wine", "quantity": 1, "amount": 255}


class Books:
    def __init__(self, rig):
        self.rig, self.admin = rig, rig.as_("ops", "admin")
        # Each store as the stores service has it, which may be ahead of its events.
        self.stores = {}

    def answer_for_stores(self):
        """Asking the real one is in the pacts and the journeys."""
        peer = self.rig.service.state.wiring[Stores]
        peer.payout_account_of = lambda id_, *_: self.stores[id_].get("payout_account")
        peer.bank_account_of = lambda id_, _: self.bank_account_of(id_)
        peer.version_of = lambda id_: self.stores[id_]["version"]

    def bank_account_of(self, store):
        details = self.stores[store].get("bank_account")
        return details and BankAccount(**details)

    @property
    def now(self):
        return self.rig.service.database.clock().isoformat()

    @property
    def today(self):
        """In UTC."""
        return self.now[:10]

    def set_clock(self, moment):
        self.rig.ahead += datetime.fromisoformat(moment) - self.rig.service.database.clock()

    def go_to(self, moment):
        """Set the ledger's clock, and fire the timers that are then due."""
        self.set_clock(moment)
        self.rig.pass_time()

    def read(self, path, **query):
        return self.admin.get(path, params=query).raise_for_status().json()

    def rows(self, path, **query):
        """Of a CSV file."""
        file = self.admin.get(path, params=query).raise_for_status()
        return list(csv.DictReader(file.content.decode("utf-8-sig").splitlines()))

    def open(self, store, rate, since=LONG_AGO, version=1, **details):
        usual = {"name": store.upper(), "owner_id": id_of("me"), "version": version}
        rates = [{"since": since, "rate": rate}]
        self.stores[store] = usual | {"commissions": rates} | details
        self.rig.event("stores", "store.created", id=store, **self.stores[store])

    def complete(self, order, items=WORKED, **details):
        usual = {"code": "K7M2QX", "customer_id": id_of("buyer"), "currency": "USD"}
        usual |= {"items": items, "created_at": self.now}
        self.rig.event("ordering", "order.completed", id=order, **usual | details)

    def pay(self, order, amount=2309, waived=0, *, old=False):
        when = {} if old else {"paid_at": self.now}
        self.rig.event("payments", "invoice.paid", id=order, amount=amount, waived=waived, **when)

    def sell(self, order=None, items=WORKED, **how):
        order = order or new_id()
        self.complete(order, items)
        self.pay(order, sum(each["picked_amount"] for each in items), **how)
        return order

    def refund(self, order, amount, turn, status="succeeded", **more):
        data = {"id": f"{order}-{turn}", "order_id": order, "amount": amount, "status": status}
        data |= {"created_at": self.now, "version": 2, "succeeded_as": turn}
        self.rig.event("payments", f"refund.{status}", **data | more)

    def dispute(self, order, version, **sums):
        data = {"id": f"disputes-{order}", "order_id": order, "open": 0, "lost": 0} | sums
        self.rig.event("payments", "disputes.changed", version=version, **data)

    def move(self, kind, amount, fee=0, **more):
        """One of the processor's balance transactions. Returns it, to be sent again."""
        data = {"id": f"txn_{new_id()}", "version": 1, "kind": kind, "amount": amount, "fee": fee}
        data |= {"created_at": self.now, "available_at": self.now}
        data |= dict.fromkeys(("payment_id", "order_id", "payout_id", "store_id")) | more
        self.rig.event("payments", "balance-transaction.read", **data)
        return data

    def sell_settled(self):
        """A sale whose money is available at once."""
        order = self.sell()
        self.move("charge", 2309, order_id=order)
        return order

    def hold_up(self, payout, waits_for, version=2):
        self.rig.event(
            "payments", "transfer.pending", id=payout, version=version, waits_for=waits_for
        )

    def read_balance(self, available, pending=0, version=1):
        data = {"available": available, "pending": pending, "read_at": self.now}
        self.rig.event("payments", "balance.read", id="balance", version=version, **data)

    def transfer(self, store):
        """A payout that the processor has made. Returns its id."""
        payout = self.pay_out(store).raise_for_status().json()["id"]
        self.rig.command("confirm-payout", payout_id=payout, transfer_id=f"tr_{payout}")
        return payout

    def account(self, store):
        return self.admin.get(f"/ledger/stores/{store}").raise_for_status().json()

    def balances(self):
        return [self.account(store)["balance"] for store in "ab"]

    def receipts(self, **filters):
        return self.admin.get("/ledger/receipts", params=filters).raise_for_status().json()["items"]

    def pay_out(self, store):
        return self.admin.post("/ledger/payouts", json={"store_id": store})

    def totals(self):
        rows = self.rig.sql("SELECT account, sum(amount) AS total FROM postings GROUP BY account")
        return {row["account"]: int(row["total"]) for row in rows if row["total"]}
