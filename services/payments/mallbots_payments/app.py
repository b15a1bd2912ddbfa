"""The wiring."""

from mallbots_chassis.observability.logged_id import LoggedId
from mallbots_mall.service import MallService
from mallbots_payments import checkup
from mallbots_payments.api import (
    accounts,
    balance,
    discrepancies,
    invoices,
    payments,
    refunds,
    remembered,
    webhook,
)
from mallbots_payments.calls.accounts import AccountCalls
from mallbots_payments.calls.erasures import ErasureCalls
from mallbots_payments.calls.holds import HoldCalls
from mallbots_payments.calls.refunds import CorrectionCalls, RefundCalls
from mallbots_payments.calls.sweep import BalanceCalls, SweepCalls
from mallbots_payments.calls.transfers import TransferCalls
from mallbots_payments.domain.invoice import Invoice
from mallbots_payments.handlers import handlers
from mallbots_payments.identity import MallId
from mallbots_payments.metrics import awaiting_hand_over, open_discrepancies, refused_holds
from mallbots_payments.processor.client import Processor
from mallbots_payments.recovery import recovery
from mallbots_payments.settings import PaymentsSettings
from mallbots_payments.stores import Stores


def create_app() -> MallService:
    settings = PaymentsSettings()
    # Discrepancies come first, or /payments/{payment_id} would take their path.
    routes = [discrepancies, remembered, accounts, balance, payments, webhook, invoices, refunds]
    routers = [*(each.router for each in routes), balance.correcting_router]
    service = MallService("payments", settings, routers, handlers, recovery)
    database = service.database
    mall_id = MallId(database)
    processor = Processor(settings, lambda: database.clock(), mall_id)
    service.provide(processor)
    service.provide(Stores(settings.stores_url))
    service.checks.add(*checkup.checks(settings, database.clock, mall_id))
    holds = HoldCalls(database, processor, settings)
    service.call_outside(holds)
    service.call_outside(CorrectionCalls(database, processor))
    service.call_outside(RefundCalls(database, processor))
    service.call_outside(TransferCalls(database, processor))
    service.call_outside(ErasureCalls(database, processor))
    service.call_outside(SweepCalls(holds, processor))
    service.call_outside(BalanceCalls(holds, processor))
    service.call_outside(AccountCalls(database, processor))
    service.gauges += [open_discrepancies, awaiting_hand_over, refused_holds]
    keyed = "mallbots.payments.", "mallbots.order."
    service.provide(LoggedId("order_id", key_of=keyed, id_of=(Invoice,)))
    return service
