from datetime import timedelta
from zoneinfo import ZoneInfo

from pydantic import NonNegativeInt

from mallbots_chassis.deadlines import Deadlines
from mallbots_chassis.settings import Seconds, Settings

LOW_STOCK = 5


class DepotSettings(Settings, Deadlines):
    stores_url: str
    bot_lease: Seconds = timedelta(minutes=30)
    low_stock: NonNegativeInt = LOW_STOCK
    time_zone: ZoneInfo = ZoneInfo("UTC")
