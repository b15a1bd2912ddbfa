"""Questions to the index `products_by_grams`. It may find too many products, and never too few.

For each text of a product, the index has every letter and every run of three, after a mark that
says which text it is: `Ntea` for a name with "steak" in it. It also has the store and each level
of the category. The database's function `product_grams` makes these, and a question is a tsquery.
"""

from collections.abc import Iterable, Sequence
from enum import StrEnum

import sqlalchemy as sa
from sqlalchemy.dialects.postgresql import TSQUERY

from mallbots_stores.tables import products

# None asks nothing, so every product passes.
Question = str | None

# More letters of a word would hardly narrow it down further.
_LETTERS_ASKED = 40
# A question has at most a megabyte.
STORES_ASKED = 100
_GRAMS = sa.func.product_grams(*products.c["words", "name_words", "category", "store_id"])


class Text(StrEnum):
    WORDS = "W"
    # Only here may a part begin or end with a space.
    NAME = "N"
    CATEGORY = "C"


def has_part(text: Text, part: str) -> Question:
    if len(part) == 1:
        return _gram(text + part)
    if len(part) == 2:
        return f"{_gram(text + part)}:*"
    starts = range(min(len(part), _LETTERS_ASKED) - 2)
    return all_of(_gram(text + part[at : at + 3]) for at in starts)


def is_in_category(category: str) -> Question:
    return all_of(_gram("L" + level.strip(" ")) for level in category.split(">") if level)


def is_in_store(store_id: str) -> Question:
    return _gram(f"S{store_id}")


def is_in_any_store(store_ids: Sequence[str]) -> Question:
    """There must be at least one."""
    return any_of(map(is_in_store, store_ids)) if len(store_ids) <= STORES_ASKED else None


def all_of(questions: Iterable[Question]) -> Question:
    asked = " & ".join(filter(None, dict.fromkeys(questions)))
    return f"({asked})" if asked else None


def any_of(questions: Iterable[Question]) -> Question:
    """There must be at least one."""
    distinct = dict.fromkeys(questions)
    return None if None in distinct else f"({' | '.join(filter(None, distinct))})"


def passes(question: Question) -> sa.ColumnElement[bool]:
    """Use it as a query's only condition. By any other index, Postgres makes each row's grams."""
    return _GRAMS.bool_op("@@")(sa.cast(question, TSQUERY)) if question else sa.true()


def _gram(text: str) -> str:
    return "'{}'".format(text.replace("\\", "\\\\").replace("'", "''"))
