"""The wiring."""

from functools import partial

from mallbots_chassis.observability.logged_id import LoggedId
from mallbots_mall.service import MallService
from mallbots_mall.settings import MallSettings
from mallbots_search.api import router
from mallbots_search.handlers import handlers
from mallbots_search.refolding import refold_some


def create_app() -> MallService:
    service = MallService("search", MallSettings(), [router], handlers)
    service.provide(LoggedId("order_id", key_of=("mallbots.order.",)))
    service.repeat("refolding", partial(service.database.run, refold_some), 10)
    return service
