"""One pass through the shop in Firefox."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import firefox
from tests.support.console import fill_basket, placed


@pytest.fixture(scope="module")
def browser(nowhere):
    with firefox(nowhere) as browser:
        yield browser


def test_from_a_search_to_the_collected_order(newcomer, mall, store, sell):
    sell("Crème brûlée")
    newcomer.open(f"/stores/{store}")
    newcomer.search("brulee creme")
    newcomer.sees("Best match")
    fill_basket(newcomer, store, 1)
    newcomer.fill("Email", "ada@example")
    newcomer.button("One more").click()
    newcomer.sees("$9.00")
    newcomer.button("Place order").click()
    newcomer.sees("whole email address")
    newcomer.page.reload()
    expect(newcomer.page.get_by_label("Name")).to_have_value("A Customer")

    newcomer.fill("Email", "ada@example.com")
    newcomer.page.get_by_label("3-D Secure").check()
    newcomer.button("Place order").click()
    newcomer.button("Approve").click()
    order = placed(newcomer)
    mall.picker().pick(order)
    newcomer.sees("It is at the depot")
    mall.counter.hand_over(order)

    newcomer.sees("You have collected it")
