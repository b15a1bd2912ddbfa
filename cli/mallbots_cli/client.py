"""A client of the public API. Each model holds only the fields that a command reads."""

from collections.abc import Callable, Mapping
from datetime import datetime
from http import HTTPStatus
from ipaddress import ip_address
from typing import Any, Generic, Self, TypeVar
from uuid import uuid4

import httpx
from pydantic import BaseModel, ValidationError
from tenacity import (
    RetryError,
    Retrying,
    retry_if_exception_type,
    retry_if_result,
    stop_after_delay,
    wait_exponential,
)

from mallbots_cli.failure import Failure

T = TypeVar("T")
M = TypeVar("M", bound=BaseModel)

PATIENCE = 120.0
_BACKOFF = wait_exponential(multiplier=0.1, max=2)


class Created(BaseModel):
    id: str


class Product(BaseModel):
    id: str
    name: str
    price: int
    currency: str


class Stock(BaseModel):
    on_hand: int
    reserved: int
    available: int


class Payment(BaseModel):
    id: str
    status: str
    amount: int
    currency: str
    order_id: str | None = None


class OrderItem(BaseModel):
    name: str
    quantity: int
    picked: int | None = None


class Order(BaseModel):
    id: str
    code: str
    status: str
    reason: str | None = None
    reason_detail: str | None = None
    items: list[OrderItem]
    total: int
    currency: str

    @property
    def ended(self) -> bool:
        return self.status in ("completed", "rejected", "cancelled")

    @property
    def outcome(self) -> str:
        return ": ".join(filter(None, [self.status, self.reason, self.reason_detail]))


class Stop(BaseModel):
    store_name: str
    location: str


class ShoppingList(BaseModel):
    status: str
    stops: list[Stop]


class Invoice(BaseModel):
    status: str
    amount: int
    waived: int
    currency: str

    @property
    def charged(self) -> int:
        return self.amount - self.waived if self.status == "paid" else 0


class SagaEntry(BaseModel):
    at: datetime
    kind: str
    command: str | None = None
    detail: str | None = None


class Saga(BaseModel):
    name: str
    status: str
    history: list[SagaEntry]


class ServiceStatus(BaseModel):
    delivered_through: datetime | None


class Page(BaseModel, Generic[M]):
    items: list[M]


class Problem(BaseModel):
    code: str
    detail: str


class ApiError(Failure):
    """The API answered with an error."""

    def __init__(self, response: httpx.Response) -> None:
        self.status = response.status_code
        self.code: str | None = None
        message = f"{response.request.method} {response.request.url.path} answered {self.status}"
        try:
            problem = Problem.model_validate_json(response.content)
        except ValidationError:  # A proxy's own errors are not problem+json.
            super().__init__(f"{message} {response.reason_phrase}")
        else:
            self.code = problem.code
            super().__init__(f"{message} {problem.code}: {problem.detail}")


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

    def create_store(self, name: str, location: str, *, key: str | None = None) -> Created:
        body = {"name": name, "location": location}
        return _read(Created, self._send("POST", "/stores", body, key))

    def add_product(
        self, store_id: str, sku: str, name: str, price: int, *, key: str | None = None
    ) -> Product:
        body = {"sku": sku, "name": name, "price": price}
        return _read(Product, self._send("POST", f"/stores/{store_id}/products", body, key))

    def set_stock(self, product_id: str, on_hand: int) -> Stock:
        return _read(Stock, self._send("PUT", f"/stock/{product_id}", {"on_hand": on_hand}))

    def stock(self, product_id: str) -> Stock | None:
        return self._find(Stock, f"/stock/{product_id}")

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

    def cancel_order(self, order_id: str) -> Order:
        return _read(Order, self._send("POST", f"/orders/{order_id}/cancel"))

    def shopping_list(self, order_id: str) -> ShoppingList | None:
        return self._find(ShoppingList, f"/shopping-lists/{order_id}")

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

    def sagas(self, order_id: str) -> list[Saga]:
        return _read(Page[Saga], self._send("GET", f"/sagas?order_id={order_id}")).items

    def status(self, service: str) -> ServiceStatus:
        return _read(ServiceStatus, self._send("GET", f"/ops/{service}/status"))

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
        attempts = Retrying(
            retry=retry_if_exception_type(Unavailable),
            wait=_BACKOFF,
            stop=stop_after_delay(self._patience),
            reraise=True,
        )
        return attempts(self._attempt, request)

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


def _read(model: type[M], response: httpx.Response) -> M:
    try:
        return model.model_validate_json(response.content)
    except ValidationError as error:
        fault = error.errors()[0]
        cause = ": ".join([*map(str, fault["loc"]), fault["msg"]])
        raise Failure(f"cannot read the answer from {response.request.url.path}: {cause}") from None


def _lines(quantities: Mapping[str, int]) -> list[dict[str, Any]]:
    return [{"product_id": product, "quantity": units} for product, units in quantities.items()]


def _is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
