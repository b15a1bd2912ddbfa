"""The merchant's warning about prices that release 0.1.0 stored in whole units."""

import pytest

STORE = {"id": "s1", "name": "Grocer", "location": "Level 1", "participating": True}
OLD_PRICES = "GET /stores/s1/old-prices"
TEA = {"name": "<b>Tea</b>", "currency": "HUF", "price": 5000}


@pytest.fixture
def products_page(request, neighbours, monkeypatch):
    def show(currency, old_prices):
        monkeypatch.setenv("MALLBOTS_CURRENCY", currency)
        neighbours.roles = ["merchant"]
        neighbours.answers |= {
            "GET /stores/s1/settings": (200, STORE | {"version": 1}),
            OLD_PRICES: old_prices,
        }
        request.getfixturevalue("sign_in")()
        page = request.getfixturevalue("console").get("/merchant/stores/s1")
        assert page.status_code == 200
        return page.text

    return show


def test_an_old_price_is_shown_with_what_to_do(products_page):
    page = products_page("HUF", (200, {"items": [TEA]}))

    assert "&lt;b&gt;Tea&lt;/b&gt; sells for HUF50.00" in page
    assert "mallbots correct-prices" in page


@pytest.mark.parametrize(
    ("currency", "old_prices"),
    [
        pytest.param("HUF", (200, {"items": []}), id="none is old"),
        pytest.param("HUF", (404, {"code": "not_found", "detail": "No."}), id="stores is 0.1.0"),
        pytest.param("USD", (200, {"items": [TEA]}), id="the currency was never affected"),
    ],
)
def test_there_is_no_warning_when(products_page, currency, old_prices):
    assert "correct-prices" not in products_page(currency, old_prices)
