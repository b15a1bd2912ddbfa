"""The wiring."""

from functools import partial

from mallbots_mall.service import MallService
from mallbots_mall.settings import MallSettings
from mallbots_stores import old_prices
from mallbots_stores.api import browsing, bulk, imports, members, products, stores
from mallbots_stores.api import old_prices as old_prices_api
from mallbots_stores.indexing import index_some
from mallbots_stores.recovery import recovery
from mallbots_stores.turns import ImportTurns


def create_app() -> MallService:
    # Browsing comes first, or /products/{product_id} would take the path of the categories.
    routes = [stores, members, browsing, products, imports, bulk, old_prices_api]
    service = MallService(
        "stores", MallSettings(), [each.router for each in routes], recovery=recovery
    )
    service.provide(ImportTurns())
    service.gauges.append(old_prices.gauges)
    warn = partial(old_prices.warn, service.database)
    service.repeat("old prices", warn, old_prices.WARN_EVERY_SECONDS)
    service.repeat("indexing", partial(service.database.run, index_some), 10)
    return service
