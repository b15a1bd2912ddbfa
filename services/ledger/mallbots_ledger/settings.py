from zoneinfo import ZoneInfo

from mallbots_mall.settings import MallSettings


class LedgerSettings(MallSettings):
    stores_url: str
    time_zone: ZoneInfo = ZoneInfo("UTC")
