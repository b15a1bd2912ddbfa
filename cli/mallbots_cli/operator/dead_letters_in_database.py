"""Dead letters straight from the services' databases, for services that have no issuer.

Such a service serves no operator's routes, since nobody could prove to be an admin. Here the
database's password is the proof, and the routes' own functions do the work.
"""

from collections.abc import Callable, Mapping
from functools import partial
from typing import TypeVar

import sqlalchemy as sa
from pydantic import SecretStr, ValidationError

from mallbots_chassis.http.auth import Principal
from mallbots_chassis.messaging import api
from mallbots_chassis.refusal import Refusal
from mallbots_chassis.settings import Settings
from mallbots_chassis.storage.database import Database
from mallbots_chassis.storage.tables import parked
from mallbots_chassis.storage.transaction import Transaction
from mallbots_cli.failure import Failure
from mallbots_mall.api.ops import DeadLetter

T = TypeVar("T")

_OPERATOR = Principal("operator", frozenset({"admin"}), token="", subject="operator")


class StoredLetters:
    """It has the methods for dead letters that the API's client has."""

    def __init__(self, database_urls: Mapping[str, str]) -> None:
        self._urls = database_urls

    def dead_letters(self, service: str, status: str) -> list[DeadLetter]:
        query = sa.select(parked).where(parked.c.status == status)
        oldest_first = query.order_by(parked.c.parked_at, parked.c.id)
        rows = self._run(service, lambda tx: tx.execute(oldest_first).all())
        return [_as_answered(api.view_of(row)) for row in rows]

    def dead_letter(self, service: str, id_: str) -> DeadLetter:
        return _as_answered(self._run(service, partial(api.get_dead_letter, id_, _OPERATOR)))

    def replay_dead_letter(self, service: str, id_: str) -> DeadLetter:
        return _as_answered(self._run(service, partial(api.replay_dead_letter, id_, _OPERATOR)))

    def replay_dead_letters(self, service: str) -> int:
        return self._run(service, partial(api.replay_dead_letters, _OPERATOR)).replayed

    def archive_dead_letter(self, service: str, id_: str, reason: str) -> DeadLetter:
        try:
            body = api.Archiving(reason=reason)
        except ValidationError as error:
            raise Failure(f"--reason: {error.errors()[0]['msg']}") from None
        return _as_answered(
            self._run(service, partial(api.archive_dead_letter, id_, body, _OPERATOR))
        )

    def _run(self, service: str, work: Callable[[Transaction], T]) -> T:
        settings = Settings(database_url=SecretStr(self._urls[service]), kafka_bootstrap="unused")
        database = Database(service, settings)
        try:
            return database.run(work)
        except Refusal as refusal:
            raise Failure(refusal.detail) from None
        except sa.exc.ProgrammingError as error:
            raise Failure(f"cannot read the dead letters of {service}: {error.orig}") from None
        finally:
            database.engine.dispose()


def _as_answered(view: api.DeadLetter) -> DeadLetter:
    return DeadLetter.model_validate_json(view.model_dump_json())
