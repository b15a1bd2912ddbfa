"""Every call that the console makes. Each has an interaction in a pact."""

from mallbots_console.api.baskets import BasketsApi
from mallbots_console.api.cosec import CosecApi
from mallbots_console.api.customers import CustomersApi
from mallbots_console.api.depot import DepotApi
from mallbots_console.api.ledger import LedgerApi
from mallbots_console.api.notifications import NotificationsApi
from mallbots_console.api.ops import OpsApi
from mallbots_console.api.orders import OrdersApi
from mallbots_console.api.payments import PaymentsApi
from mallbots_console.api.stores import StoresApi


class Api(
    BasketsApi,
    CosecApi,
    CustomersApi,
    DepotApi,
    LedgerApi,
    NotificationsApi,
    OpsApi,
    OrdersApi,
    PaymentsApi,
    StoresApi,
):
    """Ids go into paths as they are, so a page checks their form first."""
