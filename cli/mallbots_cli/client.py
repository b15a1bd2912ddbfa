"""A client of the public API."""

from collections.abc import Mapping
from datetime import datetime
from typing import Any
from urllib.parse import quote
from uuid import uuid4

from mallbots_cli.answers import (
    Accepted,
    Account,
    Basket,
    Claimed,
    Counted,
    Created,
    DeadLetter,
    Discrepancy,
    Finding,
    Imported,
    Invoice,
    Notification,
    Order,
    OwedCall,
    Page,
    Payment,
    Product,
    Quote,
    Replayed,
    Saga,
    Schedule,
    ServiceStatus,
    ShoppingList,
    Slot,
    Standing,
    Stock,
    Store,
    WaitingBag,
)
from mallbots_cli.calling import PATIENCE as PATIENCE
from mallbots_cli.calling import ApiError as ApiError
from mallbots_cli.calling import Caller, read_as, segment
from mallbots_cli.calling import Unavailable as Unavailable
from mallbots_cli.calling import wait_for as wait_for

_IMPORT_TIMEOUT = 300


class Client(Caller):
    """Safe to share between threads. A `key` makes a call repeatable across runs."""

    def register_customer(
        self, name: str, email: str, *, subject: str | None = None, key: str | None = None
    ) -> Created:
        body = {"name": name, "email": email, "subject": subject}
        return read_as(Created, self._send("POST", "/customers", body, key))

    def stores(self) -> list[Store]:
        return list(self._every(Page[Store], "/stores", {}))

    def create_store(
        self,
        name: str,
        location: str,
        *,
        owner: str | None = None,
        key: str | None = None,
        **terms: object,
    ) -> Created:
        body = {"name": name, "location": location, "owner": owner} | terms
        return read_as(Created, self._send("POST", "/stores", body, key))

    def account(self, store_id: str) -> Account:
        return read_as(Account, self._send("GET", f"/ledger/stores/{segment(store_id)}"))

    def close_store(self, store_id: str) -> None:
        self._send("PATCH", f"/stores/{segment(store_id)}", {"participating": False})

    def add_product(
        self,
        store_id: str,
        sku: str,
        name: str,
        price: int,
        *,
        key: str | None = None,
        **terms: object,
    ) -> Product:
        body = {"sku": sku, "name": name, "price": price} | terms
        return read_as(Product, self._send("POST", f"/stores/{store_id}/products", body, key))

    def import_products(
        self, store_id: str, file: bytes, encoding: str, *, dry_run: bool = False
    ) -> Imported:
        request = self._http.build_request(
            "POST",
            f"/stores/{segment(store_id)}/products/import",
            params={"dry_run": dry_run},
            content=file,
            headers={
                "Content-Type": f"text/csv; charset={quote(encoding, safe='')}",
                "Idempotency-Key": str(uuid4()),
            },
            timeout=_IMPORT_TIMEOUT,
        )
        return read_as(Imported, self._insist(request))

    def set_stock(self, product_id: str, on_hand: int) -> Stock:
        return read_as(Stock, self._send("PUT", f"/stock/{product_id}", {"on_hand": on_hand}))

    def count(
        self,
        store_id: str,
        by_sku: Mapping[str, int],
        *,
        as_of: datetime | None = None,
        **options: object,
    ) -> Counted:
        counts = [{"sku": sku, "quantity": quantity} for sku, quantity in by_sku.items()]
        body = {"store_id": store_id, "counts": counts} | options
        if as_of:
            body["as_of"] = as_of.isoformat()
        return read_as(Counted, self._send("POST", "/stock/counts", body))

    def stock(self, product_id: str) -> Stock | None:
        return self._find(Stock, f"/stock/{product_id}")

    def start_basket(self) -> Basket:
        return read_as(Basket, self._send("POST", "/baskets"))

    def put_in_basket(
        self, basket_id: str, product_id: str, quantity: int, **wishes: object
    ) -> Basket:
        path = f"/baskets/{basket_id}/items/{product_id}"
        return read_as(Basket, self._send("PUT", path, {"quantity": quantity} | wishes))

    def check_out(self, basket: Basket, payment_id: str, slot_id: str | None = None) -> str:
        """Returns the id of the order, which exists a moment later."""
        body = {"payment_id": payment_id, "expected_total": basket.total, "slot_id": slot_id}
        return read_as(
            Accepted, self._send("POST", f"/baskets/{basket.id}/checkout", body)
        ).order_id

    def hold(
        self, amount: int, card: str, *, customer_id: str | None = None, key: str | None = None
    ) -> Payment:
        body = {"amount": amount, "payment_method": card, "customer_id": customer_id}
        response = self._settle("/payments", body, key)
        payment = read_as(Payment, response)
        # A repeat gets the first answer, and the hold may have moved on since then.
        return self.payment(payment.id) if "Idempotent-Replayed" in response.headers else payment

    def payment(self, payment_id: str) -> Payment:
        return read_as(Payment, self._send("GET", f"/payments/{payment_id}"))

    def release(self, payment_id: str) -> Payment:
        return read_as(Payment, self._send("POST", f"/payments/{payment_id}/release"))

    def quote(self, quantities: Mapping[str, int]) -> Quote:
        return read_as(Quote, self._send("POST", "/orders/quote", {"items": _lines(quantities)}))

    def place_order(
        self,
        payment_id: str | None,
        quantities: Mapping[str, int],
        expected_total: int,
        *,
        customer_id: str | None = None,
        key: str | None = None,
    ) -> Order:
        body = {
            "payment_id": payment_id,
            "items": _lines(quantities),
            "expected_total": expected_total,
            "customer_id": customer_id,
        }
        return read_as(Order, self._send("POST", "/orders", body, key))

    def order(self, order_id: str) -> Order:
        return read_as(Order, self._send("GET", f"/orders/{order_id}"))

    def order_if_any(self, order_id: str) -> Order | None:
        return self._find(Order, f"/orders/{order_id}")

    def cancel_order(self, order_id: str) -> Order:
        return read_as(Order, self._send("POST", f"/orders/{order_id}/cancel"))

    def shopping_list(self, order_id: str) -> ShoppingList | None:
        return self._find(ShoppingList, f"/shopping-lists/{order_id}")

    def claim(self, bot_id: str) -> Claimed | None:
        response = self._send("POST", "/shopping-lists/claim", {"bot_id": bot_id})
        return read_as(Claimed, response) if response.content else None

    def assign(self, order_id: str, bot_id: str) -> ShoppingList:
        path = f"/shopping-lists/{order_id}/assign"
        return read_as(ShoppingList, self._send("POST", path, {"bot_id": bot_id}))

    def mark(
        self, order_id: str, bot_id: str, line_id: str, picked: int, **substitute: object
    ) -> None:
        body = {"bot_id": bot_id, "picked": picked, "substitute": substitute or None}
        self._send("PUT", f"/shopping-lists/{order_id}/lines/{line_id}", body)

    def schedule(self) -> Schedule | None:
        return self._find(Schedule, "/pickup/schedule")

    def set_schedule(self, **schedule: object) -> None:
        self._send("PUT", "/pickup/schedule", schedule)

    def slots(self) -> list[Slot]:
        return list(self._every(Page[Slot], "/pickup/slots", {}))

    def complete(
        self, order_id: str, bot_id: str, missing: Mapping[str, int], shelf: str | None = None
    ) -> ShoppingList:
        body = {"bot_id": bot_id, "missing": _lines(missing), "shelf": shelf}
        return read_as(
            ShoppingList, self._send("POST", f"/shopping-lists/{order_id}/complete", body)
        )

    def invoice(self, order_id: str) -> Invoice | None:
        return self._find(Invoice, f"/invoices/{order_id}")

    def pay(self, order_id: str) -> Invoice:
        return read_as(Invoice, self._settle(f"/invoices/{order_id}/pay", {}, None))

    def sagas(
        self, order_id: str | None = None, *, status: str | None = None, stuck: bool | None = None
    ) -> list[Saga]:
        filters = {"order_id": order_id, "status": status, "stuck": stuck}
        return list(self._every(Page[Saga], "/sagas", filters))

    def saga(self, saga_id: str) -> Saga | None:
        return self._find(Saga, f"/sagas/{segment(saga_id)}")

    def retry_saga(self, saga_id: str) -> Saga:
        return read_as(Saga, self._send("POST", f"/sagas/{segment(saga_id)}/retry"))

    def abort_saga(self, saga_id: str) -> Saga:
        return read_as(Saga, self._send("POST", f"/sagas/{segment(saga_id)}/abort"))

    def dead_letters(self, service: str, status: str) -> list[DeadLetter]:
        path = f"/ops/{service}/dead-letters"
        return list(self._every(Page[DeadLetter], path, {"status": status}))

    def dead_letter(self, service: str, letter_id: str) -> DeadLetter:
        path = f"/ops/{service}/dead-letters/{segment(letter_id)}"
        return read_as(DeadLetter, self._send("GET", path))

    def replay_dead_letter(self, service: str, letter_id: str) -> DeadLetter:
        path = f"/ops/{service}/dead-letters/{segment(letter_id)}/replay"
        return read_as(DeadLetter, self._send("POST", path))

    def replay_dead_letters(self, service: str) -> int:
        return read_as(Replayed, self._send("POST", f"/ops/{service}/dead-letters/replay")).replayed

    def archive_dead_letter(self, service: str, letter_id: str, reason: str) -> DeadLetter:
        path = f"/ops/{service}/dead-letters/{segment(letter_id)}/archive"
        return read_as(DeadLetter, self._send("POST", path, {"reason": reason}))

    def owed_calls(self, service: str) -> list[OwedCall]:
        return list(self._every(Page[OwedCall], f"/ops/{service}/owed-calls", {}))

    def retry_owed_call(self, service: str, call_id: str) -> None:
        self._send("POST", f"/ops/{service}/owed-calls/{segment(call_id)}/retry")

    def waiting_bags(self) -> list[WaitingBag]:
        return list(self._every(Page[WaitingBag], "/invoices", {"handed_over": "false"}))

    def discrepancies(self, status: str) -> list[Discrepancy]:
        return list(self._every(Page[Discrepancy], "/payments/discrepancies", {"status": status}))

    def resolve_discrepancy(self, id_: str, note: str | None, *, waive: bool) -> Discrepancy:
        path = f"/payments/discrepancies/{segment(id_)}/resolve"
        return read_as(Discrepancy, self._send("POST", path, {"note": note, "waive": waive}))

    def failed_notifications(self) -> list[Notification]:
        found = self._every(Page[Notification], "/notifications", {"status": "failed"})
        # A replica of release 0.1.0 ignores the filter.
        return [each for each in found if each.status == "failed"]

    def resend_notification(self, id_: str) -> None:
        self._send("POST", f"/notifications/{segment(id_)}/resend")

    def dismiss_notification(self, id_: str) -> None:
        self._send("POST", f"/notifications/{segment(id_)}/dismiss")

    def status(self, service: str) -> ServiceStatus:
        return read_as(ServiceStatus, self._send("GET", f"/ops/{service}/status"))

    def standing(self, service: str) -> Standing:
        return read_as(Standing, self._send("GET", f"/ops/{service}/hold"))

    def recover(self, service: str) -> None:
        self._send("POST", f"/ops/{service}/hold/recover")

    def findings(self, service: str) -> list[Finding]:
        return list(self._every(Page[Finding], f"/ops/{service}/hold/findings", {}))

    def resume(self, service: str) -> None:
        self._send("POST", f"/ops/{service}/hold/resume")


def _lines(quantities: Mapping[str, int]) -> list[dict[str, Any]]:
    return [{"product_id": product, "quantity": units} for product, units in quantities.items()]
