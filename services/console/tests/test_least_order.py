"""A basket that is too small says so before any card is held."""

import re

import pytest

from services.console.tests.answers import BASKET
from services.console.tests.answers import BASKET_ITEM as GUM

FLOUR = GUM | {"product_id": "flour", "name": "Flour", "unit": "kg", "too_little": True}


@pytest.mark.parametrize(
    ("basket", "shown", "answered"),
    [
        (
            {"items": [GUM], "least_order": 50, "lacking": 20},
            "The least order is $0.50. Add $0.20 more.",
            "Add $0.20 more to place this order.",
        ),
        ({"items": [GUM, FLOUR]}, "Raise the weight", "Too little to sell: Flour."),
    ],
)
def test_it_says_what_is_lacking(console, neighbours, sign_in, basket, shown, answered):
    for path in "GET /baskets/current", "GET /baskets/b1":
        neighbours.answers[path] = 200, BASKET | basket
    sign_in()

    page = console.get("/basket").text
    form = dict(re.findall(r'type="hidden" name="(csrf|version|total)" value="(.*?)"', page))
    after_sending = console.post("/basket/b1/checkout", data=form, follow_redirects=True).text

    assert shown in page
    assert "<button disabled>Place order" in page
    assert answered in after_sending
