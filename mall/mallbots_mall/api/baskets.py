"""Filling a basket, and checking it out."""

from pydantic import BaseModel

from mallbots_mall.api.calls import Call, Created


class BasketItem(BaseModel):
    product_id: str
    store_id: str | None
    name: str
    unit: str
    quantity: int
    available: bool
    unit_price: int | None
    price_when_added: int | None
    amount: int | None
    substitutes: bool
    substitutable: bool
    note: str | None
    min_age: int | None
    too_little: bool

    @property
    def is_repriced(self) -> bool:
        return self.available and self.price_when_added not in (None, self.unit_price)


class Basket(Created):
    status: str
    items: list[BasketItem]
    total: int
    currency: str
    version: int
    hold_amount: int
    least_order: int
    lacking: int


class Accepted(BaseModel):
    order_id: str


def start_basket() -> Call[Basket]:
    return Call(Basket, "baskets", "POST /baskets")


def open_basket() -> Call[Basket]:
    """The caller's open basket, which is started if there is none."""
    return Call(Basket, "baskets", "POST /baskets/current")


def current_basket() -> Call[Basket]:
    return Call(Basket, "baskets", "GET /baskets/current")


def basket(id_: str) -> Call[Basket]:
    return Call(Basket, "baskets", "GET /baskets/{}", id_)


def put_item(id_: str, product_id: str, quantity: int, **preferences: object) -> Call[Basket]:
    body = {"quantity": quantity, **preferences}
    return Call(Basket, "baskets", "PUT /baskets/{}/items/{}", id_, product_id, json=body)


def set_preferences(
    id_: str, product_id: str, *, substitutes: bool, note: str | None
) -> Call[Basket]:
    body = {"substitutes": substitutes, "note": note}
    return Call(Basket, "baskets", "PATCH /baskets/{}/items/{}", id_, product_id, json=body)


def remove_item(id_: str, product_id: str) -> Call[Basket]:
    return Call(Basket, "baskets", "DELETE /baskets/{}/items/{}", id_, product_id)


def check_out(seen: Basket, payment_id: str | None, slot_id: str | None = None) -> Call[Accepted]:
    """Refused if the basket or its total is no longer as `seen`."""
    body = {
        "payment_id": payment_id,
        "expected_total": seen.total,
        "expected_version": seen.version,
        "release_on_rejection": True,
        "slot_id": slot_id,
    }
    return Call(Accepted, "baskets", "POST /baskets/{}/checkout", seen.id, json=body)


def put_back(id_: str) -> Call[None]:
    """Puts the goods of a checked-out basket into the caller's open one."""
    return Call(None, "baskets", "POST /baskets/{}/put-back", id_)
