"""The wiring."""

from mallbots_chassis.service import Service
from mallbots_chassis.subject import Subject
from mallbots_payments.api import invoices, payments, refunds, webhook
from mallbots_payments.domain.invoice import Invoice
from mallbots_payments.handlers import handlers
from mallbots_payments.processor import Processor
from mallbots_payments.refunder import Refunder
from mallbots_payments.settings import PaymentsSettings
from mallbots_payments.settler import Settler


def create_app() -> Service:
    settings = PaymentsSettings()
    routers = [payments.router, webhook.router, invoices.router, refunds.router]
    service = Service("payments", settings, routers, handlers)
    processor = Processor(settings)
    service.provide(Settler(service.database, processor))
    service.provide(Refunder(service.database, processor))
    keyed = "mallbots.payments.", "mallbots.order."
    service.provide(Subject("order_id", key_of=keyed, id_of=(Invoice,)))
    return service
