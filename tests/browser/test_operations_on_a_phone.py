"""Nothing under Operations is hidden without a sign, or shown as fine when it is not known."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import SMALLEST_PHONE
from tests.support.mall import answer, unique
from tests.support.waiting import eventually

OUT_OF_SIGHT = """() => [...document.querySelectorAll("nav a, td")]
  .filter(each => each.getBoundingClientRect().right > innerWidth).map(each => each.innerText)"""
ARROW = "(row, side) => getComputedStyle(row, side).visibility"


@pytest.fixture
def window():
    return {"viewport": SMALLEST_PHONE}


def test_every_tab_and_every_services_figures_fit_the_window(person):
    admin = person("admin")

    admin.open("/ops")

    admin.has_in_view("Payouts")
    assert admin.page.evaluate(OUT_OF_SIGHT) == []


def test_a_row_that_scrolls_sideways_points_to_what_is_hidden(person, mall):
    def arrows():
        return [row.evaluate(ARROW, side) for side in ("::before", "::after")]

    for _ in range(3):
        mall.product(100, store=mall.open_store(unique("Shop")))
    visitor = person(None)
    visitor.open("/")
    row = visitor.page.get_by_role("navigation", name="Stores")
    eventually(lambda: arrows() == ["hidden", "visible"])

    row.evaluate("row => row.scrollTo(row.scrollWidth, 0)")

    eventually(lambda: arrows() == ["visible", "hidden"])


def test_closing_a_slot_warns_in_view_of_its_orders_but_not_of_collected_ones(person, mall, slot):
    def order():
        shopper, items = mall.customer(), [{"product_id": mall.product(300), "quantity": 1}]
        body = {"payment_id": shopper.hold(300), "items": items, "slot_id": slot}
        return mall.until_decided(answer(shopper.post("/orders", body), 202)["id"])

    waiting, collected = order(), order()
    mall.picker().pick(collected["id"])
    mall.counter.hand_over(collected["id"])
    admin = person("admin")
    admin.open("/ops/pickup")

    admin.fill("Closed dates", waiting["slot"]["starts_at"][:10])
    admin.button("Save").click()

    admin.has_in_view("The counter is now closed in the slot of")
    expect(admin.page.locator("#stranded")).to_contain_text(waiting["code"])
    admin.does_not_see(collected["code"])
    eventually(lambda: mall.admin.post(f"/orders/{waiting['id']}/cancel").is_success)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("service", "page", "none"),
    [("search", "orders", "No order matches"), ("depot", "pickup", "No slots")],
)
def test_no_list_reads_as_empty_while_its_service_is_down(person, stopped, service, page, none):
    admin = person("admin")
    with stopped(service):
        for path, said, misleading in [
            ("/ops", f"The {service} service is down", "Nothing is overdue"),
            ("/ops/dead-letters", f"Not known for {service}", "No dead letters"),
            ("/ops/owed", f"The {service} service is not answering", "Nothing is overdue"),
            (f"/ops/{page}", f"The {service} service is not answering", none),
        ]:
            admin.open(path)
            admin.sees(said)
            admin.does_not_see(misleading)
