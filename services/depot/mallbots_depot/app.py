"""The wiring."""

from mallbots_chassis.messaging.handlers import Handlers
from mallbots_chassis.observability.logged_id import LoggedId
from mallbots_depot import stores
from mallbots_depot.picking import api as picking_api
from mallbots_depot.picking import handlers as picking
from mallbots_depot.picking.domain import ShoppingList
from mallbots_depot.picking.views import ShoppingListView
from mallbots_depot.recovery import create_recovery
from mallbots_depot.settings import DepotSettings
from mallbots_depot.slots import api as slots_api
from mallbots_depot.slots import handlers as slots
from mallbots_depot.stock import api as stock_api
from mallbots_depot.stock import bulk_count_api, new_products, public_api
from mallbots_mall.service import MallService


def create_app() -> MallService:
    settings = DepotSettings()
    # The routes of `/stock/{product_id}` come last, or they would take the others' requests.
    stock = [bulk_count_api.router, public_api.router, stock_api.router]
    routers = [*stock, picking_api.router, slots_api.router]
    handlers = Handlers.of(picking.handlers, slots.handlers, new_products.handlers, stores.handlers)
    service = MallService("depot", settings, routers, handlers, create_recovery(settings))
    service.provide(stores.Stores("stores", settings.stores_url))
    lists = ShoppingList, ShoppingListView
    service.provide(LoggedId("order_id", key_of=("mallbots.depot.",), id_of=lists))
    return service
