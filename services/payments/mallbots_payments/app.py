"""The wiring."""

from mallbots_chassis.service import Service
from mallbots_payments.api import invoices, payments
from mallbots_payments.handlers import handlers
from mallbots_payments.processor import Processor
from mallbots_payments.settings import PaymentsSettings
from mallbots_payments.settler import Settler


def create_app() -> Service:
    settings = PaymentsSettings()
    service = Service("payments", settings, [payments.router, invoices.router], handlers)
    service.provide(Settler(service.database, Processor(settings)))
    return service
