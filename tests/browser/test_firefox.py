"""One pass through the shop in Firefox."""

import pytest
from selenium.webdriver import Keys

from tests.support.firefox import firefox


@pytest.mark.slow
def test_from_a_search_to_the_collected_order(stack, nowhere, api_as, mall, store, sell):
    sell("Crème brûlée")
    api_as("customer2").delete("/customers/me")
    with firefox(nowhere) as window:
        window.driver.get(stack.url)
        window.click("Sign in")
        window.until(lambda _: window.find("//button[@value='customer2']")).click()
        window.sees("Sign out")
        window.driver.get(f"{stack.url}/stores/{store}")
        window.find("//input[@type='search']").send_keys("brulee creme", Keys.ENTER)
        window.until(lambda driver: "q=brulee" in driver.current_url)
        window.click("Add Crème")
        window.click("View basket")
        window.fill("Name", "A Customer")
        window.fill("Email", "ada@example")
        window.click("One more")
        window.sees("$9.00")
        window.click("Place order")
        window.sees("whole email address")
        window.driver.refresh()
        window.until(lambda _: window.field("Name").get_property("value") == "A Customer")

        window.fill("Email", "ada@example.com")
        window.click("3-D Secure")
        window.click("Place order")
        window.click("Approve")
        window.until(lambda driver: "/orders/" in driver.current_url)
        order = window.driver.current_url.rpartition("/")[2]
        mall.picker().pick(order)
        window.sees("It is at the depot")
        mall.counter.hand_over(order)

        window.sees("You have collected it")
        assert mall.admin.read(f"/orders/{order}")["total"] == 900
