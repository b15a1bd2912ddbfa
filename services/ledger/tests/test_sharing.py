"""Seeded properties of the arithmetic."""

import random
from collections import Counter
from dataclasses import replace
from datetime import UTC, datetime

import pytest

from mallbots_ledger.domain.accounts import Store
from mallbots_ledger.domain.receipt import documents_of, issue
from mallbots_ledger.domain.sale import Order, Payment, Refund, Sale, steps
from mallbots_mall.lines import PricedGoods
from mallbots_mall.sold_lines import SoldLine

NOW = datetime(2026, 1, 31, tzinfo=UTC)


@pytest.mark.parametrize("seed", range(3))
def test_a_wholly_refunded_order_ends_at_zero(seed):
    chance = random.Random(seed)
    for _ in range(100):
        lines = []
        for n in map(str, range(chance.randint(1, 6))):
            price, rate = chance.randint(1, 999), chance.choice([0, 500, 2000])
            lines.append(SoldLine(n, n, 1, price, chance.choice("abc"), n, "each", price, rate))
        left = total = sum(line.amount for line in lines)
        order = Order("CODE", "customer", NOW, "USD", tuple(lines))
        refunds = []
        while left:
            turn, line = len(refunds) + 1, lines.pop() if lines and chance.random() < 0.5 else None
            refund = Refund(str(turn), chance.randint(1, left), "succeeded", NOW, 2, (), None, turn)
            if line and line.amount <= left:
                back = PricedGoods(line.line_id, line.product_id, 1, line.amount)
                refund = replace(refund, amount=line.amount, lines=(back,))
            refunds.append(refund)
            left -= refund.amount
        sale = Sale("order", order, Payment(total, 0, NOW), tuple(refunds))
        rates = {store: chance.randint(0, 10_000) for store in sale.store_ids}

        sums = Counter()
        for step in steps(sale, rates, None):
            assert sum(step.postings.values()) == 0
            sums.update(step.postings)
            for store, id_ in documents_of(step).items():
                receipt = issue(id_, step, order, Store(store), NOW, None)
                assert sum(line.amount for line in receipt.lines) == receipt.gross
                for tax in receipt.taxes:
                    sums[store, tax.rate] += tax.tax if receipt.kind == "receipt" else -tax.tax

        assert set(sums.values()) == {0}
