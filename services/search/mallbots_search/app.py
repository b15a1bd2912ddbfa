"""The wiring."""

from mallbots_chassis.service import Service
from mallbots_chassis.settings import Settings
from mallbots_search.api import router
from mallbots_search.handlers import handlers


def create_app() -> Service:
    return Service("search", Settings(), [router], handlers)
