"""Every call that the console makes. Each has an interaction in a pact."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from secrets import token_hex
from urllib.parse import quote

import httpx

from mallbots_chassis.http.etags import etag
from mallbots_chassis.refusal import Unavailable
from mallbots_console import answers as a
from mallbots_console.answers import Page
from mallbots_console.books import BooksApi
from mallbots_console.calls import Refused

PAGE_SIZE = 24
_ALL = {"limit": 200}


class Api(BooksApi):
    """Ids go into paths as they are, so a page checks their form first."""

    async def me(self) -> a.Account | None:
        return await self._find(a.Account, "customers", "GET /customers/me")

    async def register(self, details: a.Customer) -> None:
        await self._send("customers", "POST /customers", json=details.model_dump())

    async def change_me(self, details: a.Customer) -> None:
        await self._send("customers", "PATCH /customers/me", json=details.model_dump())

    async def erase_me(self) -> None:
        await self._send("customers", "DELETE /customers/me")

    async def stores(self) -> Page[a.Store]:
        return await self._read(Page[a.Store], "stores", "GET /stores", query=_ALL)

    async def own_stores(self, q: str, cursor: str) -> Page[a.OwnStore]:
        query = {"q": q, "limit": PAGE_SIZE, "cursor": cursor}
        return await self._read(Page[a.OwnStore], "stores", "GET /stores/mine", query=query)

    async def own_store(self, id_: str) -> a.OwnStore:
        return await self._read(a.OwnStore, "stores", f"GET /stores/{id_}/settings")

    async def open_store(self, details: Mapping[str, object]) -> a.Started:
        return await self._read(a.Started, "stores", "POST /stores", json=details)

    async def change_store(self, id_: str, version: int, changes: Mapping[str, object]) -> None:
        await self._send("stores", f"PATCH /stores/{id_}", json=changes, headers=_if_at(version))

    async def members(self, store_id: str) -> list[a.Member]:
        return (await self._read(Page[a.Member], "stores", f"GET /stores/{store_id}/members")).items

    async def set_member(self, store_id: str, subject: str, role: str) -> None:
        request = f"PUT /stores/{store_id}/members/{quote(subject, safe='')}"
        await self._send("stores", request, json={"role": role})

    async def remove_member(self, store_id: str, subject: str) -> None:
        await self._send("stores", f"DELETE /stores/{store_id}/members/{quote(subject, safe='')}")

    async def store(self, id_: str) -> a.Store:
        return await self._read(a.Store, "stores", f"GET /stores/{id_}")

    async def products(self, **filters: str) -> Page[a.FoundProduct]:
        """One for each group of variants."""
        query = {**filters, "collapse": True, "limit": PAGE_SIZE}
        return await self._read(Page[a.FoundProduct], "stores", "GET /products", query=query)

    async def product(self, id_: str) -> a.Product:
        return await self._read(a.Product, "stores", f"GET /products/{id_}")

    async def products_by_id(self, ids: list[str]) -> list[a.Product]:
        query = {"id": ids, **_ALL}
        return (await self._read(Page[a.Product], "stores", "GET /products", query=query)).items

    async def variants(self, store_id: str, group: str) -> list[a.Product]:
        query = {"store_id": store_id, "group": group, **_ALL}
        found = await self._read(Page[a.Product], "stores", "GET /products", query=query)
        # A stores pod of release 0.1.0 ignores the filters.
        return [product for product in found.items if product.group == group]

    async def categories(self, store_id: str) -> list[a.Category]:
        request, query = "GET /products/categories", {"store_id": store_id, **_ALL}
        found = await self._find(Page[a.Category], "stores", request, query=query)
        return found.items if found else []

    async def products_of(self, store_id: str, q: str, cursor: str) -> Page[a.Product]:
        query = {
            "store_id": store_id,
            "q": q,
            "off_sale": True,
            "limit": PAGE_SIZE,
            "cursor": cursor,
        }
        return await self._read(Page[a.Product], "stores", "GET /products", query=query)

    async def products_on_sale(self, store_id: str, **filters: str) -> list[a.Product]:
        query = {"store_id": store_id, **filters, "limit": PAGE_SIZE}
        return (await self._read(Page[a.Product], "stores", "GET /products", query=query)).items

    async def export_products(self, store_id: str) -> httpx.Response:
        return await self._send("stores", f"GET /stores/{store_id}/products.csv", stream=True)

    async def old_prices(self, store_id: str) -> list[a.OldPrice]:
        """The first few. A stores pod of release 0.1.0 does not have this route."""
        found = await self._find(Page[a.OldPrice], "stores", f"GET /stores/{store_id}/old-prices")
        return found.items if found else []

    async def add_product(
        self, store_id: str, sku: str, name: str, price: int, stock: int | None, unit: str = "each"
    ) -> a.Product:
        body = {"sku": sku, "name": name, "price": price, "stock": stock, "unit": unit}
        return await self._read(a.Product, "stores", f"POST /stores/{store_id}/products", json=body)

    async def change_product(self, id_: str, version: int, changes: Mapping[str, object]) -> None:
        await self._send("stores", f"PATCH /products/{id_}", json=changes, headers=_if_at(version))

    async def remove_product(self, id_: str) -> None:
        await self._send("stores", f"DELETE /products/{id_}")

    async def import_products(
        self, store_id: str, file: bytes, encoding: str, dry_run: bool
    ) -> a.Imported:
        return await self._read(
            a.Imported,
            "stores",
            f"POST /stores/{store_id}/products/import",
            query={"dry_run": dry_run},
            headers={"Content-Type": f"text/csv; charset={encoding}"},
            content=file,
            timeout=300,
        )

    async def stock(self, product_id: str) -> a.Stock | None:
        return await self._find(a.Stock, "depot", f"GET /stock/{product_id}")

    async def availability(self, ids: list[str]) -> list[a.Availability]:
        request, query = "GET /stock/availability", {"product_id": ids}
        found = await self._read(Page[a.Availability], "depot", request, query=query, timeout=2)
        return found.items

    async def count(
        self,
        store_id: str,
        basis: str,
        by_sku: Mapping[str, int],
        only_uncounted: bool = False,
        dry_run: bool = False,
    ) -> a.Counted:
        counts = [{"sku": sku, "quantity": quantity} for sku, quantity in by_sku.items()]
        body = {"store_id": store_id, "basis": basis, "counts": counts}
        options = {"only_uncounted": only_uncounted, "dry_run": dry_run}
        # One form may make several of these calls, and a count that is repeated does no harm.
        key = {"Idempotency-Key": token_hex(16)}
        request = "POST /stock/counts"
        return await self._read(a.Counted, "depot", request, json=body | options, headers=key)

    async def movements(self, product_id: str, cursor: str) -> Page[a.Movement]:
        request = f"GET /stock/{product_id}/movements"
        query = {"limit": PAGE_SIZE, "cursor": cursor}
        return await self._read(Page[a.Movement], "depot", request, query=query)

    async def shopping_lists(self, status: str) -> Page[a.ShoppingList]:
        query = {"status": status, "sort": "slot"}
        return await self._read(Page[a.ShoppingList], "depot", "GET /shopping-lists", query=query)

    async def shopping_list(self, id_: str) -> a.ShoppingList:
        return await self._read(a.ShoppingList, "depot", f"GET /shopping-lists/{id_}")

    async def claim(self, picker: str) -> a.Started | None:
        taken = await self._send("depot", "POST /shopping-lists/claim", json={"bot_id": picker})
        return a.Started.model_validate_json(taken.content) if taken.content else None

    async def assign(self, id_: str, picker: str) -> None:
        await self._send("depot", f"POST /shopping-lists/{id_}/assign", json={"bot_id": picker})

    async def mark(
        self, id_: str, picker: str, line_id: str, picked: int, other: tuple[str, int] | None = None
    ) -> None:
        """`other` is a substitute's product and quantity."""
        substitute = {"product_id": other[0], "quantity": other[1]} if other else None
        body = {"bot_id": picker, "picked": picked, "substitute": substitute}
        await self._send("depot", f"PUT /shopping-lists/{id_}/lines/{line_id}", json=body)

    async def release_list(self, id_: str, picker: str) -> None:
        await self._send("depot", f"POST /shopping-lists/{id_}/release", json={"bot_id": picker})

    async def slots(self) -> list[a.OfferedSlot]:
        found = await self._find(Page[a.OfferedSlot], "depot", "GET /pickup/slots", timeout=2)
        return found.items if found else []

    async def schedule(self) -> a.Schedule | None:
        return await self._find(a.Schedule, "depot", "GET /pickup/schedule")

    async def set_schedule(self, version: int, schedule: Mapping[str, object]) -> None:
        await self._send("depot", "PUT /pickup/schedule", json=schedule, headers=_if_at(version))

    async def complete(self, id_: str, picker: str, shelf: str | None, chilled: bool) -> None:
        body = {"bot_id": picker, "shelf": shelf, "chilled": chilled}
        with _needing_this_release("depot"):
            await self._send("depot", f"POST /shopping-lists/{id_}/complete", json=body)

    async def current_basket(self) -> a.Basket | None:
        return await self._find(a.Basket, "baskets", "GET /baskets/current")

    async def open_basket(self) -> a.Started:
        with _needing_this_release("baskets"):
            return await self._read(a.Started, "baskets", "POST /baskets/current")

    async def basket(self, id_: str) -> a.Basket | None:
        return await self._find(a.Basket, "baskets", f"GET /baskets/{id_}")

    async def put_item(self, id_: str, product_id: str, quantity: int, **wishes: object) -> None:
        request = f"PUT /baskets/{id_}/items/{product_id}"
        await self._send("baskets", request, json={"quantity": quantity, **wishes})

    async def remove_item(self, id_: str, product_id: str) -> None:
        await self._send("baskets", f"DELETE /baskets/{id_}/items/{product_id}")

    async def check_out(
        self, basket: a.Basket, payment_id: str | None, slot_id: str | None = None
    ) -> a.Accepted:
        body = {
            "payment_id": payment_id,
            "expected_total": basket.total,
            "expected_version": basket.version,
            "release_on_rejection": True,
            "slot_id": slot_id,
        }
        request = f"POST /baskets/{basket.id}/checkout"
        with _needing_this_release("baskets"):
            return await self._read(a.Accepted, "baskets", request, json=body)

    async def put_back(self, id_: str) -> None:
        await self._send("baskets", f"POST /baskets/{id_}/put-back")

    async def hold(self, amount: int, card: str, basket_id: str) -> a.Payment:
        body = {"amount": amount, "payment_method": card, "reference": basket_id}
        # The reference makes a repeat safe. A form's key would refuse another card after an outage.
        headers = {"Idempotency-Key": token_hex(16)}
        with _needing_this_release("payments"):
            return await self._read(
                a.Payment, "payments", "POST /payments", json=body, headers=headers
            )

    async def answer_challenge(self, id_: str, passed: bool) -> a.Payment:
        request = f"POST /payments/{id_}/sandbox-challenge"
        return await self._read(a.Payment, "payments", request, json={"passed": passed})

    async def release(self, payment_id: str) -> None:
        await self._send("payments", f"POST /payments/{payment_id}/release")

    async def invoice(self, id_: str) -> a.Invoice | None:
        return await self._find(a.Invoice, "payments", f"GET /invoices/{id_}")

    async def pay(self, id_: str, **hand_over: object) -> None:
        with _needing_this_release("payments"):
            await self._send("payments", f"POST /invoices/{id_}/pay", json=hand_over)

    async def amend(self, id_: str, line_id: str, quantity: int) -> None:
        body = {"remove": [{"line_id": line_id, "quantity": quantity}]}
        await self._send("payments", f"POST /invoices/{id_}/amend", json=body)

    async def change_hold(self, id_: str, payment_id: str) -> None:
        await self._send("payments", f"POST /invoices/{id_}/hold", json={"payment_id": payment_id})

    async def cancel_invoice(self, id_: str) -> None:
        await self._send("payments", f"POST /invoices/{id_}/cancel")

    async def refund(
        self, id_: str, amount: int, reason: str, seen: int | None, borne_by: str = ""
    ) -> a.Refund:
        body = {"amount": amount, "reason": reason, "expected_refunds": seen}
        # A pod of release 0.1.0 refuses a field that it does not know.
        body |= {"borne_by": borne_by} if borne_by else {}
        return await self._read(a.Refund, "payments", f"POST /invoices/{id_}/refunds", json=body)

    async def take_back(
        self, id_: str, lines: Mapping[str, int], restock: bool, reason: str, seen: int | None
    ) -> a.Refund:
        parts = [{"line_id": line_id, "quantity": n} for line_id, n in lines.items()]
        body = {"lines": parts, "restock": restock, "reason": reason, "expected_refunds": seen}
        return await self._read(a.Refund, "payments", f"POST /invoices/{id_}/refunds", json=body)

    async def refunds(self, id_: str) -> list[a.Refund]:
        found = await self._find(
            Page[a.Refund], "payments", f"GET /invoices/{id_}/refunds", query=_ALL
        )
        return found.items if found else []

    async def discrepancies(self, cursor: str) -> Page[a.Discrepancy]:
        request, query = "GET /payments/discrepancies", {**_ALL, "cursor": cursor}
        return await self._read(Page[a.Discrepancy], "payments", request, query=query, timeout=5)

    async def resolve(self, id_: str, note: str | None, waive: bool) -> None:
        request = f"POST /payments/discrepancies/{quote(id_, safe=':')}/resolve"
        await self._send("payments", request, json={"note": note, "waive": waive})

    async def order(self, id_: str) -> a.PlacedOrder | None:
        return await self._find(a.PlacedOrder, "ordering", f"GET /orders/{id_}")

    async def orders_with_code(self, code: str) -> Page[a.Order]:
        return await self._read(Page[a.Order], "ordering", "GET /orders", query={"code": code})

    async def cancel_order(self, id_: str) -> None:
        await self._send("ordering", f"POST /orders/{id_}/cancel")

    async def history(self, id_: str) -> list[a.StoredEvent]:
        request = f"GET /orders/{id_}/history"
        return (await self._read(Page[a.StoredEvent], "ordering", request)).items

    async def follow(self, id_: str, seen: int) -> httpx.Response:
        headers = {"Last-Event-ID": str(seen)}
        return await self._send(
            "ordering", f"GET /orders/{id_}/events", headers=headers, stream=True
        )

    async def search(self, **filters: str) -> Page[a.FoundOrder]:
        query = {**filters, "limit": PAGE_SIZE}
        return await self._read(Page[a.FoundOrder], "search", "GET /search/orders", query=query)

    async def found_order(self, id_: str) -> a.FoundOrder | None:
        return await self._find(a.FoundOrder, "search", f"GET /search/orders/{id_}")

    async def export(self, **filters: str) -> httpx.Response:
        return await self._send("search", "GET /search/orders.csv", query=filters, stream=True)

    async def notifications(self, order_id: str) -> list[a.Notification]:
        model, query = Page[a.Notification], {"order_id": order_id}
        return (await self._read(model, "notifications", "GET /notifications", query=query)).items

    async def failed_notifications(self, cursor: str) -> Page[a.Notification]:
        model, query = Page[a.Notification], {"status": "failed", **_ALL, "cursor": cursor}
        return await self._read(
            model, "notifications", "GET /notifications", query=query, timeout=5
        )

    async def resend(self, id_: str) -> None:
        await self._send("notifications", f"POST /notifications/{id_}/resend")

    async def dismiss(self, id_: str) -> None:
        await self._send("notifications", f"POST /notifications/{id_}/dismiss")

    async def webhooks(self, cursor: str) -> Page[a.Webhook]:
        query = {"cursor": cursor}
        return await self._read(Page[a.Webhook], "notifications", "GET /webhooks", query=query)

    async def add_webhook(self, url: str, events: list[str], store_id: str | None) -> a.Secret:
        body = {"url": url, "events": events, "store_id": store_id}
        return await self._read(a.Secret, "notifications", "POST /webhooks", json=body)

    async def remove_webhook(self, id_: str) -> None:
        await self._send("notifications", f"DELETE /webhooks/{id_}")

    async def deliveries(self, id_: str, cursor: str) -> Page[a.Delivery]:
        request, query = f"GET /webhooks/{id_}/deliveries", {"cursor": cursor}
        return await self._read(Page[a.Delivery], "notifications", request, query=query)

    async def resend_delivery(self, webhook_id: str, id_: str) -> None:
        await self._send("notifications", f"POST /webhooks/{webhook_id}/deliveries/{id_}/resend")

    async def stuck_sagas(self, cursor: str) -> Page[a.Saga]:
        query = {"stuck": True, "limit": PAGE_SIZE, "cursor": cursor}
        return await self._read(Page[a.Saga], "cosec", "GET /sagas", query=query)

    async def sagas(self, **filters: str) -> list[a.Saga]:
        return (await self._read(Page[a.Saga], "cosec", "GET /sagas", query=filters)).items

    async def activity(self) -> a.Activity:
        return await self._read(a.Activity, "cosec", "GET /sagas/activity")

    async def retry_saga(self, id_: str) -> None:
        await self._send("cosec", f"POST /sagas/{id_}/retry")

    async def abort_saga(self, id_: str) -> None:
        await self._send("cosec", f"POST /sagas/{id_}/abort")

    async def status(self, service: str) -> a.ServiceStatus:
        return await self._read(a.ServiceStatus, service, f"GET /ops/{service}/status", timeout=5)

    async def dead_letters(self, service: str, status: str) -> Page[a.DeadLetter]:
        request, query = f"GET /ops/{service}/dead-letters", {"status": status}
        return await self._read(Page[a.DeadLetter], service, request, query=query)

    async def dead_letter(self, service: str, id_: str) -> a.DeadLetter:
        return await self._read(a.DeadLetter, service, f"GET /ops/{service}/dead-letters/{id_}")

    async def replay(self, service: str, id_: str) -> None:
        await self._send(service, f"POST /ops/{service}/dead-letters/{id_}/replay")

    async def archive(self, service: str, id_: str, reason: str) -> None:
        request = f"POST /ops/{service}/dead-letters/{id_}/archive"
        await self._send(service, request, json={"reason": reason})

    async def owed_calls(self, service: str, cursor: str) -> Page[a.OwedCall]:
        request, query = f"GET /ops/{service}/owed-calls", {**_ALL, "cursor": cursor}
        return await self._read(Page[a.OwedCall], service, request, query=query, timeout=5)

    async def retry_call(self, service: str, id_: str) -> None:
        await self._send(service, f"POST /ops/{service}/owed-calls/{quote(id_, safe=':')}/retry")


def _if_at(version: int) -> dict[str, str]:
    """A page that has gone out of date must not put back what it showed."""
    return {"If-Match": etag(version)}


@contextmanager
def _needing_this_release(service: str) -> Iterator[None]:
    """An older pod refuses a field or route that it lacks. The form works on a newer one."""
    try:
        yield
    except Refused as refusal:
        if refusal.status == 405 or any(
            fault.message == "Extra inputs are not permitted" for fault in refusal.problem.errors
        ):
            raise Unavailable(f"The {service} service is being upgraded.") from None
        raise
