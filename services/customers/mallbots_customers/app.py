"""The wiring."""

from mallbots_chassis.service import Service
from mallbots_chassis.settings import Settings
from mallbots_customers.api import router
from mallbots_customers.handlers import handlers


def create_app() -> Service:
    return Service("customers", Settings(), [router], handlers)
