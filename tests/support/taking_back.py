"""Which fields of a published aggregate an empty database fails to take back."""

from dataclasses import fields, is_dataclass
from functools import partial

from tests.support.restoring import recover


def unfilled(value, path=""):
    """The fields, at any depth, that have their default or nothing, and so would hide a loss."""
    for each in value if isinstance(value, tuple) else [value]:
        for field in fields(each) if is_dataclass(each) else ():
            inner = getattr(each, field.name)
            if inner in (field.default, None, ()):
                yield path + field.name
            yield from unfilled(inner, f"{path}{field.name}.")


def lost_fields(rig, backup, publisher, state, **settings):
    """Publish `state`, whose every field must be filled, and recover the backup from before."""
    assert list(unfilled(state)) == []

    def save_and_publish(tx):
        publisher.publish(tx, publisher.repository.save(tx, state))

    rig.service.database.run(save_and_publish)
    restored = backup.restore(**settings)
    recover(restored)
    back = restored.service.database.run(partial(publisher.repository.read, id_=state.id))
    return {f.name for f in fields(state) if getattr(back, f.name) != getattr(state, f.name)}
