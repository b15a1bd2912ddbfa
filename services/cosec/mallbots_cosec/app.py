"""The wiring."""

from mallbots_chassis.observability.logged_id import LoggedId
from mallbots_cosec.api import router
from mallbots_cosec.handlers import handlers
from mallbots_cosec.recovery import recovery
from mallbots_cosec.settings import CosecSettings
from mallbots_cosec.tables import SAGAS
from mallbots_mall.service import MallService


def create_app() -> MallService:
    settings = CosecSettings()
    service = MallService("cosec", settings, [router], handlers, recovery)
    SAGAS.install(service, settings)
    service.provide(LoggedId("order_id", key_of=("mallbots.order.", "mallbots.reply.")))
    return service
