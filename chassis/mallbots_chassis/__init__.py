"""Services that keep their promises through crashes: an outbox, an inbox, timers and sagas.

The names below are loaded when they are first used, so that a domain rule which imports
`mallbots_chassis.refusal` loads no web framework. `__init__.pyi` lists them for type checkers.
"""

from importlib import import_module

_NAMES = {
    "http.auth": ["Admin", "Caller"],
    "http.models": ["Body", "View"],
    "http.router": ["KEY_IGNORED", "KEY_REQUIRED", "Router"],
    "ids": ["new_id"],
    "messages": ["Command", "Event"],
    "messaging.handlers": ["Handlers"],
    "messaging.locking": ["Lock", "LockAll"],
    "refusal": ["NotFound", "Refusal", "Unavailable"],
    "sagas.coordinator": ["Coordinator"],
    "sagas.plan": ["Failure", "Plan", "Step", "Together"],
    "sagas.settings": ["SagaSettings"],
    "service": ["Service"],
    "settings": ["Settings"],
    "storage.database": ["Database"],
    "storage.rows": ["Copies", "Rows"],
    "storage.transaction": ["Transaction"],
    "wiring": ["Provided", "WiringError"],
}
_MODULE_OF = {name: module for module, names in _NAMES.items() for name in names}
__all__ = sorted(_MODULE_OF)


def __getattr__(name: str) -> object:
    if name not in _MODULE_OF:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULE_OF[name]}"), name)
