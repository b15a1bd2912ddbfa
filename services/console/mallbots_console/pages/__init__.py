"""The routes of the pages, a module for each place in the mall."""

from mallbots_console.pages import (
    account,
    basket,
    books,
    checkout,
    counter,
    depot,
    importing,
    merchant,
    new_card,
    ops,
    orders,
    pickup,
    sales,
    shop,
    stores,
    webhooks,
)

PAGES = (
    *(account, shop, basket, checkout, orders, new_card),
    *(depot, counter, merchant, sales, importing, stores, ops, pickup, webhooks, books),
)
