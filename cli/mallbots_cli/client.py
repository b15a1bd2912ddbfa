"""A client of the public API."""

from collections.abc import Callable, Iterator, Mapping
from http import HTTPStatus
from ipaddress import ip_address
from typing import Any, Self, TypeVar
from urllib.parse import quote
from uuid import uuid4

import httpx
from pydantic import BaseModel, ValidationError
from tenacity import (
    RetryCallState,
    RetryError,
    Retrying,
    retry_if_exception,
    retry_if_result,
    stop_after_delay,
    wait_exponential,
)

from mallbots_cli.answers import (
    Accepted,
    Basket,
    Claimed,
    Counted,
    Created,
    DeadLetter,
    Decided,
    Discrepancy,
    Fault,
    Finding,
    Imported,
    Invoice,
    Notification,
    OldPrice,
    Order,
    OwedCall,
    Page,
    Payment,
    Problem,
    Product,
    Quote,
    Replayed,
    Saga,
    ServiceStatus,
    ShoppingList,
    Standing,
    Stock,
    Store,
)
from mallbots_cli.failure import Failure
from mallbots_cli.terminal import printable

T = TypeVar("T")
M = TypeVar("M", bound=BaseModel)

PATIENCE = 120.0
_PAGE_SIZE = 200
_IMPORT_TIMEOUT = 300
_BACKOFF = wait_exponential(multiplier=0.1, max=2)


class ApiError(Failure):
    """The API answered with an error."""

    def __init__(self, response: httpx.Response) -> None:
        self.status = response.status_code
        self.code: str | None = None
        self.errors: list[Fault] = []
        seconds = response.headers.get("Retry-After", "")
        self.retry_after = int(seconds) if seconds.isdecimal() and len(seconds) < 10 else None
        message = f"{response.request.method} {response.request.url.path} answered {self.status}"
        try:
            problem = Problem.model_validate_json(response.content)
        except ValidationError:  # A proxy's own errors are not problem+json.
            super().__init__(f"{message} {response.reason_phrase}")
        else:
            self.code, self.errors = problem.code, problem.errors
            super().__init__(printable(f"{message} {problem.code}: {problem.detail}"))


class Unavailable(Failure):
    """No answer, or one that says to try again. The request may or may not have taken effect."""


def wait_for(what: str, read: Callable[[], T | None], patience: float = PATIENCE) -> T:
    """Call `read`, less and less often, until it gives something."""
    polling = Retrying(
        retry=retry_if_result(lambda found: found is None),
        wait=_BACKOFF,
        stop=stop_after_delay(patience),
    )
    try:
        found = polling(read)
    except RetryError:
        raise Failure(f"gave up waiting for {what} after {patience:g} s") from None
    assert found is not None
    return found


class Client:
    """Safe to share between threads. A `key` makes a call repeatable across runs."""

    def __init__(self, url: str, token: str, patience: float = PATIENCE) -> None:
        self._patience = patience
        self._reached = False
        self._http = httpx.Client(
            base_url=f"{url.rstrip('/')}/api/v1",
            headers={"Authorization": f"Bearer {token}"},
            timeout=30,
            # A proxy named in the environment cannot reach this machine's loopback.
            trust_env=not _is_loopback(httpx.URL(url).host),
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._http.close()

    def register_customer(
        self, name: str, email: str, *, subject: str | None = None, key: str | None = None
    ) -> Created:
        body = {"name": name, "email": email, "subject": subject}
        return _read(Created, self._send("POST", "/customers", body, key))

    def stores(self) -> list[Store]:
        return list(self._every(Page[Store], "/stores", {}))

    def create_store(
        self, name: str, location: str, *, owner: str | None = None, key: str | None = None
    ) -> Created:
        body = {"name": name, "location": location, "owner": owner}
        return _read(Created, self._send("POST", "/stores", body, key))

    def close_store(self, store_id: str) -> None:
        self._send("PATCH", f"/stores/{_segment(store_id)}", {"participating": False})

    def add_product(
        self, store_id: str, sku: str, name: str, price: int, *, key: str | None = None
    ) -> Product:
        body = {"sku": sku, "name": name, "price": price}
        return _read(Product, self._send("POST", f"/stores/{store_id}/products", body, key))

    def import_products(
        self, store_id: str, file: bytes, encoding: str, *, dry_run: bool = False
    ) -> Imported:
        request = self._http.build_request(
            "POST",
            f"/stores/{_segment(store_id)}/products/import",
            params={"dry_run": dry_run},
            content=file,
            headers={
                "Content-Type": f"text/csv; charset={quote(encoding, safe='')}",
                "Idempotency-Key": str(uuid4()),
            },
            timeout=_IMPORT_TIMEOUT,
        )
        return _read(Imported, self._insist(request))

    def old_prices(self, store_id: str | None = None) -> list[OldPrice]:
        return list(self._every(Page[OldPrice], "/ops/stores/old-prices", {"store_id": store_id}))

    def correct_old_prices(self, ids: list[str]) -> dict[str, str]:
        """Returns each product's outcome."""
        path = "/ops/stores/old-prices/correct"
        return _read(Decided, self._send("POST", path, {"ids": ids})).outcomes

    def keep_old_prices(self, ids: list[str]) -> dict[str, str]:
        """Returns each product's outcome."""
        path = "/ops/stores/old-prices/keep"
        return _read(Decided, self._send("POST", path, {"ids": ids})).outcomes

    def set_stock(self, product_id: str, on_hand: int) -> Stock:
        return _read(Stock, self._send("PUT", f"/stock/{product_id}", {"on_hand": on_hand}))

    def count(self, store_id: str, by_sku: Mapping[str, int], **options: object) -> Counted:
        counts = [{"sku": sku, "quantity": quantity} for sku, quantity in by_sku.items()]
        body = {"store_id": store_id, "counts": counts} | options
        return _read(Counted, self._send("POST", "/stock/counts", body))

    def stock(self, product_id: str) -> Stock | None:
        return self._find(Stock, f"/stock/{product_id}")

    def start_basket(self) -> Basket:
        return _read(Basket, self._send("POST", "/baskets"))

    def put_in_basket(self, basket_id: str, product_id: str, quantity: int) -> Basket:
        path = f"/baskets/{basket_id}/items/{product_id}"
        return _read(Basket, self._send("PUT", path, {"quantity": quantity}))

    def check_out(self, basket: Basket, payment_id: str) -> str:
        """Returns the id of the order, which exists a moment later."""
        body = {"payment_id": payment_id, "expected_total": basket.total}
        return _read(Accepted, self._send("POST", f"/baskets/{basket.id}/checkout", body)).order_id

    def hold(
        self, amount: int, card: str, *, customer_id: str | None = None, key: str | None = None
    ) -> Payment:
        body = {"amount": amount, "payment_method": card, "customer_id": customer_id}
        response = self._settle("/payments", body, key)
        payment = _read(Payment, response)
        # A repeat gets the first answer, and the hold may have moved on since then.
        return self.payment(payment.id) if "Idempotent-Replayed" in response.headers else payment

    def payment(self, payment_id: str) -> Payment:
        return _read(Payment, self._send("GET", f"/payments/{payment_id}"))

    def release(self, payment_id: str) -> Payment:
        return _read(Payment, self._send("POST", f"/payments/{payment_id}/release"))

    def quote(self, quantities: Mapping[str, int]) -> Quote:
        return _read(Quote, self._send("POST", "/orders/quote", {"items": _lines(quantities)}))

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
        return _read(Order, self._send("POST", "/orders", body, key))

    def order(self, order_id: str) -> Order:
        return _read(Order, self._send("GET", f"/orders/{order_id}"))

    def order_if_any(self, order_id: str) -> Order | None:
        return self._find(Order, f"/orders/{order_id}")

    def cancel_order(self, order_id: str) -> Order:
        return _read(Order, self._send("POST", f"/orders/{order_id}/cancel"))

    def shopping_list(self, order_id: str) -> ShoppingList | None:
        return self._find(ShoppingList, f"/shopping-lists/{order_id}")

    def claim(self, bot_id: str) -> Claimed | None:
        response = self._send("POST", "/shopping-lists/claim", {"bot_id": bot_id})
        return _read(Claimed, response) if response.content else None

    def assign(self, order_id: str, bot_id: str) -> ShoppingList:
        path = f"/shopping-lists/{order_id}/assign"
        return _read(ShoppingList, self._send("POST", path, {"bot_id": bot_id}))

    def complete(self, order_id: str, bot_id: str, missing: Mapping[str, int]) -> ShoppingList:
        body = {"bot_id": bot_id, "missing": _lines(missing)}
        return _read(ShoppingList, self._send("POST", f"/shopping-lists/{order_id}/complete", body))

    def invoice(self, order_id: str) -> Invoice | None:
        return self._find(Invoice, f"/invoices/{order_id}")

    def pay(self, order_id: str) -> Invoice:
        return _read(Invoice, self._settle(f"/invoices/{order_id}/pay", {}, None))

    def sagas(
        self, order_id: str | None = None, *, status: str | None = None, stuck: bool | None = None
    ) -> list[Saga]:
        filters = {"order_id": order_id, "status": status, "stuck": stuck}
        return list(self._every(Page[Saga], "/sagas", filters))

    def saga(self, saga_id: str) -> Saga | None:
        return self._find(Saga, f"/sagas/{_segment(saga_id)}")

    def retry_saga(self, saga_id: str) -> Saga:
        return _read(Saga, self._send("POST", f"/sagas/{_segment(saga_id)}/retry"))

    def abort_saga(self, saga_id: str) -> Saga:
        return _read(Saga, self._send("POST", f"/sagas/{_segment(saga_id)}/abort"))

    def dead_letters(self, service: str, status: str) -> list[DeadLetter]:
        path = f"/ops/{service}/dead-letters"
        return list(self._every(Page[DeadLetter], path, {"status": status}))

    def dead_letter(self, service: str, letter_id: str) -> DeadLetter:
        path = f"/ops/{service}/dead-letters/{_segment(letter_id)}"
        return _read(DeadLetter, self._send("GET", path))

    def replay_dead_letter(self, service: str, letter_id: str) -> DeadLetter:
        path = f"/ops/{service}/dead-letters/{_segment(letter_id)}/replay"
        return _read(DeadLetter, self._send("POST", path))

    def replay_dead_letters(self, service: str) -> int:
        return _read(Replayed, self._send("POST", f"/ops/{service}/dead-letters/replay")).replayed

    def archive_dead_letter(self, service: str, letter_id: str, reason: str) -> DeadLetter:
        path = f"/ops/{service}/dead-letters/{_segment(letter_id)}/archive"
        return _read(DeadLetter, self._send("POST", path, {"reason": reason}))

    def owed_calls(self, service: str) -> list[OwedCall]:
        return list(self._every(Page[OwedCall], f"/ops/{service}/owed-calls", {}))

    def retry_owed_call(self, service: str, call_id: str) -> None:
        self._send("POST", f"/ops/{service}/owed-calls/{_segment(call_id)}/retry")

    def discrepancies(self, status: str) -> list[Discrepancy]:
        return list(self._every(Page[Discrepancy], "/payments/discrepancies", {"status": status}))

    def resolve_discrepancy(self, id_: str, note: str | None, *, waive: bool) -> Discrepancy:
        path = f"/payments/discrepancies/{_segment(id_)}/resolve"
        return _read(Discrepancy, self._send("POST", path, {"note": note, "waive": waive}))

    def failed_notifications(self) -> list[Notification]:
        found = self._every(Page[Notification], "/notifications", {"status": "failed"})
        # A replica of release 0.1.0 ignores the filter.
        return [each for each in found if each.status == "failed"]

    def resend_notification(self, id_: str) -> None:
        self._send("POST", f"/notifications/{_segment(id_)}/resend")

    def dismiss_notification(self, id_: str) -> None:
        self._send("POST", f"/notifications/{_segment(id_)}/dismiss")

    def status(self, service: str) -> ServiceStatus:
        return _read(ServiceStatus, self._send("GET", f"/ops/{service}/status"))

    def standing(self, service: str) -> Standing:
        return _read(Standing, self._send("GET", f"/ops/{service}/hold"))

    def recover(self, service: str) -> None:
        self._send("POST", f"/ops/{service}/hold/recover")

    def findings(self, service: str) -> list[Finding]:
        return list(self._every(Page[Finding], f"/ops/{service}/hold/findings", {}))

    def resume(self, service: str) -> None:
        self._send("POST", f"/ops/{service}/hold/resume")

    def _every(self, model: type[Page[M]], path: str, filters: dict[str, Any]) -> Iterator[M]:
        query = {name: value for name, value in filters.items() if value is not None}
        query["limit"] = _PAGE_SIZE
        while True:
            page = _read(model, self._send("GET", f"{path}?{httpx.QueryParams(query)}"))
            yield from page.items
            if page.next_cursor is None:
                return
            query["cursor"] = page.next_cursor

    def _find(self, model: type[M], path: str) -> M | None:
        try:
            return _read(model, self._send("GET", path))
        except ApiError as error:
            if error.status == HTTPStatus.NOT_FOUND and error.code:
                return None
            raise

    def _settle(self, path: str, body: dict[str, Any], key: str | None) -> httpx.Response:
        """Repeat a call to the card processor, under one key, until its outcome is known."""
        key = key or str(uuid4())

        def known() -> httpx.Response | None:
            response = self._send("POST", path, body, key)
            return None if response.status_code == HTTPStatus.ACCEPTED else response

        return wait_for(f"the outcome of POST {path}", known, self._patience)

    def _send(
        self, method: str, path: str, body: dict[str, Any] | None = None, key: str | None = None
    ) -> httpx.Response:
        # Built once, so that every attempt carries the same key.
        request = self._http.build_request(
            method,
            path,
            json=body and {name: value for name, value in body.items() if value is not None},
            headers={"Idempotency-Key": key or str(uuid4())} if method == "POST" else None,
        )
        return self._insist(request)

    def _insist(self, request: httpx.Request) -> httpx.Response:
        attempts = Retrying(
            retry=retry_if_exception(_will_pass),
            wait=_pause,
            stop=self._is_out_of_patience,
            reraise=True,
        )
        return attempts(self._attempt, request)

    def _is_out_of_patience(self, state: RetryCallState) -> bool:
        """Also when it would run out during a wait that the API has asked for."""
        return (state.seconds_since_start or 0) + _wait_asked_for(state) >= self._patience

    def _attempt(self, request: httpx.Request) -> httpx.Response:
        try:
            response = self._http.send(request)
        except httpx.TransportError as error:
            cause = f"no answer from {request.url.netloc.decode()}: {error}"
            if isinstance(error, httpx.ConnectError) and not self._reached:
                raise Failure(cause) from None  # More likely a wrong address than an outage.
            raise Unavailable(cause) from None
        self._reached = True
        if response.is_success:
            return response
        refusal = ApiError(response)
        if refusal.status in (502, 503, 504) or refusal.code == "request_in_progress":
            raise Unavailable(str(refusal))
        raise refusal


def _will_pass(error: BaseException) -> bool:
    is_limited = isinstance(error, ApiError) and error.status == HTTPStatus.TOO_MANY_REQUESTS
    return is_limited or isinstance(error, Unavailable)


def _wait_asked_for(state: RetryCallState) -> float:
    error = state.outcome and state.outcome.exception()
    return (error.retry_after or 0) if isinstance(error, ApiError) else 0


def _pause(state: RetryCallState) -> float:
    return max(_BACKOFF(state), _wait_asked_for(state))


def _read(model: type[M], response: httpx.Response) -> M:
    try:
        return model.model_validate_json(response.content)
    except ValidationError as error:
        fault = error.errors()[0]
        cause = ": ".join([*map(str, fault["loc"]), fault["msg"]])
        raise Failure(f"cannot read the answer from {response.request.url.path}: {cause}") from None


def _segment(typed_id: str) -> str:
    # A proxy tidies an empty or dotted segment away, and "replay one" would become "replay all".
    if not typed_id.strip("./") or not typed_id.isprintable():
        raise Failure(f"{typed_id!r} is not an id")
    return quote(typed_id, safe=":")


def _lines(quantities: Mapping[str, int]) -> list[dict[str, Any]]:
    return [{"product_id": product, "quantity": units} for product, units in quantities.items()]


def _is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
