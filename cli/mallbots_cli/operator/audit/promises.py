"""The promises, as checks on the books.

What a saga or an owed call is still working on is waiting, which is no breach.
A check sees one part of the books at a time, so it can compare only rows that share an id.
"""

from dataclasses import dataclass

from mallbots_cli.operator.audit.books import Books
from mallbots_cli.operator.audit.checks import (
    accounts,
    charges,
    copies,
    notes,
    orders,
    reservations,
    stock,
)


@dataclass(frozen=True, order=True)
class Breach:
    promise: int
    subject: str
    detail: str


def breaches(books: Books) -> set[Breach]:
    checks = [
        (1, orders.no_service_is_on_hold),
        (1, orders.no_order_is_lost),
        (1, orders.every_order_ends_or_waits),
        (2, charges.only_goods_handed_over_are_invoiced),
        (2, charges.each_invoice_is_charged_once),
        (2, charges.lost_disputes_are_known),
        (3, stock.stock_follows_from_its_movements),
        (3, stock.movements_follow_from_the_lists),
        (3, reservations.only_live_orders_hold_stock),
        (3, reservations.slots_are_held_within_capacity),
        (3, reservations.only_live_orders_hold_money),
        (4, copies.search_agrees),
        (4, copies.notifications_agree),
        (4, notes.no_note_outlives_its_customer),
        (4, notes.no_copy_keeps_an_erased_note),
        (5, accounts.every_sale_is_booked),
        (5, accounts.each_store_bears_its_own),
        (5, accounts.the_accounts_add_up),
        (5, accounts.each_payout_is_made_once),
        (5, accounts.each_transaction_is_booked_once),
        (5, accounts.commission_is_invoiced_once),
    ]
    return {Breach(promise, *finding) for promise, check in checks for finding in check(books)}


def waiting(books: Books) -> dict[str, int]:
    return {
        "sagas": sum(saga.unfinished for saga in books.sagas.values()) + len(books.paying_out),
        "stuck_sagas": sum(
            saga.stuck for saga in (*books.sagas.values(), *books.paying_out.values())
        ),
        "card_calls": sum(bool(payment.owed) for payment in books.payments.values())
        + sum(invoice.pending_refunds for invoice in books.invoices.values()),
        "hand_overs": sum(invoice.status == "charged" for invoice in books.invoices.values()),
        "discrepancies": sum(listed.open for listed in books.discrepancies.values()),
        "emails": sum(notices.pending for notices in books.notices.values()),
    }
