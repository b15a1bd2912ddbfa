"""The wiring."""

from mallbots_baskets.api import router
from mallbots_baskets.handlers import handlers
from mallbots_baskets.queries import Stores
from mallbots_baskets.recovery import recovery
from mallbots_baskets.settings import BasketsSettings
from mallbots_chassis.logged_id import LoggedId
from mallbots_chassis.service import Service


def create_app() -> Service:
    settings = BasketsSettings()
    service = Service("baskets", settings, [router], handlers, recovery)
    service.provide(Stores(settings.stores_url, settings.currency, settings.weight_tolerance))
    service.provide(LoggedId("order_id"))
    return service
