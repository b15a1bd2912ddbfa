"""A product's row in the catalogue, with the folded words by which a search finds it."""

from mallbots_chassis.storage import bulk
from mallbots_chassis.storage.transaction import Transaction
from mallbots_mall.search_words import words_of
from mallbots_stores.products.domain import Options, Product
from mallbots_stores.tables import products

_UPSERT = bulk.upserts_unless_older(products, products.c.keys())


def list_product(tx: Transaction, product: Product) -> None:
    other_texts = product.sku, product.category, product.description
    words = word_columns(product.name, product.options, *other_texts)
    tx.write(_UPSERT, product.id, vars(product) | words)


def word_columns(name: str, options: Options, *other_texts: str | None) -> dict[str, str]:
    """A search matches `words`, and ranks by `name_words`."""
    full_name = " ".join([name, *(value for _, value in options)])
    return {
        # With a space on each side of every word, so that LIKE can ask for a whole one.
        "name_words": f" {' '.join(words_of(full_name))} ",
        "words": " ".join(words_of(" ".join(filter(None, [full_name, *other_texts])))),
    }
