"""The wiring."""

from mallbots_chassis.http.answers.long_polling import Follower
from mallbots_chassis.observability.logged_id import LoggedId
from mallbots_mall.catalogue_copy import Stores
from mallbots_mall.service import MallService
from mallbots_ordering.api import orders, statuses
from mallbots_ordering.api.views import OrderView
from mallbots_ordering.domain import Order
from mallbots_ordering.handlers import handlers
from mallbots_ordering.recovery import recovery
from mallbots_ordering.settings import OrderingSettings
from mallbots_ordering.tables import CATALOGUE, ORDERS


def create_app() -> MallService:
    settings = OrderingSettings()
    service = MallService(
        "ordering", settings, [orders.router, statuses.router], handlers, recovery
    )
    service.provide(Follower(service.database, ORDERS))
    service.provide(Stores(CATALOGUE, settings))
    keyed = "mallbots.ordering.", "mallbots.shopping-list.", "mallbots.invoice."
    service.provide(LoggedId("order_id", key_of=keyed, id_of=(Order, OrderView)))
    return service
