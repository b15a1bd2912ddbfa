"""The wiring."""

from mallbots_mall.service import MallService
from mallbots_mall.settings import MallSettings
from mallbots_stores.checkup import check_stores
from mallbots_stores.importing import api as import_api
from mallbots_stores.importing import tills_api
from mallbots_stores.importing.queues import ImportQueues
from mallbots_stores.products import api as products_api
from mallbots_stores.products import browsing_api
from mallbots_stores.recovery import recovery
from mallbots_stores.stores import api as stores_api
from mallbots_stores.stores import members_api
from mallbots_stores.stores.handlers import handlers


def create_app() -> MallService:
    # Browsing comes first, or /products/{product_id} would take the path of the categories.
    apis = [stores_api, members_api, browsing_api, products_api, import_api, tills_api]
    routers = [api.router for api in apis]
    service = MallService("stores", MallSettings(), routers, handlers, recovery)
    service.provide(ImportQueues())
    service.checks.add(check_stores)
    return service
