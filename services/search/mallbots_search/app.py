"""The wiring."""

from mallbots_chassis.observability.logged_id import LoggedId
from mallbots_mall.service import MallService
from mallbots_mall.settings import MallSettings
from mallbots_search.api import router
from mallbots_search.handlers import handlers


def create_app() -> MallService:
    service = MallService("search", MallSettings(), [router], handlers)
    service.provide(LoggedId("order_id", key_of=("mallbots.order.",)))
    return service
