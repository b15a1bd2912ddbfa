"""Ids are opaque text to everyone but these functions."""

import uuid_utils

# Changing this would give every known subject a new id.
_NAMESPACE = uuid_utils.uuid5(uuid_utils.NAMESPACE_URL, "urn:mallbots")


def new_id() -> str:
    """A UUIDv7: later ids sort later, so inserts stay at the end of an index."""
    return str(uuid_utils.uuid7())


def id_of(name: str) -> str:
    """A UUIDv5: every service derives the same id from a name, such as a token's subject."""
    return str(uuid_utils.uuid5(_NAMESPACE, name))
