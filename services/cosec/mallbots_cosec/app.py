"""The wiring."""

from mallbots_chassis.service import Service
from mallbots_chassis.storage.pruning import Expiry
from mallbots_cosec.api import router
from mallbots_cosec.handlers import handlers
from mallbots_cosec.settings import CosecSettings
from mallbots_cosec.tables import OLD_HISTORY, history


def create_app() -> Service:
    settings = CosecSettings()
    service = Service("cosec", settings, [router], handlers)
    service.expiries.append(Expiry(history, OLD_HISTORY, settings.history_retention))
    return service
