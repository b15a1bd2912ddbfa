"""The wiring."""

from functools import partial

from mallbots_chassis.observability.logged_id import LoggedId
from mallbots_ledger.api import (
    calendar,
    commission_invoices,
    journal,
    lost_payouts,
    payouts,
    receipts,
    reconciliation,
    statement,
    stores,
    tax,
)
from mallbots_ledger.checkup import check_commission, check_invoices
from mallbots_ledger.domain.sale import Sale
from mallbots_ledger.handlers import handlers
from mallbots_ledger.metrics import waiting
from mallbots_ledger.paying_out import PayoutDayCalls, Stores
from mallbots_ledger.recovery import recovery
from mallbots_ledger.settings import LedgerSettings
from mallbots_mall.service import MallService

_ROUTERS = (
    receipts.router,
    stores.router,
    statement.router,
    tax.router,
    journal.router,
    reconciliation.router,
    payouts.router,
    calendar.router,
    commission_invoices.router,
    payouts.by_hand_router,
    lost_payouts.router,
)


def create_app() -> MallService:
    settings = LedgerSettings()
    service = MallService("ledger", settings, _ROUTERS, handlers, recovery)
    peer = Stores("stores", settings.stores_url)
    service.provide(peer)
    service.call_outside(PayoutDayCalls(service.database, peer, settings))
    service.gauges.append(waiting)
    service.checks.add(partial(check_invoices, settings=settings), check_commission)
    keyed = "mallbots.order.", "mallbots.invoice."
    service.provide(LoggedId("order_id", key_of=keyed, id_of=(Sale,)))
    return service
