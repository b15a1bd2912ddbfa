"""What waits on the outside or on a person, gathered from several services' lists."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Any, Self

from mallbots_mall.api import notifications, ops, payments
from mallbots_mall.api.calls import Call, Page

Listing = Call[Page[Any]]


def listings(services: Collection[str]) -> list[Listing]:
    """The lists to read of these services, for `Owed.gather`."""
    others: list[Listing] = [
        payments.discrepancies("open"),
        notifications.failed(),
        payments.waiting_bags(),
        notifications.failing_webhooks(),
    ]
    return [*map(ops.owed_calls, services), *(call for call in others if call.service in services)]


@dataclass(frozen=True)
class Owed:
    # Oldest first, each with the name of the service that owes it.
    calls: list[tuple[str, ops.OwedCall]]
    discrepancies: list[payments.Discrepancy]
    webhooks: list[notifications.Webhook]
    notifications: list[notifications.Notification]
    bags: list[payments.WaitingBag]

    @classmethod
    def gather(cls, asked: Iterable[Listing], answers: Iterable[list[Any]]) -> Self:
        pairs = zip(asked, answers, strict=True)
        found = [(call.service, item) for call, items in pairs for item in items]
        calls = [(service, item) for service, item in found if isinstance(item, ops.OwedCall)]
        return cls(
            sorted(calls, key=lambda each: each[1].since),
            [item for _, item in found if isinstance(item, payments.Discrepancy)],
            [item for _, item in found if isinstance(item, notifications.Webhook)],
            [item for _, item in found if isinstance(item, notifications.Notification)],
            [item for _, item in found if isinstance(item, payments.WaitingBag)],
        )

    @property
    def overdue(self) -> list[tuple[str, ops.OwedCall]]:
        return [(service, call) for service, call in self.calls if call.is_overdue]

    @property
    def in_time(self) -> list[tuple[str, ops.OwedCall]]:
        return [(service, call) for service, call in self.calls if not call.is_overdue]

    @property
    def needs_attention(self) -> bool:
        return any([self.overdue, self.discrepancies, self.webhooks, self.notifications, self.bags])

    @property
    def concerns_a_store(self) -> bool:
        return any(call.store_id for _, call in self.calls)

    def of_order(self, order_id: str) -> "Owed":
        return Owed(
            [(service, call) for service, call in self.calls if call.order_id == order_id],
            [each for each in self.discrepancies if each.order_id == order_id],
            [],
            [each for each in self.notifications if each.order_id == order_id],
            [each for each in self.bags if each.id == order_id],
        )
