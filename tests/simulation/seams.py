"""Where the simulator takes the place of the outside: the clock, the ids and the transports.

Nothing in the services knows of it.
"""

import os
import sys
import uuid
from concurrent.futures import Future
from contextlib import ExitStack, asynccontextmanager, contextmanager, nullcontext
from functools import lru_cache, partial
from itertools import count
from types import SimpleNamespace
from unittest.mock import patch

import httpx
import jwt
import sqlalchemy as sa
import stripe
import structlog
from psycopg.errors import CheckViolation

from mallbots_chassis.http.limits.admission import Admission
from mallbots_chassis.http.tokens import Tokens
from tests.simulation.mail import Connection
from tests.simulation.story import Breach


def lasting_part(id_):
    """The end of an id, which stays the same when other people are left out of the run."""
    return id_[-12:]


class NoThreads(Admission):
    """A request runs on the task that sent it."""

    def __init__(self, settings):
        super().__init__(settings)
        self.bodies = SimpleNamespace(watching=lambda receive, _: nullcontext(receive))

    async def run(self, work, caller=None):
        return work()


class PlainTokens(Tokens):
    """It believes any token, since there is no issuer."""

    def must_ask_for(self, token):
        return False

    def verify(self, token):
        return _read(token)


@lru_cache(256)
def _read(token):
    claims = jwt.decode(token, options={"verify_signature": False})
    return claims["sub"], frozenset(claims["roles"])


class Callers:
    """In place of a pool of threads: each owed call is a task of its own."""

    def __init__(self, world, *_):
        self._world = world

    def submit(self, run, make, booked):
        host = self._world.scheduler.task.hosts[-1]
        name = self._world.chance.numbered(f"{host.name} calls for {_owner(booked)}")
        host.start(name, partial(run, make, booked))
        done = Future()
        done.set_result(None)
        return done


def _owner(booked):
    # A notification thread's id is a hash, but its mail names the customer.
    return getattr(booked.request, "address", None) or lasting_part(booked.id)


@contextmanager
def default_settings():
    """Without the caller's MALLBOTS_* variables, so that a seed means the same to everyone."""
    others = {name: x for name, x in os.environ.items() if not name.upper().startswith("MALLBOTS_")}
    with patch.dict(os.environ, others, clear=True):
        yield


@contextmanager
def in_place(world):
    scheduler, chance, order = world.scheduler, world.chance, count(1)

    def new_id():
        """In order, as UUIDv7s are."""
        end = chance.bytes(scheduler.task.next_name("id"), 6)
        return uuid.UUID(bytes=next(order).to_bytes(10) + end)

    def commit(connection, writes):
        """Apart from the last writes, so that a crash can fall between them."""
        if writes:
            connection.run(writes)
        if connection._open is not None:
            world.committing(connection._open)

    def send(_, request):
        return world.network.call_out(request)

    stand_ins = {
        "uuid_utils.uuid7": new_id,
        "secrets.token_bytes": lambda size: chance.bytes(scheduler.task.next_name("bytes"), size),
        "pybreaker.datetime": SimpleNamespace(now=lambda _: scheduler.clock()),
        "tenacity.nap.time": SimpleNamespace(sleep=world.pause),
        "httpx.HTTPTransport.handle_request": send,
        "httpx.HTTPTransport.__init__": lambda *_, **__: None,
        "stripe.HTTPXClient": _StripeOverHttpx,
        "stripe.StripeClient": partial(stripe.StripeClient, http_client=_StripeOverHttpx()),
        "mallbots_notifications.sending.mailer.Connection": partial(Connection, world),
        "mallbots_chassis.calls.runner.ThreadPoolExecutor": partial(Callers, world),
        "fastapi.dependencies.utils._solve_generator": _enter_dependency,
        "mallbots_chassis.storage.connection.LazyConnection.commit": commit,
    }
    with ExitStack() as patches:
        patches.enter_context(default_settings())
        patches.callback(structlog.configure, **structlog.get_config())
        structlog.configure([_no_error_is_logged], structlog.make_filtering_bound_logger("error"))
        sa.event.listen(sa.Engine, "handle_error", _no_check_is_violated)
        patches.callback(sa.event.remove, sa.Engine, "handle_error", _no_check_is_violated)
        for target, stand_in in stand_ins.items():
            patches.enter_context(patch(target, stand_in))
        yield


async def _enter_dependency(*, dependant, stack, sub_values, **_):
    """FastAPI's own shields it from being cancelled, which takes an event loop."""
    return await stack.enter_async_context(asynccontextmanager(dependant.call)(**sub_values))


def _no_error_is_logged(_logger, _level, entry):
    error = entry.pop("exc_info", None)
    raise Breach(
        "no service logs an error", f"{entry} {sys.exception() if error is True else error!r}"
    )


def _no_check_is_violated(context):
    """A constraint is the last guard. Otherwise it and a retry would hide a broken rule."""
    if isinstance(error := context.original_exception, CheckViolation):
        raise Breach("no write breaks a constraint", error.diag.constraint_name)


class _StripeOverHttpx(stripe.HTTPClient):
    name = "simulation"

    def __init__(self, **_):
        super().__init__()

    def request(self, method, url, headers, post_data=None, **_):
        request = httpx.Request(method, url, headers=headers, content=post_data)
        try:
            answer = httpx.HTTPTransport().handle_request(request)
        except httpx.TransportError as error:
            raise stripe.APIConnectionError(str(error), should_retry=True) from error
        return answer.content, answer.status_code, answer.headers
