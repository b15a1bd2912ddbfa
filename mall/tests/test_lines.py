import pytest

from mallbots_mall.lines import PricedLine, Terms, hold_for, total_of, with_id_and_amounts

OLD_TEA = {"product_id": "tea", "unit_price": 300, "quantity": 3}


def test_a_hold_covers_the_tolerance_of_weighed_lines_only():
    tea = PricedLine("tea", "tea", "grocer", "Tea", 300, 2, 600)
    ham = PricedLine("ham", "ham", "deli", "Ham", 2000, 250, 500, Terms("kg", tolerance=1000))

    assert (total_of([tea, ham]), hold_for([tea, ham])) == (1100, 1150)


@pytest.mark.parametrize(("picked", "picked_amount"), [(None, None), (0, 0), (2, 600)])
def test_a_line_of_the_first_release_gains_its_id_and_amounts(picked, picked_amount):
    old = OLD_TEA | {"picked": picked}
    gained = {"line_id": "tea", "amount": 900, "picked_amount": picked_amount}

    assert with_id_and_amounts(old) == old | gained


def test_amounts_that_a_line_has_are_never_worked_out_again():
    line = OLD_TEA | {"line_id": "first", "amount": 1, "picked": 2, "picked_amount": 0}

    assert with_id_and_amounts(line) == line


def test_a_malformed_line_is_left_for_validation_to_refuse():
    assert with_id_and_amounts("tea") == "tea"
    assert with_id_and_amounts(OLD_TEA | {"unit_price": "300"})["amount"] is None
