import random

import pytest

from mallbots_mall.apportioning import share


@pytest.mark.parametrize("seed", range(3))
def test_shares_add_up_and_each_is_within_a_penny(seed):
    chance = random.Random(seed)
    for _ in range(500):
        weights = {(n,): chance.randint(0, 10 ** chance.randint(0, 7)) for n in range(6)}
        total = sum(weights.values())
        amount = chance.randint(0, total)

        shares = share(amount, weights)

        assert shares.total() == amount
        assert all(abs(shares[n] * total - amount * weights[n]) <= total for n in weights)
        assert all(0 <= shares[n] <= weights[n] for n in weights)


def test_a_groups_share_does_not_depend_on_how_it_is_split():
    assert share(1, {("a", 1): 3, ("a", 2): 3, ("b", 1): 5}) == {("a", 1): 1}


def test_no_more_is_shared_than_the_weights_come_to():
    assert share(9, {("a",): 2, ("b",): 0}) == {("a",): 2}
