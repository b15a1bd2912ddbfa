"""Product search over 100,000 products, beside a plain page of them: python -m benchmarks.catalogue

The stores service runs in this process, on a Postgres of its own.
"""

import os
import random
import time
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import sqlalchemy as sa
from fastapi.testclient import TestClient
from pydantic import SecretStr

from mallbots_chassis.schema import upgrade
from mallbots_chassis.service import Service
from mallbots_chassis.settings import DatabaseSettings
from mallbots_chassis.storage.transaction import Transaction
from mallbots_cli.stack import postgres
from mallbots_stores.app import create_app
from mallbots_stores.indexing import index_some

PRODUCTS, STORES, TRIES = 100_000, 40, 9
_SYLLABLES = [c + v for c in "bcdfghklmnprstvz" for v in "aeiouéü"]
_FILL = sa.text("""
    INSERT INTO products (id, store_id, sku, name, description, category, "group", price,
                          currency, removed, version)
    SELECT lpad(n::text, 6, '0'), n / 4 % :stores, 'SKU-' || n, name, description,
           'Kind ' || n / 4 % 50, CASE WHEN n % 8 < 4 THEN n / 4 END, 100 + n * 7919 % 5000,
           'USD', false, 1
    FROM unnest(CAST(:names AS text[]), CAST(:descriptions AS text[]))
         WITH ORDINALITY AS made (name, description, n)
""")


def main() -> None:
    draw = random.Random(1)
    # As in real text, a few words are common and most are rare.
    words = ["".join(draw.choices(_SYLLABLES, k=3)) for _ in range(20_000)] + ["緑茶", "чайник"]
    text = draw.choices(words, [1 / (rank + 10) for rank in range(len(words))], k=33 * PRODUCTS)
    names = [" ".join(text[at : at + 3]) for at in range(0, len(text), 33)]
    descriptions = [" ".join(text[at + 3 : at + 33]) for at in range(0, len(text), 33)]
    cases = {
        "a page, with no search": {},
        "a rare word": {"q": words[5000]},
        "two words of one name": {"q": " ".join(names[7].split()[:0:-1])},
        "a word in Cyrillic": {"q": "ЧАЙНИК"},
        "two Chinese characters": {"q": "緑茶"},
        "the commonest word": {"q": words[0]},
        "one letter": {"q": "a"},
        "a category, cheapest first": {"category": "Kind 7", "sort": "price"},
    }
    with TemporaryDirectory() as folder, postgres.scratch_server(Path(folder)) as url:
        service = _stores_on(url)
        service.database.run(partial(_fill, names=names, descriptions=descriptions))
        began = time.perf_counter()
        while service.database.run(index_some):
            pass
        print(f"Indexing {PRODUCTS:,} products took {time.perf_counter() - began:.0f} s.")
        with service.database.engine.connect() as connection:
            connection.execution_options(isolation_level="AUTOCOMMIT").execute(
                sa.text("VACUUM ANALYZE")
            )
        _compare(TestClient(service), cases)


def _stores_on(url: str) -> Service:
    upgrade("mallbots_stores", DatabaseSettings(database_url=SecretStr(url)))
    # It is never started, and no request has a token, so it reaches neither of the others.
    os.environ["MALLBOTS_DATABASE_URL"] = url
    os.environ["MALLBOTS_KAFKA_BOOTSTRAP"] = os.environ["MALLBOTS_OIDC_ISSUER"] = "unused"
    return create_app()


def _fill(tx: Transaction, names: list[str], descriptions: list[str]) -> None:
    stores = "SELECT n, 'Store ' || n, '', NULL, true, 1 FROM generate_series(0, :stores) n"
    tx.execute(sa.text(f"INSERT INTO stores {stores}"), {"stores": STORES})
    tx.execute(_FILL, {"stores": STORES, "names": names, "descriptions": descriptions})


def _compare(client: TestClient, cases: dict[str, dict[str, str]]) -> None:
    """As the shop asks. The cases take turns, so that any noise falls on all."""
    usual = {"collapse": "true", "participating": "true", "limit": "24"}
    taken: dict[str, list[float]] = {case: [] for case in cases}
    for _ in range(TRIES):
        for case, query in cases.items():
            began = time.perf_counter()
            if not client.get("/api/v1/products", params=usual | query).json()["items"]:
                raise LookupError(f"nothing was found for {case}")
            taken[case].append(1000 * (time.perf_counter() - began))
    plain = median(next(iter(taken.values())))
    for case, times in taken.items():
        print(f"{case:<28}{median(times):6.0f} ms{median(times) / plain:6.1f}x")


if __name__ == "__main__":
    main()
