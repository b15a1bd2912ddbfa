"""One order in the books: what is known of it, and how much of that is booked.

Events only add to what is known, in any order. `steps` then books what it can, one thing at a
time, and each step's journal entry is the change in the sale's `position`.
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime

from mallbots_ledger.domain import accounts
from mallbots_ledger.domain.accounts import Account, EntryKind, Postings, StoreAccount
from mallbots_ledger.domain.gross import (
    Gross,
    Part,
    by_store,
    commission_on,
    gross_of,
    parts_of,
    share_among_stores,
)
from mallbots_mall.apportioning import share
from mallbots_mall.lines import PricedGoods
from mallbots_mall.sold_lines import SoldLine


@dataclass(frozen=True)
class Order:
    code: str
    customer_id: str
    placed_at: datetime
    currency: str
    lines: tuple[SoldLine, ...]
    # By store, the version that ordering knew when the order was placed.
    store_versions: Mapping[str, int] = field(default_factory=dict)


@dataclass(frozen=True)
class Payment:
    amount: int
    waived: int
    paid_at: datetime


@dataclass(frozen=True)
class Share:
    """How much less a line's store keeps. Payments has decided it."""

    line_id: str
    product_id: str
    kept: int


@dataclass(frozen=True)
class Refund:
    id: str
    amount: int
    status: str
    created_at: datetime
    version: int
    lines: tuple[PricedGoods, ...] = ()
    borne_by: str | None = None
    # Payments numbers an invoice's refunds as they succeed or fail. Release 0.1.0 numbered none.
    succeeded_as: int | None = None
    failed_as: int | None = None
    # Once it is booked, what the stores bear of it.
    parts: tuple[Part, ...] | None = None
    is_reversed: bool = False
    shares: tuple[Share, ...] | None = None
    # Only for one that was pending at the processor first, perhaps into another month.
    succeeded_at: datetime | None = None

    def merged_with(self, known: "Refund") -> "Refund":
        """The newer event's status, with the details of either, and what is booked so far."""
        newer, older = (self, known) if self.version > known.version else (known, self)
        return replace(
            newer,
            lines=newer.lines or older.lines,
            borne_by=newer.borne_by or older.borne_by,
            shares=older.shares if newer.shares is None else newer.shares,
            succeeded_as=newer.succeeded_as or older.succeeded_as,
            succeeded_at=newer.succeeded_at or older.succeeded_at,
            parts=known.parts,
            is_reversed=known.is_reversed,
        )

    @property
    def turn(self) -> int | None:
        """The number of its unbooked success or failure: 0 if unnumbered, None if all booked."""
        if self.parts is None:
            return self.succeeded_as or (0 if self.status == "succeeded" else None)
        return self.failed_as or 0 if self.status == "failed" and not self.is_reversed else None


@dataclass(frozen=True)
class Disputed:
    open: int = 0
    lost: int = 0
    version: int = 0


@dataclass(frozen=True)
class Booked:
    commission_rates: Mapping[str, int]
    disputed: Disputed = field(default_factory=Disputed)
    # The number of the last refund that was booked.
    turn: int = 0
    # A sale that predates the books is withheld until their opening date is set. If it was paid
    # before that date, its stores have had their money in another way: `settled` says how much.
    is_withheld: bool = False
    settled: Mapping[str, int] = field(default_factory=dict)
    withdrawn: int = 0

    @property
    def withdrawn_while_open(self) -> int:
        """What the processor has taken for disputes that it may yet give back."""
        return min(self.disputed.open, max(0, self.withdrawn - self.disputed.lost))


@dataclass(frozen=True)
class Sale:
    """Its id is its order's."""

    id: str
    order: Order | None = None
    payment: Payment | None = None
    refunds: tuple[Refund, ...] = ()
    disputed: Disputed = field(default_factory=Disputed)
    booked: Booked | None = None
    # For finding the sales that a late change of commission affects.
    placed_at: datetime | None = None
    # Release 0.1.0, which had no ledger, took its payment. Its stores may have been paid already.
    predates_books: bool = False
    due_at: datetime | None = None
    # What the processor has taken for its disputes, less what it has given back.
    withdrawn: int = 0

    @property
    def lines(self) -> tuple[SoldLine, ...]:
        return self.order.lines if self.order else ()

    @property
    def store_ids(self) -> list[str]:
        return sorted({line.store_id for line in self.lines})

    @property
    def kept(self) -> Gross:
        """What the stores have sold, less what they have borne of refunds."""
        if not self.booked:
            return Gross()
        kept = _gross(self.lines)
        kept.subtract(gross_of(part for each in self._refunded for part in each.parts or ()))
        return kept

    @property
    def next_refund(self) -> Refund | None:
        waiting = (refund for refund in self.refunds if refund.turn is not None)
        return min(waiting, key=lambda r: (r.turn, r.created_at, r.id), default=None)

    @property
    def position(self) -> Counter[Account]:
        """The sum of its postings so far, by account."""
        position: Counter[Account] = Counter()
        if not (self.booked and self.payment):
            return position
        booked, payment = self.booked, self.payment
        kept = self.kept - share(booked.disputed.lost, self.kept)
        undisputed = by_store(kept - share(booked.disputed.open, kept))
        for store_id, gross in by_store(kept).items():
            rate = booked.commission_rates[store_id]
            commission = commission_on(gross, rate)
            free = undisputed[store_id] - commission_on(undisputed[store_id], rate)
            withheld = gross - commission - (0 if booked.is_withheld else free)
            position[Account(StoreAccount.SALES, store_id)] = -gross
            _move(
                position,
                commission,
                Account(StoreAccount.COMMISSION, store_id),
                accounts.COMMISSION,
            )
            _move(position, withheld, Account(StoreAccount.WITHHELD, store_id), accounts.WITHHELD)
        for store_id, amount in booked.settled.items():
            _move(position, amount, Account(StoreAccount.PAID, store_id), accounts.BANK)
        sold = _gross(self.lines).total()
        given_back = sum(refund.amount for refund in self._refunded) + booked.disputed.lost
        position[accounts.PROCESSOR] = payment.amount - payment.waived - given_back
        _move(position, booked.withdrawn_while_open, accounts.DISPUTED, accounts.PROCESSOR)
        position[accounts.WAIVED] = payment.waived
        position[accounts.REFUNDS] = given_back - (sold - kept.total())
        position[accounts.DIFFERENCES] = sold - payment.amount
        return position

    def record_refund(self, refund: Refund) -> "Sale":
        known = next((each for each in self.refunds if each.id == refund.id), None)
        return self._with(refund.merged_with(known) if known else refund)

    def record_disputes(self, disputed: Disputed) -> "Sale":
        return replace(self, disputed=max(self.disputed, disputed, key=lambda each: each.version))

    def record_withdrawal(self, amount: int) -> "Sale":
        """The amount is negative when the processor gives it back."""
        return replace(self, withdrawn=self.withdrawn + amount)

    def book_refund(self, refund: Refund) -> "Sale":
        """Book it or, if it is booked and has failed since, give the stores their parts back."""
        if refund.parts is not None:
            return self._with(replace(refund, is_reversed=True))
        if refund.shares is not None:
            borne = self._gross_of({(x.line_id, x.product_id): x.kept for x in refund.shares})
        else:
            goods = self._gross_of({x.key: x.amount for x in refund.lines})
            borne = share_among_stores(refund.amount, goods, refund.borne_by, self.kept)
        return self._with(replace(refund, parts=parts_of(borne)))

    def lines_credited_by(self, refund_id: str) -> list[SoldLine]:
        """For a booked refund: what each line's store bears, and how much of it came back."""
        [refund] = (each for each in self.refunds if each.id == refund_id)
        returned = {x.key: x.quantity for x in refund.lines}
        borne = Counter({(x.line_id, x.product_id): x.kept for x in refund.shares or ()})
        for part in (refund.parts or ()) if refund.shares is None else ():
            rate = part.store_id, part.tax_rate
            lines = {x.key: x.amount for x in self.lines if (x.store_id, x.tax_rate) == rate}
            borne += share(part.gross, {key: lines[key] for key in lines.keys() & returned})
            borne += share(part.gross - sum(borne[key] for key in lines), Counter(lines) - borne)
        return [
            replace(line, quantity=returned.get(line.key, 0), amount=borne[line.key])
            for line in self.lines
            if borne[line.key] or line.key in returned
        ]

    def _gross_of(self, amounts: Mapping[tuple[str, str], int]) -> Gross:
        return gross_of(Part(x.store_id, x.tax_rate, amounts.get(x.key, 0)) for x in self.lines)

    @property
    def _refunded(self) -> list[Refund]:
        return [each for each in self.refunds if each.parts is not None and not each.is_reversed]

    def _with(self, refund: Refund) -> "Sale":
        by_id = {each.id: each for each in (*self.refunds, refund)}
        return replace(self, refunds=tuple(by_id.values()))


@dataclass(frozen=True)
class Step:
    kind: EntryKind
    before: Sale
    after: Sale
    # When it happened, if that is known.
    at: datetime | None = None
    refund: Refund | None = None

    @property
    def postings(self) -> dict[Account, int]:
        return _change(self.before.position, self.after.position)

    @property
    def entries(self) -> dict[EntryKind, dict[Account, int]]:
        """A refund's entry must match its credit notes, so its effect on a dispute goes apart."""
        if self.refund is None or self.before == _undisputed(self.before):
            return {self.kind: self.postings}
        own = _change(_undisputed(self.before).position, _undisputed(self.after).position)
        return {self.kind: own, EntryKind.DISPUTE: _change(own, self.postings)}


def steps(
    sale: Sale, rates: Mapping[str, int], opens_at: datetime | None, *, in_turn: bool = True
) -> Iterator[Step]:
    """`rates` are the stores' commissions as they were when the order was placed."""
    while step := _next_step(sale, rates, opens_at, in_turn):
        yield step
        sale = step.after


def _next_step(
    sale: Sale, rates: Mapping[str, int], opens_at: datetime | None, in_turn: bool
) -> Step | None:
    booked, payment = sale.booked, sale.payment
    if not (payment and sale.order):
        return None
    rates = dict.fromkeys(rates, 0) if sale.predates_books else rates
    if booked is None:
        booked = Booked(rates, is_withheld=sale.predates_books)
        return Step(EntryKind.SALE, sale, replace(sale, booked=booked), payment.paid_at)
    if booked.commission_rates != rates:
        corrected = replace(booked, commission_rates=rates)
        return Step(EntryKind.COMMISSION_CORRECTED, sale, replace(sale, booked=corrected))
    # A credit note's tax depends on the refunds before it, so each waits for its turn.
    if (refund := sale.next_refund) and not (in_turn and (refund.turn or 0) > booked.turn + 1):
        booked = replace(booked, turn=max(booked.turn, refund.turn or 0))
        after = replace(sale.book_refund(refund), booked=booked)
        if refund.parts is None:
            at = refund.succeeded_at or refund.created_at
            return Step(EntryKind.REFUND, sale, after, at, refund)
        return Step(EntryKind.REFUND_FAILED, sale, after, refund=refund)
    if (booked.disputed, booked.withdrawn) != (sale.disputed, sale.withdrawn):
        booked = replace(booked, disputed=sale.disputed, withdrawn=sale.withdrawn)
        return Step(EntryKind.DISPUTE, sale, replace(sale, booked=booked))
    if booked.is_withheld and opens_at:
        settled = by_store(sale.kept) if payment.paid_at < opens_at else {}
        booked = replace(booked, is_withheld=False, settled=dict(settled))
        return Step(EntryKind.OPENING, sale, replace(sale, booked=booked))
    return None


def _undisputed(sale: Sale) -> Sale:
    return replace(sale, booked=sale.booked and replace(sale.booked, disputed=Disputed()))


def _change(before: Postings, after: Postings) -> dict[Account, int]:
    change = Counter(after)
    change.subtract(before)
    return {account: amount for account, amount in change.items() if amount}


def _gross(lines: tuple[SoldLine, ...]) -> Gross:
    return gross_of(Part(line.store_id, line.tax_rate, line.amount) for line in lines)


def _move(position: Counter[Account], amount: int, debit: Account, credit: Account) -> None:
    position[debit] += amount
    position[credit] -= amount
