"""One order, through nothing but the generated package `mall`. Prints the order's id.

test_openapi_client.py runs it, in the generator's environment.
"""

import io
import os
import pkgutil
from importlib import import_module
from uuid import uuid4

from mall.api.invoices import payments_pay_invoice
from mall.api.notifications import notifications_list_notifications
from mall.api.orders import ordering_place_order
from mall.api.payments import payments_hold_card
from mall.api.products import stores_import_products
from mall.api.refunds import payments_refund_invoice
from mall.api.sagas import cosec_list_sagas
from mall.api.shopping_lists import (
    depot_assign_shopping_list,
    depot_complete_shopping_list,
    depot_list_shopping_lists,
)
from mall.types import File

import mall
from mall import models
from tests.support.waiting import eventually

customer, admin = (
    mall.AuthenticatedClient(
        os.environ["URL"], os.environ[name], timeout=60, raise_on_unexpected_status=True
    )
    for name in ("CUSTOMER_TOKEN", "ADMIN_TOKEN")
)


def call(operation, *path, client=admin, **arguments):
    answer = operation.sync(*path, client=client, **arguments)
    assert not isinstance(answer, models.Problem), answer
    return answer


def post(operation, *path, **arguments):
    return call(operation, *path, idempotency_key=str(uuid4()), **arguments)


for module in pkgutil.walk_packages(mall.__path__, "mall."):
    import_module(module.name)

file = File(io.BytesIO("sku,name,price\nT-1,Thé,4.50\n".encode()))
[tea] = post(stores_import_products, os.environ["STORE"], body=file).rows
assert tea.name == "Thé"

card = models.NewPayment(amount=900, payment_method="pm_card_visa")
hold = post(payments_hold_card, client=customer, body=card)
wanted = models.NewOrder([models.Line(tea.product_id, 2)], payment_id=hold.id)
order = post(ordering_place_order, client=customer, body=wanted).id

# These three each take an enum that is called Status in its own service.
eventually(lambda: call(cosec_list_sagas, order_id=order, status=models.SagaStatus.COMPLETED).items)
assert call(depot_list_shopping_lists, status=models.DepotStatus.AVAILABLE).items
sent = models.NotificationsStatus.SENT
eventually(lambda: call(notifications_list_notifications, order_id=order, status=sent).items)

post(depot_assign_shopping_list, order, body=models.Bot("bot"))
post(depot_complete_shopping_list, order, body=models.Picked("bot"))
eventually(lambda: post(payments_pay_invoice, order))
post(payments_refund_invoice, order, body=models.NewRefund("Bruised", amount=100))
print(order)
