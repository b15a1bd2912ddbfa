import re

import pytest

from services.console.tests.answers import PRODUCT, page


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
