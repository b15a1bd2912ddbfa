"""Promise 5: the books balance and agree with the processor, and each store is paid once."""

from collections import Counter, defaultdict
from typing import Any

from mallbots_cli.operator.audit.books import WRONG_AMOUNT, Books, Findings


def every_sale_is_booked(books: Books) -> Findings:
    if books.sales is None:
        return
    kept = {hold.intent_id: hold.kept for hold in books.card_holds}
    for id_ in books.sales.keys() - books.orders.keys():
        yield f"order {id_}", "is in the books, but ordering does not have it"
    for order in books.orders.values():
        subject, sale = f"order {order.id}", books.sales.get(order.id)
        if (order.status == "completed") != (sale is not None):
            yield subject, f"is {order.status}, but is {'' if sale else 'not '}in the books"
        if sale is None or (invoice := books.invoices.get(order.id)) is None:
            continue
        if sale.has_wrong_commission:
            yield subject, "has a commission that is not its rate of what its store keeps"
        if sale.has_wrong_receipts:
            yield subject, "has receipts and credit notes that differ from its postings"
        if (
            sale.waits
            or invoice.pending_refunds
            or books.has_listed(invoice.payment_id, *WRONG_AMOUNT)
        ):
            continue
        hold = books.payments.get(invoice.payment_id)
        real = kept.get(hold.intent_id, 0) if hold and invoice.waived < invoice.amount else 0
        if sale.at_processor != real:
            yield subject, f"has {sale.at_processor} in the books, but the processor keeps {real}"


def each_store_bears_its_own(books: Books) -> Findings:
    for invoice in books.refunded_lines.values():
        subject, sale = f"order {invoice.id}", (books.sales or {}).get(invoice.id)
        stores = {(line_id, product): store for line_id, product, store, _ in invoice.lines}
        kept: Counter[str] = Counter()
        for _, _, store, amount in invoice.lines:
            kept[store] += amount
        for refund in invoice.refunds:
            for share in refund["shares"]:
                kept[stores[_line_of(share)]] -= share["kept"]
            if not refund["has_old_shares"] and (fault := _fault_in_shares(refund, stores)):
                yield subject, f"has a refund of {refund['amount']} that {fault}"
        if sale is None or sale.waits:
            continue
        for store, due in kept.items():
            if (booked := (sale.sold_by_store or {}).get(store, 0)) != due:
                yield subject, f"gives store {store} {booked}, but its own lines leave it {due}"


def _fault_in_shares(refund: dict[str, Any], stores: dict[tuple[str, str], str]) -> str | None:
    bearing = {_line_of(share) for share in refund["shares"] if share["kept"]}
    if (repaid := sum(share["paid"] for share in refund["shares"])) != refund["amount"]:
        return f"repays {repaid} on its lines"
    if refund["lines"] and bearing - set(map(_line_of, refund["lines"])):
        return "falls on goods that did not come back"
    if refund["borne_by"] and {stores[line] for line in bearing} - {refund["borne_by"]}:
        return "falls on a store that was not to bear it"
    return None


def _line_of(part: dict[str, Any]) -> tuple[str, str]:
    return part["line_id"], part["product_id"]


def the_accounts_add_up(books: Books) -> Findings:
    for id_ in books.unbalanced:
        yield f"entry {id_}", "does not balance"
    for store in books.accounts.values():
        subject = f"store {store.id}"
        if store.balance != store.owed:
            yield subject, f"has a balance of {store.balance}; its postings give {store.owed}"
        if store.paid != store.in_payouts:
            yield subject, f"has payouts of {store.in_payouts}, but {store.paid} were taken off"
        if store.receipts != store.last_number:
            yield subject, f"has {store.receipts} receipts for {store.last_number} numbers"


def each_payout_is_made_once(books: Books) -> Findings:
    made: defaultdict[str, list[tuple[int, str]]] = defaultdict(list)
    for transfer in books.card_transfers:
        made[transfer.payout_id].append((transfer.amount, transfer.account))
    for id_ in made.keys() - books.payouts.keys():
        yield f"payout {id_}", "was transferred, but the books do not have it"
    for payout in books.payouts.values():
        subject, real = f"payout {payout.id}", made[payout.id]
        due = (
            [(payout.amount, payout.account)]
            if payout.account and payout.status != "failed"
            else []
        )
        if payout.status == "pending" and due and payout.id not in books.paying_out:
            yield subject, "is pending, but no saga is paying it"
        if real != due and (real or payout.status != "pending"):
            sent = " and ".join(f"{amount} to {account}" for amount, account in real) or "nothing"
            yield subject, f"of {payout.amount} is {payout.status}, but the processor sent {sent}"


def each_transaction_is_booked_once(books: Books) -> Findings:
    for real in books.card_transactions:
        subject, known = f"transaction {real.id}", books.transactions.get(real.id)
        if known is None:
            if real.is_due:
                yield subject, "is in the processor's balance, but not in the books"
            continue
        # These amounts are booked from their sales and payouts, and are checked there.
        is_of_the_trade = known.kind in ("charge", "refund", "dispute", "transfer")
        due = real.amount * (not is_of_the_trade) - real.fee
        if (known.amount, known.booked) != (real.amount, due):
            yield subject, f"of {real.amount} should book {due}, but books {known.booked}"


def commission_is_invoiced_once(books: Books) -> Findings:
    for store in books.commission_invoices.values():
        subject = f"store {store.id}"
        if store.follows_a_gap:
            yield subject, "has a commission invoice that follows a gap in the numbers"
        if store.is_wrong:
            yield subject, "has a commission invoice that does not follow from the one before"
        if store.commission not in (None, store.up_to):
            yield (
                subject,
                f"has paid {store.commission} of commission, but is invoiced to {store.up_to}",
            )
