"""The audit names a damaged figure. Every test with a `shop` shows that it passes true ones."""

import pytest

from services.depot.tests.shop import Shop, audit

_TEA = "stock_id = 'tea' AND kind"


@pytest.mark.parametrize(
    ("damage", "finding"),
    [
        ("stock SET shelf = 9", "product tea has 9 on the shelf; its movements leave 4"),
        ("stock SET needed = 0", "product tea has 0 needed from the shelf; its lists say 4"),
        ("stock SET in_trolleys = 0", "product tea has 0 in trolleys; its movements say 2"),
        ("stock SET in_bags = 1", "product tea has 1 in bags; its lists say 3"),
        ("stock SET short = 2", "product tea is said to be 2 short, but lacks 0"),
        ("stock SET counted_at = NULL", "product tea has a count that is ignored"),
        (
            f"stock_movements SET quantity = 9 WHERE {_TEA} = 'counted'",
            "product tea is oversold by 1",
        ),
        (
            f"stock_movements SET at = now() + '1 hour' WHERE {_TEA} = 'counted'",
            "product tea has 4 on the shelf; its movements leave 10",
        ),
        (
            f"stock_movements SET delta = 0 WHERE {_TEA} = 'bagged'",
            "product tea has 6 on hand; its history adds up to 9",
        ),
        (
            f"stock_movements SET quantity = 2 WHERE {_TEA} = 'not_found'",
            "order trolley has 1 not found; its movements say 2",
        ),
        (
            "shopping_lists SET status = 'cancelled' WHERE id = 'bag'",
            "order bag has 3 put back; its movements say 0",
        ),
        (
            "shopping_lists SET lines = jsonb_set(lines, '{0,marked}', '3') WHERE id = 'trolley'",
            "order trolley has 3 in the trolley; its movements say 2",
        ),
    ],
)
def test_it_names_a_figure_that_does_not_follow(depot, damage, finding):
    shop = Shop(depot)
    shop.count("tea", 10)
    for order, quantity in {"bag": 3, "trolley": 3, "waiting": 4}.items():
        shop.order(order, tea=quantity)
    shop.finish("bag")
    shop.mark("tea", 2, "trolley")
    assert audit(depot) == set()

    depot.sql(f"UPDATE {damage}")

    assert finding in audit(depot)
