"""The stores that the shoppers buy from."""

from mallbots_cli.client import Client
from mallbots_cli.development.showroom import open_showroom

ON_HAND = 10_000


def open_stores(admin: Client) -> list[str]:
    """Returns the products' ids. A second run finds the same stores, and restocks them."""
    products = [product for product, count in open_showroom(admin).items() if count]
    for product in products:
        admin.set_stock(product, ON_HAND)
    return products
