"""The wiring."""

from mallbots_chassis.service import Service
from mallbots_ordering.api import router
from mallbots_ordering.handlers import handlers
from mallbots_ordering.queries import Stores
from mallbots_ordering.settings import OrderingSettings


def create_app() -> Service:
    settings = OrderingSettings()
    service = Service("ordering", settings, [router], handlers)
    service.provide(Stores("stores", settings.stores_url))
    return service
