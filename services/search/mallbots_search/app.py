"""The wiring."""

from functools import partial

from mallbots_chassis.logged_id import LoggedId
from mallbots_chassis.service import Service
from mallbots_chassis.settings import Settings
from mallbots_search.api import router
from mallbots_search.handlers import handlers
from mallbots_search.refolding import refold_some


def create_app() -> Service:
    service = Service("search", Settings(), [router], handlers)
    service.provide(LoggedId("order_id", key_of=("mallbots.order.",)))
    service.repeat("refolding", partial(service.database.run, refold_some), 10)
    return service
