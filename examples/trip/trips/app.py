from mallbots_chassis import SagaSettings, Service

from .api import router
from .handlers import handlers
from .tables import SAGAS


def create_app() -> Service:
    settings = SagaSettings()
    service = Service("trips", settings, [router], handlers)
    SAGAS.install(service, settings)
    return service
