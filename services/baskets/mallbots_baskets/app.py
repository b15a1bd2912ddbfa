"""The wiring."""

import sqlalchemy as sa

from mallbots_baskets.api import router
from mallbots_baskets.handlers import handlers
from mallbots_baskets.recovery import recovery
from mallbots_baskets.settings import BasketsSettings
from mallbots_baskets.tables import BASKETS, CATALOGUE, IS_ABANDONED, basket_events
from mallbots_chassis.observability.logged_id import LoggedId
from mallbots_chassis.storage.pruning import CUTOFF, Expiry
from mallbots_mall.catalogue_copy import Stores
from mallbots_mall.service import MallService


def create_app() -> MallService:
    settings = BasketsSettings()
    service = MallService("baskets", settings, [router], handlers, recovery)
    service.provide(Stores(CATALOGUE, settings))
    service.provide(LoggedId("order_id"))
    is_old = sa.and_(IS_ABANDONED, basket_events.c.recorded_at < CUTOFF)
    service.expiries.append(
        Expiry(basket_events, is_old, settings.basket_retention, instead=BASKETS.delete)
    )
    return service
