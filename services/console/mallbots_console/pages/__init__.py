"""The routes of the pages, by who uses them."""

from mallbots_console.pages import counter, picking
from mallbots_console.pages.admin import books, doctor, operations, pickup, reconciliation, webhooks
from mallbots_console.pages.customer import account, basket, checkout, new_card, orders, shop
from mallbots_console.pages.store import (
    bank_account,
    importing,
    products,
    sales,
    scale,
    settings,
    stripe_account,
)
from mallbots_console.pages.store import books as store_books

PAGES = (
    *(account, shop, basket, checkout, orders, new_card),
    *(picking, counter),
    *(products, sales, store_books, importing),
    *(settings, stripe_account, bank_account, scale),
    *(operations, pickup, webhooks, books, reconciliation, doctor),
)
