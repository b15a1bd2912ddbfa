"""The wiring."""

from mallbots_chassis.service import Service
from mallbots_chassis.settings import Settings
from mallbots_chassis.subject import Subject
from mallbots_search.api import router
from mallbots_search.handlers import handlers


def create_app() -> Service:
    service = Service("search", Settings(), [router], handlers)
    service.provide(Subject("order_id", key_of=("mallbots.order.",)))
    return service
