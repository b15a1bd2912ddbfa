"""The receipts and credit notes that a step of a sale gives rise to."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

from mallbots_chassis.ids import id_of
from mallbots_ledger.domain.accounts import EntryKind, Seller, Store
from mallbots_ledger.domain.gross import tax_in
from mallbots_ledger.domain.sale import Order, Step
from mallbots_mall.sold_lines import SoldLine


@dataclass(frozen=True)
class Tax:
    rate: int
    gross: int
    tax: int


@dataclass(frozen=True)
class Receipt:
    """It is never edited, so it names the customer by id alone. Its sums are never negative."""

    id: str
    kind: str
    store_id: str
    number: int
    order_id: str
    order_code: str
    customer_id: str
    seller: Seller
    lines: tuple[SoldLine, ...]
    gross: int
    taxes: tuple[Tax, ...]
    currency: str
    issued_at: datetime
    refund_id: str | None
    predates_books: bool
    version: int = 1
    # The number of the store's document that this one corrects.
    corrects: int | None = None
    # How many documents its step of the order issued, this one included.
    issued_with: int = 1


def documents_of(step: Step) -> dict[str, str]:
    """By store, the id of the document that it issues. The same step always gives the same ids."""
    if step.kind is EntryKind.SALE:
        stores = step.after.store_ids
    else:
        before, after = step.before.kept, step.after.kept
        stores = sorted({key[0] for key in before if before[key] != after[key]})
    cause = step.refund.id if step.refund else step.after.id
    return {store_id: _id_of(cause, step.kind, store_id) for store_id in stores}


def id_of_the_corrected(step: Step, store_id: str) -> str | None:
    """A refund corrects the sale's receipt, and its failure corrects the refund's credit note."""
    if step.refund is None:
        return None
    if step.kind is EntryKind.REFUND:
        return _id_of(step.after.id, EntryKind.SALE, store_id)
    return _id_of(step.refund.id, EntryKind.REFUND, store_id)


def issue(
    id_: str, step: Step, order: Order, store: Store, at: datetime, corrected: Receipt | None
) -> Receipt:
    """A store's document for a step. A failed refund's credit note is undone by a receipt."""
    lines = step.after.lines_credited_by(step.refund.id) if step.refund else order.lines
    corrects = corrected.number if corrected else None
    taxes = tuple(_taxes(step, store.id))
    return Receipt(
        id=id_,
        kind="credit_note" if step.kind is EntryKind.REFUND else "receipt",
        store_id=store.id,
        number=store.last_number + 1,
        order_id=step.after.id,
        order_code=order.code,
        customer_id=order.customer_id,
        seller=corrected.seller if corrected else store.seller,
        lines=tuple(line for line in lines if line.store_id == store.id),
        gross=sum(tax.gross for tax in taxes),
        taxes=taxes,
        currency=order.currency,
        issued_at=at,
        refund_id=step.refund.id if step.refund else None,
        predates_books=step.after.predates_books,
        corrects=corrects,
        issued_with=len(documents_of(step)),
    )


def _id_of(cause: str, kind: EntryKind, store_id: str) -> str:
    return id_of(f"{cause}/{kind}/{store_id}")


def _taxes(step: Step, store_id: str) -> Iterator[Tax]:
    """Tax is worked out afresh on what remains, so a sale that is wholly refunded ends at zero."""
    before, after = step.before.kept, step.after.kept
    for store, rate in sorted(after, reverse=True):
        less, more = sorted((before[store, rate], after[store, rate]))
        if store == store_id and more > less:
            yield Tax(rate, more - less, tax_in(more, rate) - tax_in(less, rate))
