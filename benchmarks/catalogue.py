"""A generated catalogue, and what the shop asks of it."""

import random
from urllib.parse import urlencode

import psycopg

from benchmarks.alone import Read
from mallbots_stores.products.indexing import word_columns

_STORES = 40
_SYLLABLES = [c + v for c in "bcdfghklmnprstvz" for v in "aeiouéü"]
_DRAW = random.Random(1)
_WORDS = ["".join(_DRAW.choices(_SYLLABLES, k=3)) for _ in range(20_000)] + ["緑茶", "чайник"]
# As in real text, a few words are common and most are rare.
_WEIGHTS = [1 / (rank + 10) for rank in range(len(_WORDS))]
# The first product's, so that a catalogue of any size has each word that is asked for.
_NAME, _DESCRIPTION = " ".join(_WORDS[300:303]), " ".join([_WORDS[5000], *_WORDS[-2:]])

_ANY, _NOTHING = '"items":[', '"items":[]'

_OPEN = (
    "INSERT INTO stores SELECT n, 'Store ' || n, '', NULL, true, 1 FROM generate_series(0, %s) n"
)
_STOCK = """
    COPY products (id, store_id, sku, name, description, category, "group", price, currency,
                   removed, version, name_words, words) FROM STDIN
"""


def _page(expected: str = Read.expected, **query: str) -> Read:
    usual = {"collapse": "true", "participating": "true", "limit": "24"}
    return Read(f"/products?{urlencode(usual | query)}", expected)


READS = {
    "a page, with no search": _page(),
    "a store's page": _page(store_id="7"),
    "a category, cheapest first": _page(category="Kind 7", sort="price"),
    "two words of one name": _page(q=f"{_WORDS[302]} {_WORDS[301]}"),
    "a rare word": _page(q=_WORDS[5000]),
    "a word in Cyrillic": _page(q="ЧАЙНИК"),
    "two Chinese characters": _page(q="緑茶"),
    "the commonest word": _page(q=_WORDS[0]),
    "one letter": _page(q="a"),
    "two letters": _page(q=_WORDS[1][:2]),
    "two words of one letter": _page(q="b a"),
    "two words of two letters": _page(q="ba ko"),
    "four words of two letters": _page(q="ba ko mi tu"),
    "five words of one letter": _page(q="b c d f g"),
    "two letters and a rare word": _page(q=f"{_WORDS[5000][:2]} {_WORDS[-1]}"),
    "a word of one product in forty": _page(q=_WORDS[140]),
    "a word of one product in a hundred": _page(q=_WORDS[400]),
    "two common words": _page(q=" ".join(_WORDS[:2])),
    "three common words": _page(q=" ".join(_WORDS[:3])),
    "two words that seldom meet": _page(_ANY, q=" ".join(_WORDS[60:62])),
    "a word that matches nothing": _page(_NOTHING, q="xylophone"),
    "two letters that match nothing": _page(_NOTHING, q="kk"),
    "a word of every store's name": _page(q="store"),
    "the commonest word, in a store": _page(q=_WORDS[0], store_id="7"),
    "one letter, in a category": _page(q="a", category="Kind 7"),
    "the commonest word, dearest first": _page(q=_WORDS[0], sort="-price"),
    "everything, by name": _page(sort="name"),
    "a store, cheapest first": _page(store_id="7", sort="price"),
}


def fill(url: str, products: int) -> None:
    """Each has a name of three words, and a description of thirty."""
    text = random.Random(2).choices(_WORDS, _WEIGHTS, k=33 * (products - 1))
    starts = range(0, len(text), 33)
    names = [_NAME, *(" ".join(text[at : at + 3]) for at in starts)]
    descriptions = [_DESCRIPTION, *(" ".join(text[at + 3 : at + 33]) for at in starts)]
    with psycopg.connect(url, autocommit=True) as database:
        database.execute(_OPEN, [_STORES])
        with database.cursor().copy(_STOCK) as copy:
            for n, (name, description) in enumerate(zip(names, descriptions, strict=True), 1):
                copy.write_row(_product(n, name, description))
        database.execute("VACUUM ANALYZE")


def _product(n: int, name: str, description: str) -> list[object]:
    """Four at a time share a store and a category, and every other four are variants."""
    sku, category = f"SKU-{n}", f"Kind {n // 4 % 50}"
    group, price = n // 4 if n % 8 < 4 else None, 100 + n * 7919 % 5000
    words = word_columns(name, (), sku, category, description)
    row = [f"{n:07}", n // 4 % _STORES, sku, name, description, category, group, price, "USD"]
    return [*row, False, 1, words["name_words"], words["words"]]
