"""The words of a search: which products have them, and how good a match each of those is.

Each rule is here twice: as the exact condition, and as the question that narrows it down.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product as combinations

import sqlalchemy as sa
from sqlalchemy.dialects.postgresql import ARRAY

from mallbots_chassis.storage.transaction import Transaction
from mallbots_mall.search_words import fold, words_of
from mallbots_stores.products import grams
from mallbots_stores.products.grams import Question, Text
from mallbots_stores.tables import stores

# A longer query must still match in every word, but only these decide the order.
_RANKED_WORDS = 8
# Up to here, the index is asked about each way in which the words' distances can make up a rank.
_FEW_WORDS = 3
# The distances of a word that is not in the name.
_IN_CATEGORY, _IN_STORE_NAME, _ELSEWHERE = 3, 4, 5


@dataclass(frozen=True)
class Word:
    text: str
    # The stores that have it in their names.
    store_ids: Sequence[str]

    def is_in(self, table: sa.FromClause) -> sa.ColumnElement[bool]:
        return table.c.words.contains(self.text, autoescape=True) | self._names_store_of(table)

    def may_be_in(self) -> Question:
        return grams.any_of([grams.has_part(Text.WORDS, self.text), *self._may_name_its_store()])

    def distance(self, table: sa.FromClause) -> sa.ColumnElement[int]:
        """0 for a whole word of the name, and more for each worse place to be found in."""
        in_name = (table.c.name_words.contains(part, autoescape=True) for part in self._name_parts)
        return sa.case(
            *((place, distance) for distance, place in enumerate(in_name)),
            (sa.func.lower(table.c.category).contains(self.text, autoescape=True), _IN_CATEGORY),
            (self._names_store_of(table), _IN_STORE_NAME),
            else_=_ELSEWHERE,
        )

    def may_be_within(self, distance: int) -> Question:
        if distance >= _ELSEWHERE:
            return None
        # A name that has one of these parts has the later ones too.
        places = [grams.has_part(Text.NAME, self._name_parts[: distance + 1][-1])]
        if distance >= _IN_CATEGORY:
            places.append(grams.has_part(Text.CATEGORY, self.text))
        if distance >= _IN_STORE_NAME:
            places += self._may_name_its_store()
        return grams.any_of(places)

    @property
    def _name_parts(self) -> list[str]:
        """As a whole word, as the start of one, and anywhere."""
        return [f" {self.text} ", f" {self.text}", self.text]

    def _names_store_of(self, table: sa.FromClause) -> sa.ColumnElement[bool]:
        ids = sa.literal(self.store_ids, ARRAY(sa.Text))
        return table.c.store_id == sa.any_(ids) if self.store_ids else sa.false()

    def _may_name_its_store(self) -> list[Question]:
        return [grams.is_in_any_store(self.store_ids)] if self.store_ids else []


def words_in(tx: Transaction, q: str) -> list[Word]:
    if not (typed := words_of(q) or q.split()):
        return []
    # Stores are few, so their names are compared here, and a new name needs no new index.
    named = tx.execute(sa.select(stores.c.id, stores.c.name))
    names = {store.id: fold(store.name) for store in named}
    return [Word(text, [id_ for id_, name in names.items() if text in name]) for text in typed]


def rank(words: Sequence[Word], table: sa.FromClause) -> sa.ColumnElement[int]:
    """The best match has 0."""
    return sum((word.distance(table) for word in words[:_RANKED_WORDS]), sa.literal(0))


def may_match(words: Sequence[Word], worst_rank: int | None) -> Question:
    """What every match passes, or every one of that rank or better."""
    ranked = words[:_RANKED_WORDS]
    placed = None if worst_rank is None else _may_rank_within(ranked, worst_rank)
    is_each_placed = worst_rank is not None and worst_rank < _ELSEWHERE
    others = words[len(ranked) :] if is_each_placed else words
    return grams.all_of([placed, *map(Word.may_be_in, others)])


def _may_rank_within(words: Sequence[Word], rank: int) -> Question:
    if len(words) > _FEW_WORDS:
        one_is_near = grams.any_of(word.may_be_within(rank // len(words)) for word in words)
        return grams.all_of([one_is_near, *(word.may_be_within(rank) for word in words)])
    every = combinations(range(_ELSEWHERE + 1), repeat=len(words))
    shares = (distances for distances in every if sum(distances) == rank)
    return grams.any_of(grams.all_of(map(Word.may_be_within, words, each)) for each in shares)
