"""No refusal of the API reaches a page in the API's own words."""

import re
from pathlib import Path

import pytest

from mallbots_console.calls import Refused
from mallbots_console.wording import in_words
from mallbots_mall.api.calls import Problem
from services.console.tests.answers import PRODUCT, page

DOCUMENTS = (Path(__file__).parents[3] / "contracts/openapi").glob("*.yaml")
CODES = {code for each in DOCUMENTS for code in re.findall(r" code: (\w+)", each.read_text())}


def test_no_code_shows_its_detail():
    assert {"hold_gone", "basket_changed", "invalid_request"} <= CODES
    errors = [{"field": "payment_id", "message": "String should match 4500"}]

    # A limit's sentence has only its name and the wait in it, and the other two only money.
    for code in CODES - {"too_many_requests", "refund_too_large", "invoice_changed"}:
        problem = Problem(code=code, detail="Send payment_id, of 4500.", errors=errors)
        assert not re.search(r"_|4500", in_words(Refused(422, problem))), code


@pytest.mark.parametrize(
    "settings",
    [{"IMAGE_HOSTS": '["*.cdn.example"]', "MALL_NAME": "Hof & Halle", "LOCALE": "de"}],
)
def test_the_shop_is_the_malls_own_and_loads_pictures_only_from_allowed_hosts(console, neighbours):
    pictures = [f"https://{host}/a.png" for host in ("a.cdn.example.net", "a.cdn.example")]
    product = PRODUCT | {"price": 123450, "currency": "EUR", "images": pictures}
    neighbours.answers["GET /products"] = page(product)

    shop = console.get("/")

    assert re.findall(r'src="(https:.*?)"', shop.text) == pictures[1:]
    assert "img-src 'self' https://*.cdn.example" in shop.headers["Content-Security-Policy"]
    assert "Shop · Hof &amp; Halle" in shop.text
    assert "1.234,50\u00a0€" in shop.text


@pytest.mark.parametrize("settings", [{"CORS_ORIGINS": "https://shop.example"}])
def test_a_storefront_may_read_the_ingresss_errors_and_no_page(console):
    def is_shared(path):
        answer = console.get(path, headers={"Origin": "https://shop.example"})
        return "Access-Control-Allow-Origin" in answer.headers

    assert (is_shared("/errors/unavailable/depot"), is_shared("/")) == (True, False)
