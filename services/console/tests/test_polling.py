import pytest
from playwright.sync_api import expect

from mallbots_chassis.testing.servers import serving
from tests.support.browser import chromium


@pytest.mark.slow
def test_a_page_that_waits_out_an_outage_stops_asking_once_it_is_refused(console, neighbours):
    neighbours.answers = {"GET /stores/1": (503, {"code": "unavailable", "detail": "Down."})}
    with serving(console.app) as url, chromium() as browser:
        page = browser.new_page()
        page.goto(f"{url}/stores/1")
        expect(page.locator("[data-poll]")).to_contain_text("cannot do this just now")

        neighbours.answers = {"GET /stores/1": (404, {"code": "not_found", "detail": "Gone."})}
        expect(page.locator("main")).to_contain_text("That is not here")
        expect(page.locator("[data-poll]")).to_have_count(0)
