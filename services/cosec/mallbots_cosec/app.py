"""The wiring."""

from mallbots_chassis.service import Service
from mallbots_chassis.storage.pruning import Expiry
from mallbots_chassis.subject import Subject
from mallbots_cosec import metrics
from mallbots_cosec.api import router
from mallbots_cosec.handlers import handlers
from mallbots_cosec.settings import CosecSettings
from mallbots_cosec.tables import OLD_HISTORY, history


def create_app() -> Service:
    settings = CosecSettings()
    service = Service("cosec", settings, [router], handlers)
    service.expiries.append(Expiry(history, OLD_HISTORY, settings.history_retention))
    service.provide(Subject("order_id", key_of=("mallbots.order.", "mallbots.reply.")))
    service.metrics.register(metrics.DURATIONS)
    service.gauges.append(metrics.unfinished)
    return service
