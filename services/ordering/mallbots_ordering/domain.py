"""An order, folded from its events, and the rules for what may happen to it next."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from enum import StrEnum
from typing import assert_never

from mallbots_chassis.refusal import Refusal
from mallbots_mall.lines import PricedGoods, hold_for, total_of
from mallbots_mall.pickup import Slot, slot_if_any
from mallbots_ordering.lines import OrderLine, PickedSubstitute


class NotApprovable(Refusal):
    """The order was called off before it could be approved."""

    code = "order_is_off"


class NotCancellable(Refusal):
    """The order is past the point where it can be cancelled here."""

    code = "not_cancellable"


class Status(StrEnum):
    PENDING = "pending"
    APPROVED = "approved"
    READY = "ready"
    COMPLETED = "completed"
    REJECTED = "rejected"
    CANCELLED = "cancelled"


@dataclass(frozen=True)
class OrderStore:
    """A store as it was when the order was placed. Its `version` is 0 if that was not stored."""

    id: str
    name: str
    location: str
    # The ledger charges the commission of this version.
    version: int = 0


@dataclass(frozen=True)
class Created:
    id: str
    code: str
    customer_id: str
    payment_id: str | None
    items: tuple[OrderLine, ...]
    stores: tuple[OrderStore, ...]
    currency: str
    created_at: datetime
    release_on_rejection: bool
    slot_id: str | None = None


@dataclass(frozen=True)
class Approved:
    pick_by: datetime


@dataclass(frozen=True)
class Rejected:
    reason: str
    detail: str | None


@dataclass(frozen=True)
class Readied:
    # By line id.
    picked: Mapping[str, int]
    substitutes: Mapping[str, PickedSubstitute] = field(default_factory=dict)
    shelf: str | None = None
    chilled: bool = False


@dataclass(frozen=True)
class Completed:
    taken_off: tuple[PricedGoods, ...] = ()


@dataclass(frozen=True)
class Cancelled:
    reason: str


OrderChange = Approved | Rejected | Readied | Completed | Cancelled


@dataclass(frozen=True)
class Order(Created):
    """The fields with which it was created, and what has happened to it since."""

    status: Status = Status.PENDING
    reason: str | None = None
    reason_detail: str | None = None
    was_approved: bool = False
    picked_total: int | None = None
    # The picking deadline.
    due_at: datetime | None = None
    version: int = 1
    # Where it waits at the depot.
    shelf: str | None = None
    chilled: bool = False

    @property
    def slot(self) -> Slot | None:
        return slot_if_any(self.slot_id)

    @property
    def total(self) -> int:
        return total_of(self.items)

    @property
    def hold_amount(self) -> int:
        return hold_for(self.items)

    def approve(self, pick_by: datetime) -> list[OrderChange]:
        match self.status:
            case Status.PENDING:
                return [Approved(max(pick_by, self.slot.ends_at) if self.slot else pick_by)]
            case _ if self.was_approved:
                return []
            case _:
                raise NotApprovable(f"The order is {self.status}.")

    def reject(self, reason: str, detail: str | None) -> list[OrderChange]:
        """A compensation, so it is never refused: an order that is off already stays as it is."""
        return [Rejected(reason, detail)] if self.status is Status.PENDING else []

    def cancel(self, reason: str) -> list[OrderChange]:
        match self.status:
            case Status.PENDING | Status.APPROVED:
                return [Cancelled(reason)]
            case Status.CANCELLED:
                return []
            case Status.READY:
                # It may be being paid at this moment, and only the invoice can know.
                invoice = f"/api/v1/invoices/{self.id}"
                raise NotCancellable(
                    f"The order is ready. Cancel its invoice: POST {invoice}/cancel",
                    invoice=invoice,
                )
            case _:
                raise NotCancellable(f"The order is {self.status}.")

    def note_picked(self, ready: Readied) -> list[OrderChange]:
        if self.status is not Status.APPROVED:
            return []
        has_goods = any(ready.picked.values()) or ready.substitutes
        return [ready if has_goods else Cancelled("nothing_picked")]

    def note_paid(self, taken_off: tuple[PricedGoods, ...] = ()) -> list[OrderChange]:
        return [Completed(taken_off)] if self.status is Status.READY else []

    def note_invoice_cancelled(self, reason: str) -> list[OrderChange]:
        return [Cancelled(reason)] if self.status is Status.READY else []


def evolve(order: Order, event: OrderChange) -> Order:
    order = _apply(order, event)
    # The deadline lasts for as long as the order waits to be picked, whatever else happens to it.
    return order if order.status is Status.APPROVED else replace(order, due_at=None)


def _apply(order: Order, event: OrderChange) -> Order:
    match event:
        case Approved(pick_by):
            return replace(order, status=Status.APPROVED, was_approved=True, due_at=pick_by)
        case Rejected(reason, detail):
            return replace(order, status=Status.REJECTED, reason=reason, reason_detail=detail)
        case Readied(picked, substitutes, shelf, chilled):
            items = (
                i.pick(picked.get(i.line_id, 0), substitutes.get(i.line_id)) for i in order.items
            )
            return replace(
                _with_picked(order, items), status=Status.READY, shelf=shelf, chilled=chilled
            )
        case Completed(taken_off):
            lines = {item.line_id: item for item in order.items}
            for gone in taken_off:
                lines[gone.line_id] = lines[gone.line_id].take_off(gone)
            return replace(_with_picked(order, lines.values()), status=Status.COMPLETED)
        case Cancelled(reason):
            return replace(order, status=Status.CANCELLED, reason=reason)
        case _:
            assert_never(event)


def _with_picked(order: Order, picked: Iterable[OrderLine]) -> Order:
    items = tuple(picked)
    return replace(order, items=items, picked_total=sum(item.picked_amount or 0 for item in items))
