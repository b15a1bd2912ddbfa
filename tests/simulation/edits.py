"""Ways to break the services' source. The simulator must catch every one of them.

An edit is a list of replacements: a module, some text that it has once, and what to put there.
"""

from importlib.util import find_spec
from pathlib import Path

_DEPOT = "mallbots_depot.picking.domain"
_GOODS = "mallbots_depot.picking.progress"
_MOVEMENTS = "mallbots_depot.stock.counting"
_STOCK = "mallbots_depot.stock.figures"
_ORDERING = "mallbots_ordering.domain"
_LINES = "mallbots_ordering.lines"
_BINDING = "mallbots_payments.domain.binding"
_HOLD = "mallbots_payments.domain.payment"
_INVOICE = "mallbots_payments.domain.invoice"
_REFUNDING = "mallbots_payments.domain.refunding"
_SHARES = "mallbots_payments.domain.shares"
_COUNTER = "mallbots_payments.api.invoices"
_ENGINE = "mallbots_chassis.sagas.rules"
_INBOX = "mallbots_chassis.messaging.inbox"
_UNANSWERED = "[move.step for move in saga.awaiting]"

# Those of docs/architecture.md. Three of them are kept in two places.
SIX_RULES = {
    "depot forgets a refusal": [
        (
            _DEPOT,
            "    if known is not None:\n",
            '    if known is not None and not (known.refusal or "").startswith("Not enough"):\n',
        ),
        # Or the unit of work would refuse to overwrite the list.
        ("mallbots_chassis.storage.rows", "in self._write_once if before else ():", "in ():"),
    ],
    "payments forgets that it said yes": [
        (_BINDING, "    if known is not None:\n", "    if known is not None and known.refusal:\n")
    ],
    "depot leaves no tombstone": [
        (
            "mallbots_depot.picking.handlers",
            "    save_list(tx, domain.cancel_list(",
            "    known and save_list(tx, domain.cancel_list(",
        )
    ],
    "payments leaves no tombstone": [
        (
            "mallbots_payments.tables",
            "    return BINDINGS.save(tx, answer)",
            "    is_new = BINDINGS.before(tx, answer.id) is None\n"
            '    return answer if is_new and answer.refusal == "The order is off." '
            "else BINDINGS.save(tx, answer)",
        )
    ],
    "an unanswered step is not undone at the deadline": [
        (_ENGINE, "not_done=[])", f"not_done={_UNANSWERED})")
    ],
    "a refused step's unanswered sibling is not undone": [
        (_ENGINE, "not_done=[move.step])", f"not_done={_UNANSWERED})")
    ],
    "the deadline undoes the pivot": [
        (_ENGINE, " and saga.step < plan.pivot", " and saga.step <= plan.pivot")
    ],
    "shopping starts before approval": [
        (
            "mallbots_cosec.create_order",
            "Step(approve_order, pivot=True),\n    Step(initiate_shopping),",
            "Step(initiate_shopping),\n    Step(approve_order, pivot=True),",
        )
    ],
    "ordering cancels a ready order": [
        (
            _ORDERING,
            "case Status.PENDING | Status.APPROVED:",
            "case Status.PENDING | Status.APPROVED | Status.READY:",
        )
    ],
}

RELEASED_FAULTS = {
    "an answer is recorded against the order that the hold had before the call": [
        (
            "mallbots_payments.calls.holds",
            "partial(self._observe, id_=hold.id, intent=intent)",
            "partial(self._observe, id_=hold.id, intent=intent) if hold.order_id else "
            "lambda tx: PAYMENTS.save(tx, PAYMENTS.lock(tx, hold.id).observe(intent, tx.now))",
        )
    ],
    "two lines of one product are checked one by one": [
        (
            "mallbots_mall.pricing",
            "self.price(*lines) for lines in by_product.values()",
            "PricedLine(**vars(self.price(line)) | {'line_id': f'{n}'})"
            " for n, line in enumerate(sum(by_product.values(), []))",
        ),
        (
            "mallbots_depot.stock.figures",
            "wanted[shelves[product_id].id] += quantity",
            "wanted[shelves[product_id].id] = quantity",
        ),
    ],
}

OTHERS = {
    "a hold can be bound twice": [
        (
            _HOLD,
            "        if self.status is not Status.AUTHORIZED:\n",
            "        if self.status not in (Status.AUTHORIZED, Status.CONFIRMED):\n",
        )
    ],
    "anybody's hold will do": [(_HOLD, "if self.customer_id != charge.customer_id:", "if False:")],
    "the whole hold is captured": [
        (_INVOICE, "hold.capture(self.amount, now)", "hold.capture(hold.amount, now)")
    ],
    "a capture that lands after a cancel is kept": [
        (_HOLD, "return Call.REFUND if self.money.refundable else None", "return None")
    ],
    "a replaced hold is not released": [(_INVOICE, "[bound, *released]", "[bound]")],
    "a short capture by hand counts as payment": [
        (_HOLD, " if self.money.secure >= (self.to_capture or 0):", ":")
    ],
    "a refund is asked for again without a look": [
        ("mallbots_payments.domain.refund", ":refund:{self.spent_keys}", ":refund:{self.tries}"),
        ("mallbots_payments.processor.client", "if refund.tries > 1:", "if False:"),
    ],
    "an excess is never refunded": [
        (
            "mallbots_payments.domain.billing",
            "if not self.excess or has_failed",
            "if True or has_failed",
        )
    ],
    "a handed back hold stays with its order": [
        (_BINDING, "bound.unbind() if bound else None", "None")
    ],
    "depot sells what is reserved": [
        (_STOCK, "quantity <= self.available", "quantity <= self.on_hand")
    ],
    "missing goods go back on sale": [
        (_GOODS, "not_found=rest if is_rest_lost else 0", "not_found=0")
    ],
    "a list is cancelled twice": [
        (
            _DEPOT,
            "return self if self.status is Status.CANCELLED else self._become(",
            "return self._become(",
        ),
        (_GOODS, "if after.is_cancelled and not before.is_cancelled:", "if after.is_cancelled:"),
        (_GOODS, "if change.before != change.after]", "]"),
        (
            _GOODS,
            "if before and _stage(before) == _stage(after):",
            "if before and _stage(before) == _stage(after) and not _stage(after)[0]:",
        ),
    ],
    "a late command opens a list again": [
        (_DEPOT, " if self.status is Status.PENDING else self", "")
    ],
    "the inbox commits before its handlers": [
        (
            _INBOX,
            "            self._apply(tx, self._claim(tx, deliveries, wait))",
            "            new = self._claim(tx, deliveries, wait)\n"
            "            tx.commit()\n"
            "            self._apply(tx, new)",
        )
    ],
    "one duplicate drops its whole batch": [
        (_INBOX, "if id_ in claimed]", "if len(claimed) == len(by_id)]")
    ],
    "the inbox lets duplicates through": [(_INBOX, " if id_ in claimed]", "]")],
    "a late reply counts as the awaited one": [
        (
            "mallbots_chassis.sagas.coordinator",
            '            kind, detail = "succeeded", None\n',
            '            kind, detail = "succeeded", None\n'
            "            move = move if move in saga.awaiting else [*saga.awaiting, move][0]\n",
        )
    ],
    "the saga does not wait for a sibling": [
        (_ENGINE, "if others := [other.step for", "if others := [] and [other.step for")
    ],
    "a repeated request is done again": [
        ("mallbots_chassis.http.idempotency", "if key is not None:", "if False:")
    ],
    "search keeps the last event to arrive": [
        ("mallbots_search.handlers", "known is None or known.version <= event.version", "True")
    ],
    "a cancelled order is mailed as ready": [
        (
            "mallbots_notifications.for_customers.threads",
            "if self.is_cancelled and notice.kind in (Kind.APPROVED, Kind.READY):",
            "if False:",
        )
    ],
    "a checkout ignores the version that was shown": [
        ("mallbots_baskets.domain", "if version not in (None, self.version):", "if False:")
    ],
    "a shelf count forgets the trolleys": [
        (_MOVEMENTS, "Basis.SHELF: 0,", "Basis.SHELF: places.in_trolleys,")
    ],
    "a till's count forgets the bags": [
        (_MOVEMENTS, "places.in_trolleys + places.in_bags,", "places.in_trolleys,")
    ],
    "a slot takes any number": [("mallbots_depot.slots.domain", "if remaining < 1:", "if False:")],
    "a cancelled order keeps its slot": [
        ("mallbots_cosec.cancel_order", "if order.slot_id else None", "if False else None")
    ],
    "a heavy piece costs its whole weight": [
        (
            _LINES,
            "quantity, self.terms.unit, most=self.max_amount)",
            "quantity, self.terms.unit, most=10**9)",
        )
    ],
    "a substitute costs its own price": [
        (_LINES, "min(other.price, self.unit_price)", "other.price")
    ],
    "a substitute is not reserved": [
        (
            _GOODS,
            "more = after.picked - before.picked",
            "more = 0 if self.line.stands_in else after.picked - before.picked",
        )
    ],
    "perishables are restocked": [(_GOODS, "if self.line.terms.perishable:", "if False:")],
    "the age check can be skipped": [
        (_INVOICE, "if self.min_age and not hand_over.age_checked:", "if False:")
    ],
    "a reference gets a second hold": [
        ("mallbots_payments.api.payments", "    REFERENCES.save(tx, reference)\n", "")
    ],
}

_TRANSFERS = "mallbots_payments.calls.transfers"
BOOKS = {
    "a transfer is tried again under a new key, without looking": [
        (_TRANSFERS, "made := self._processor.connect.transfer_for(request.id):", "made := None:")
    ],
    "a charge's fee is not booked": [
        ("mallbots_ledger.domain.balance_transaction", "{accounts.FEES: fee}", "{}")
    ],
    "a failed payout stays off the balance": [
        ("mallbots_ledger.domain.payout", "in_transit, paid),", "in_transit, source),")
    ],
    "a line can be returned twice": [
        (_REFUNDING, "invoice.waived, returned(refunds), shares", "invoice.waived, [], shares")
    ],
    "a repeated restock counts again": [
        (_DEPOT, "returned=max(x.returned, in_all", "returned=x.returned + max(0, in_all")
    ],
    "a refund that fails late stays in the books": [
        ("mallbots_ledger.domain.sale", "is not None and not each.is_reversed]", "is not None]")
    ],
}

# Each brings back a rule of release 0.2.0, under which ordinary people made a figure wrong.
OLD_STOCK_RULES = {
    "an order before the first count reserves nothing": [
        (
            _STOCK,
            "needed=self.needed + more)",
            "needed=max(0, self.needed + more * self.is_counted))",
        )
    ],
    "a late count is placed at its arrival": [
        ("mallbots_depot.stock.bulk_count_api", "min(body.as_of or room.now, room.now)", "room.now")
    ],
    "a late count forgets what has gone back since": [
        (
            _MOVEMENTS,
            "key=lambda movement: movement.at)",
            "key=lambda m: (getattr(m, 'kind', None) is not Kind.RETURNED, m.at))",
        )
    ],
    "missing goods are written off when the list is finished": [
        (_GOODS, "has_looked and not (line", "shopping.was_picked and not (line")
    ],
    "a SKU that is added again has a new shelf": [
        ("mallbots_depot.stock.new_products", "    if event.continues:\n", "    if False:\n")
    ],
    "a till's negative count is refused": [
        ("mallbots_depot.stock.bulk_count_api", "ge=-MAX_ON_HAND", "ge=0")
    ],
    "a count from a fast clock outranks later ones": [
        ("mallbots_depot.stock.stockroom", "        self._distrust_the_future()\n", ""),
    ],
    "any weight is accepted": [
        (
            "mallbots_depot.picking.lines",
            "self.is_weighed and 2 * grams",
            "False and 2 * grams",
        )
    ],
    "a list is finished without weighing": [(_DEPOT, "if unweighed:", "if False:")],
}

OLD_MONEY_RULES = {
    "a return gives back the full price": [
        (_SHARES, "_part_of(line.paid, part, line.goods)", "part.amount")
    ],
    "every store bears one store's refund": [
        (_SHARES, "if borne_by in (None, line.goods.store_id)]", "if borne_by != THE_MALL]")
    ],
    "an order of a few cents is taken": [
        ("mallbots_mall.pricing", "    if lacking:\n", "    if False:\n")
    ],
    "an amendment needs no key": [(_COUNTER, "    dependencies=[KEY_REQUIRED],\n", "")],
    "a clerk charges another amount than was shown": [
        (_COUNTER, "    invoice.must_be_for(asked.expected_amount)\n", "")
    ],
    "a late charge counts as the hand-over": [
        (_INVOICE, "return self._become(Status.CHARGED)", "return self._become(Status.PAID)")
    ],
    "a payout goes to the account in the ledger's copy": [
        (
            "mallbots_ledger.api.payouts",
            "stores.payout_account_of(STORES.read(tx, body.store_id).id, tx, admin)",
            "STORES.read(tx, body.store_id).payout_account",
        )
    ],
    "a commission is looked up by ordering's clock": [
        ("mallbots_ledger.domain.accounts", "0 < each.version <= version_seen or ", "")
    ],
    "a new owner inherits the payout account": [
        ("mallbots_stores.stores.domain", '    "payout_account",\n', "")
    ],
    "a credit note names no receipt": [
        ("mallbots_ledger.domain.receipt", "corrects=corrects,", "corrects=None,")
    ],
}

EDITS = SIX_RULES | RELEASED_FAULTS | OTHERS | BOOKS | OLD_STOCK_RULES | OLD_MONEY_RULES


def edited(edit):
    """The new source of each module that it changes."""
    sources = {}
    for module, old, new in edit:
        source = sources.get(module) or _path_of(module).read_text()
        if source.count(old) != 1:
            raise ValueError(f"{module} has {old!r} {source.count(old)} times, not once")
        sources[module] = source.replace(old, new)
    return sources


def _path_of(module):
    """Without importing its parents."""
    package, *rest = module.split(".")
    return Path(find_spec(package).origin).parent.joinpath(*rest).with_suffix(".py")
