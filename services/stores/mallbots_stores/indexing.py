"""A product's row in the catalogue, with the folded words by which a search finds it."""

from mallbots_chassis.storage import bulk
from mallbots_chassis.storage.transaction import Transaction
from mallbots_mall.search_words import words_of
from mallbots_stores.domain import Product
from mallbots_stores.tables import NOT_INDEXED, PRODUCT_LISTINGS, products

_BATCH = 200
_LIST = bulk.upserts_unless_older(products, products.c.keys())
_INDEX = bulk.updates(products, ["name_words", "words", "indexed_version"])
_WAITING = (
    PRODUCT_LISTINGS.select.where(NOT_INDEXED).limit(_BATCH).with_for_update(skip_locked=True)
)


def list_product(tx: Transaction, product: Product) -> None:
    tx.write(_LIST, product.id, vars(product) | _index_of(product))


def index_some(tx: Transaction) -> bool:
    """Rows that release 0.1.0 wrote, before an upgrade or during one. Whether there were any."""
    for product in map(PRODUCT_LISTINGS.parse, tx.execute(_WAITING).all()):
        tx.write(_INDEX, product.id, _index_of(product))
    return tx.changes > 0


def _index_of(product: Product) -> dict[str, object]:
    name = " ".join([product.name, *(value for _, value in product.options)])
    rest = " ".join(filter(None, [product.sku, product.category, product.description]))
    return {
        "id": product.id,
        # With a space on each side of every word, so that LIKE can ask for a whole one.
        "name_words": f" {' '.join(words_of(name))} ",
        "words": " ".join(words_of(f"{name} {rest}")),
        "indexed_version": product.version,
    }
