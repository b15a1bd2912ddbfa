from mallbots_chassis import Service, Settings

from .handlers import handlers


def create_app() -> Service:
    return Service("agency", Settings(), [], handlers)
