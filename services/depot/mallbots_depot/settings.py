from datetime import timedelta
from zoneinfo import ZoneInfo

from pydantic import NonNegativeInt

from mallbots_chassis.settings import Seconds
from mallbots_depot.stock.figures import LowStock
from mallbots_mall.deadlines import Deadlines
from mallbots_mall.settings import MallSettings


class DepotSettings(MallSettings, Deadlines):
    stores_url: str
    bot_lease: Seconds = timedelta(minutes=30)
    low_stock: NonNegativeInt = LowStock.pieces
    low_stock_grams: NonNegativeInt = LowStock.grams
    time_zone: ZoneInfo = ZoneInfo("UTC")

    @property
    def low(self) -> LowStock:
        return LowStock(pieces=self.low_stock, grams=self.low_stock_grams)
