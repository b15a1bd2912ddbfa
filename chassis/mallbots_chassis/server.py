"""One service as one process."""

import asyncio
import gc
import resource
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from types import FrameType
from typing import TYPE_CHECKING, Protocol, cast, runtime_checkable

import structlog
import uvicorn
from fastapi import FastAPI
from uvicorn.config import STARTUP_FAILURE

from mallbots_chassis.http.limits.connections import ImpatientProtocol
from mallbots_chassis.observability.telemetry import start_logging, start_tracing
from mallbots_chassis.settings import ServerSettings

if TYPE_CHECKING:
    from mallbots_chassis.service import Service


@runtime_checkable
class _ChecksItself(Protocol):
    """A `Service` does. Naming that class here would load it into apps that have no database."""

    def check_before_serving(self, package: str | None) -> None: ...


class _Server(uvicorn.Server):
    """Uvicorn's own wakes ten times a second, to see whether it has been told to stop."""

    _wake: Callable[[], object] | None = None

    async def main_loop(self) -> None:
        told = asyncio.Event()
        self._wake = partial(asyncio.get_running_loop().call_soon_threadsafe, told.set)
        # A tick renews the Date header.
        while not await self.on_tick(0):
            with suppress(TimeoutError):
                async with asyncio.timeout(1):
                    await told.wait()
        self._wake = None

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        super().handle_exit(sig, frame)
        if self._wake:
            self._wake()


def run(
    name: str,
    create_app: Callable[[], FastAPI],
    package: str | None = None,
    once_checked: Callable[[], None] | None = None,
) -> None:
    """Serve until SIGTERM, then finish the requests and the batch in hand.

    `package` holds the service's migrations. `once_checked` runs when it has passed its checks.
    """
    settings = ServerSettings()
    start_logging(name, settings.log_level)
    start_tracing(name)
    # Each open stream is a socket, and the usual allowance is 1,024.
    allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(allowed, min(most, 65_536)), most))
    app = create_app()
    if isinstance(app, _ChecksItself):
        from mallbots_chassis import start_checks

        start_checks.check(cast("Service", app), package)
        app.check_before_serving(package)
        if once_checked:
            once_checked()
    # What start-up made lives for ever, so the collector need not walk it again.
    gc.freeze()
    # A batch makes thousands of objects that die with it, and by default is interrupted for them.
    gc.set_threshold(20_000)
    structlog.get_logger().info("starting", host=settings.host, port=settings.port)
    config = uvicorn.Config(
        app,
        host=settings.host,
        port=settings.port,
        # uvloop accepts one connection a turn, so a burst would wait unseen, and never get a 503.
        loop="asyncio",
        http=ImpatientProtocol,
        log_config=None,
        access_log=False,
        server_header=False,
        # Longer than an ingress keeps an idle connection, so it never reuses one being closed.
        timeout_keep_alive=120,
        timeout_graceful_shutdown=20,
    )
    server = _Server(config)
    with suppress(KeyboardInterrupt):
        server.run()
    if not server.started:
        raise SystemExit(STARTUP_FAILURE)
