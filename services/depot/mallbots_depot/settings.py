from datetime import timedelta

from pydantic import NonNegativeInt

from mallbots_chassis.settings import Seconds, Settings

LOW_STOCK = 5


class DepotSettings(Settings):
    stores_url: str
    bot_lease: Seconds = timedelta(minutes=30)
    low_stock: NonNegativeInt = LOW_STOCK
