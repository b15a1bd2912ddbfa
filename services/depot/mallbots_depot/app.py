"""The wiring."""

from mallbots_chassis.observability.logged_id import LoggedId
from mallbots_depot.api import counts, pickup, shopping_lists, stock
from mallbots_depot.domain import ShoppingList
from mallbots_depot.handlers import handlers
from mallbots_depot.queries import Stores
from mallbots_depot.recovery import recovery
from mallbots_depot.settings import DepotSettings
from mallbots_mall.service import MallService


def create_app() -> MallService:
    settings = DepotSettings()
    routers = [counts.router, stock.router, shopping_lists.router, pickup.router]
    service = MallService("depot", settings, routers, handlers, recovery)
    service.provide(Stores("stores", settings.stores_url))
    lists = ShoppingList, shopping_lists.ShoppingListView
    service.provide(LoggedId("order_id", key_of=("mallbots.depot.",), id_of=lists))
    return service
