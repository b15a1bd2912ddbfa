"""The shop shows a list whole, also one that the API gives in several pages."""

import pytest

from services.console.tests.answers import PRODUCT, STORE, page


def in_two_pages(request, first, second):
    return {request: page(first, next_cursor="more"), f"{request} more": page(second)}


def store(name):
    return STORE | {"id": name.lower(), "name": name}


def shirt(size):
    product = {"id": size, "store_id": "tailor", "sku": size, "name": f"Shirt {size}"}
    return PRODUCT | product | {"group": "g", "options": {"Size": size}}


@pytest.mark.parametrize(
    ("asked", "first", "last", "link"),
    [
        ("GET /stores", store("Baker"), store("Zymurgist"), "/stores/zymurgist"),
        ("GET /products/categories", {"name": "Ales"}, {"name": "Zips"}, "category=Zips"),
    ],
)
def test_the_shop_links_to_every_store_and_category(console, neighbours, asked, first, last, link):
    neighbours.answers |= in_two_pages(asked, first, last)

    assert link in console.get("/").text


def test_a_product_offers_every_variant(console, neighbours):
    neighbours.answers |= in_two_pages("GET /products", shirt("S"), shirt("XXL"))
    neighbours.answers["GET /products/S"] = 200, shirt("S")
    neighbours.answers["GET /stores/tailor"] = 200, store("Tailor")

    assert "/products/XXL" in console.get("/products/S").text
