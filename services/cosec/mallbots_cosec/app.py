"""The wiring."""

from mallbots_chassis.service import Service
from mallbots_cosec.api import router
from mallbots_cosec.handlers import handlers
from mallbots_cosec.settings import CosecSettings


def create_app() -> Service:
    return Service("cosec", CosecSettings(), [router], handlers)
