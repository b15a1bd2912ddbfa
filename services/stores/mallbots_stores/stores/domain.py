"""A store, folded from its events."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from datetime import datetime
from typing import Any, NamedTuple, get_args

from mallbots_chassis.ids import id_of
from mallbots_chassis.mapping import map_to
from mallbots_chassis.refusal import Invalid
from mallbots_mall.store_roles import Role

MAX_MEMBERS = 200
# The fields of a store that describe its owner, and so must not pass to the next one.
_OWNERS_OWN = (
    "payout_account",
    "bank_account",
    "email",
    "legal_name",
    "address",
    "tax_number",
    "scale_layouts",
)


@dataclass(frozen=True)
class StoreCreated:
    id: str
    name: str
    location: str
    owner: str | None
    participating: bool


@dataclass(frozen=True)
class StoreDescribed:
    name: str
    location: str


@dataclass(frozen=True)
class OwnerChanged:
    owner: str | None


@dataclass(frozen=True)
class ParticipationChanged:
    participating: bool


@dataclass(frozen=True)
class EmailChanged:
    email: str | None


@dataclass(frozen=True)
class MemberChanged:
    """A `role` of None means that the member has left."""

    subject: str
    role: Role | None


@dataclass(frozen=True)
class SellerDescribed:
    """The legal details that are printed on the store's receipts."""

    legal_name: str | None
    address: str | None
    tax_number: str | None


@dataclass(frozen=True)
class PayoutAccountChanged:
    payout_account: str | None


# It has no `repr`, so that no log shows its fields.
@dataclass(frozen=True, repr=False)
class BankAccount:
    """Where a person pays a store that has no `payout_account`."""

    holder: str
    number: str
    bank_code: str | None = None


@dataclass(frozen=True)
class BankAccountChanged:
    bank_account: BankAccount | None


@dataclass(frozen=True)
class ScaleSet:
    """How the labels of the store's scale are read: see the mall's `barcodes.py`."""

    scale_layouts: tuple[str, ...]


@dataclass(frozen=True)
class Commission:
    """The rate for orders placed from `since` on. As an event, it sets a new one."""

    since: datetime
    rate: int
    # The store's version after this event. Release 0.2.0 stored none.
    version: int = 0


# Each of these events sets the store's fields of the same names.
_FieldsSet = (
    StoreDescribed
    | OwnerChanged
    | ParticipationChanged
    | EmailChanged
    | SellerDescribed
    | PayoutAccountChanged
    | BankAccountChanged
    | ScaleSet
)
StoreChange = _FieldsSet | MemberChanged | Commission


class TeamByIds(NamedTuple):
    """A store's people as the other services know them, since a token's subject is personal."""

    id: str
    owner_id: str | None
    members: dict[str, str]


@dataclass(frozen=True)
class Store(StoreCreated):
    """The fields with which it was created, and those that later events set."""

    version: int = 1
    # Where it gets an email for each order.
    email: str | None = None
    # By a token's subject.
    members: Mapping[str, Role] = field(default_factory=dict)
    legal_name: str | None = None
    address: str | None = None
    tax_number: str | None = None
    payout_account: str | None = None
    bank_account: BankAccount | None = None
    # Every rate that it has had, since an order keeps the rate at which it was placed.
    commissions: tuple[Commission, ...] = ()
    scale_layouts: tuple[str, ...] = ()

    @property
    def team(self) -> TeamByIds:
        members: dict[str, str] = {id_of(subject): role for subject, role in self.members.items()}
        return TeamByIds(self.id, id_of(self.owner) if self.owner else None, members)

    @property
    def commission_rate(self) -> int:
        return self.commissions[-1].rate if self.commissions else 0

    def set_commission(self, rate: int, now: datetime) -> list[StoreChange]:
        return [] if rate == self.commission_rate else [Commission(now, rate, self.version + 1)]

    def set_member(self, subject: str, role: Role | None) -> list[StoreChange]:
        if role and subject not in self.members and len(self.members) >= MAX_MEMBERS:
            raise Invalid(("subject", f"a store has at most {MAX_MEMBERS} members"))
        return [] if self.members.get(subject) == role else [MemberChanged(subject, role)]

    def change(self, **values: Any) -> list[StoreChange]:
        """The events that give the store's fields these values. Members have `set_member`."""
        wanted = replace(self, **values)
        candidates = [map_to(kind, wanted) for kind in get_args(_FieldsSet)]
        return [event for event in candidates if evolve_store(self, event) != self]

    def change_owner(self, as_left: "Store", **values: Any) -> list[StoreChange]:
        """The events of a change of owner. `as_left` is the store as its last owner had it.

        What remains of that owner's team and details goes first, so that no event shows them beside
        the new owner. A value that only repeats one of those, as a whole form does, is not taken.
        """
        remaining = {
            name: getattr(self, name)
            for name in _OWNERS_OWN
            if getattr(self, name) == getattr(as_left, name)
        }
        cleared: dict[str, Any] = {x.name: x.default for x in fields(self) if x.name in remaining}
        new = {
            name: value for name, value in values.items() if (name, value) not in remaining.items()
        }
        leaving = [
            MemberChanged(subject, None) for subject in self.members if subject in as_left.members
        ]
        return [*leaving, *self.change(**cleared), *replace(self, **cleared).change(**new)]


@dataclass(frozen=True)
class HistoryGap:
    """A restore brought the store with this id back, but not the changes that led to its state."""

    id: str
    ends_at_version: int


def evolve_store(store: Store, event: StoreChange) -> Store:
    match event:
        case MemberChanged(subject, role):
            others = {who: theirs for who, theirs in store.members.items() if who != subject}
            return replace(store, members=others | ({subject: role} if role else {}))
        case Commission():
            return replace(store, commissions=(*store.commissions, event))
        case _:
            return replace(store, **vars(event))
