"""Creates the stores, products, stock and customers of a history, or finds them again."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import cycle

from mallbots_cli.client import Client
from mallbots_cli.development.replay.history import Article, History
from mallbots_cli.development.replay.workers import Workers
from mallbots_mall.api.stores import ProductSummary


@dataclass(frozen=True)
class Mall:
    """The API's ids, by the names that the history uses."""

    currency: str
    stores: dict[str, str]
    products: dict[str, str]
    customers: dict[str, str]


def build_mall(
    api: Client, history: History, workers: Workers, commission: int, tax_rates: Sequence[int]
) -> Mall:
    # A rate that is None is not sent, so the mall's default applies.
    taxes = dict(zip((a.sku for a in history.articles), cycle(tax_rates), strict=False))

    def create_store(name: str) -> tuple[str, str]:
        key, rate = history.key("store", name), commission or None
        return name, api.create_store(name, "Replay", key=key, commission_rate=rate).id

    def add_product(article: Article) -> ProductSummary:
        store, sku = stores[article.store], article.sku
        key, rate = history.key("product", sku), taxes.get(sku)
        return api.add_product(store, sku, article.name, article.price, key=key, tax_rate=rate)

    def count_stock(article: Article) -> None:
        # Stock that an earlier run counted has been sold from since.
        if api.stock(product_ids[article.sku]) is None:
            api.set_stock(product_ids[article.sku], article.units_ordered)

    def register(name: str) -> tuple[str, str]:
        key = history.key("customer", name)
        email, subject = f"{key}@example.com", f"replay-{key}"
        return name, api.register_customer(name, email, subject=subject, key=key).id

    stores = dict(workers.run("Stores", create_store, sorted({a.store for a in history.articles})))
    products = workers.run("Products", add_product, history.articles)
    product_ids = {a.sku: p.id for a, p in zip(history.articles, products, strict=True)}
    currency = products[0].currency
    if history.priced_in_pence and currency != "GBP":
        workers.say(
            f"The prices are in pence, but this mall sells in {currency}: they are taken as its "
            "minor units. For pounds, start a new mall with MALLBOTS_CURRENCY=GBP."
        )
    customers = dict(
        workers.run("Customers", register, sorted({o.customer for o in history.orders}))
    )
    # Last, so that the depot has heard of the products and need not ask for each.
    workers.run("Stock", count_stock, history.articles)
    return Mall(currency, stores, product_ids, customers)
