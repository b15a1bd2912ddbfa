"""Visitors share the shop's pages for a few seconds, and nobody else ever does."""

import asyncio

import pytest
from fastapi import Response

from mallbots_console.rendering import ASSETS
from mallbots_console.visitor_pages import FRESH_SECONDS, VisitorPages
from services.console.tests.answers import BASKET, BASKET_ITEM, PRODUCT, STORE, page, problem
from services.console.tests.pages import submit

PAGES = "/", "/?q=tea", "/stores/s1", "/products/p1"


@pytest.fixture
def sell(neighbours):
    def named(name):
        product = PRODUCT | {"name": name}
        neighbours.answers |= {"GET /products": page(product), "GET /products/p1": (200, product)}

    basket = BASKET | {"items": [BASKET_ITEM]}
    neighbours.answers |= {"GET /stores/s1": (200, STORE), "GET /baskets/current": (200, basket)}
    named("Sencha")
    return named


def showing(console, text):
    return [path for path in PAGES if text in console.get(path).text]


def test_visitors_share_each_page_until_it_is_five_seconds_old(console, sell):
    now = 0
    console.app.state.visitor_pages = VisitorPages(lambda: now)
    first = console.get("/")
    showing(console, "Sencha")
    sell("Matcha")

    assert showing(console, "Matcha") == []
    assert console.get("/").headers == first.headers
    assert "Matcha" in console.get("/?q=matcha").text
    now = FRESH_SECONDS
    assert showing(console, "Matcha") == [*PAGES]


def test_a_person_who_is_signed_in_neither_takes_a_page_nor_leaves_one(console, sell, sign_in):
    console.get("/")
    sell("Matcha")
    sign_in()

    assert showing(console, "Matcha") == showing(console, "View basket") == [*PAGES]
    console.cookies.clear()
    assert showing(console, "View basket") == showing(console, "Sign out") == []


def test_a_notice_is_shown_to_the_one_visitor_that_it_is_for(console, sell, sign_in):
    console.get("/")
    sign_in()
    submit(console, "/sign-out")

    assert showing(console, "You are signed out.") == ["/"]
    assert showing(console, "You are signed out.") == []


def test_a_merchants_form_ends_the_sharing_at_once(console, sell, sign_in):
    showing(console, "Sencha")
    sign_in()
    sell("Matcha")
    submit(console, "/merchant/products/p1", name="Matcha", price="1", version="1")
    console.cookies.clear()

    assert showing(console, "Matcha") == [*PAGES]


@pytest.mark.parametrize("call", ["GET /stores/s1", "GET /stock/availability"])
@pytest.mark.parametrize("status", [404, 503])
def test_neither_an_error_nor_a_page_that_lacks_a_part_is_kept(
    console, sell, neighbours, call, status
):
    neighbours.answers[call] = problem(status, "no")
    console.get("/products/p1")
    neighbours.answers["GET /stores/s1"] = 200, STORE
    neighbours.answers["GET /stock/availability"] = page({"product_id": "p1", "level": "out"})

    assert "Sold out" in console.get("/products/p1").text


def test_a_browser_keeps_files_and_no_page(console, sell):
    paths = "/", "/", f"{ASSETS}/console.css", "/static/mark.svg", f"{ASSETS}/none.js"

    assert [console.get(path).headers["Cache-Control"] for path in paths] == [
        "no-store",
        "no-store",
        "public, max-age=31536000, immutable",
        "public, max-age=3600",
        "no-store",
    ]


class Drawing:
    """Counts the pages that it draws, each of `size` bytes."""

    def __init__(self, size=1):
        self.pages, self.size, self.count = VisitorPages(lambda: 0), size, 0
        self.meanwhile = lambda: None

    async def _draw(self):
        self.count += 1
        await asyncio.sleep(0)
        self.meanwhile()
        return Response(b"x" * self.size)

    def at_once(self, *addresses):
        async def visit():
            asked = (self.pages.get(each, self._draw, lambda: True) for each in addresses)
            await asyncio.gather(*asked)

        asyncio.run(visit())
        return self.count


def test_visitors_who_come_together_wait_for_one_drawing():
    assert Drawing().at_once("/", "/", "/", "/?q=tea") == 2


def test_a_page_that_was_begun_before_a_merchants_change_is_not_kept():
    drawing = Drawing()
    drawing.meanwhile = drawing.pages.forget

    assert [drawing.at_once("/"), drawing.at_once("/")] == [1, 2]


@pytest.mark.parametrize("size", [3_000_000, 9_000_000])
def test_only_so_many_bytes_are_kept(size):
    drawing = Drawing(size)

    assert [drawing.at_once(address) for address in "abca"] == [1, 2, 3, 4]
