from mallbots_mall.sold_lines import PickedItem, SoldLine

EDAM = {"product_id": "edam", "store_id": "deli", "name": "Edam", "unit_price": 2000}
BRIE = {"product_id": "brie", "name": "Brie", "unit_price": 1250, "quantity": 400, "amount": 500}
BRIE |= {"tax_rate": 700, "min_age": None}


def lines_of(**item):
    picked = PickedItem.model_validate(EDAM | item)
    return picked.own_line(SoldLine), picked.substitute_line(SoldLine)


def test_a_substitute_is_a_line_of_its_own_and_takes_its_part_of_the_amount():
    terms = {"unit": "kg", "tax_rate": 500}

    assert lines_of(line_id="1", picked=50, picked_amount=600, terms=terms, substitute=BRIE) == (
        SoldLine("1", "edam", 50, 100, "deli", "Edam", "kg", 2000, 500),
        SoldLine("1", "brie", 400, 500, "deli", "Brie", "kg", 1250, 700),
    )


def test_what_was_not_found_is_no_line():
    assert lines_of(line_id="1", picked=0, picked_amount=0) == (None, None)


def test_a_line_of_the_first_release_is_known_by_its_product_and_priced():
    own, _ = lines_of(picked=2)

    assert (own.line_id, own.amount) == ("edam", 4000)
