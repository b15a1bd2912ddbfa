"""The wiring."""

from mallbots_chassis.service import Service
from mallbots_chassis.settings import Settings
from mallbots_stores.api import imports, products, stores


def create_app() -> Service:
    return Service("stores", Settings(), [stores.router, products.router, imports.router])
