"""A service of the mall: the chassis's, on a database that is in the mall's currency."""

from collections.abc import Sequence
from importlib.metadata import version

from mallbots_chassis.http.router import Router
from mallbots_chassis.messaging.handlers import Handlers
from mallbots_chassis.restore.recovery import Recovery
from mallbots_chassis.service import Service
from mallbots_mall import recorded_currency
from mallbots_mall.doctor import checkup
from mallbots_mall.settings import MallSettings


class MallService(Service):
    def __init__(
        self,
        name: str,
        settings: MallSettings,
        routers: Sequence[Router],
        handlers: Handlers | None = None,
        recovery: Recovery | None = None,
    ) -> None:
        super().__init__(name, settings, routers, handlers, recovery)
        self.title, self.version = f"MallBots {name}", version("mallbots")
        recorded_currency.check_each_connection(self.database.engine, settings.currency)
        self.checks = checkup.Checks()
        self.provide(self.checks)
        if settings.oidc_issuer:
            checkup.router.add_to(self, f"/api/v1/ops/{name}")
