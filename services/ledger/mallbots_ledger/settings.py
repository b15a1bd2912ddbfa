from zoneinfo import ZoneInfo

from mallbots_chassis.settings import Settings


class LedgerSettings(Settings):
    stores_url: str
    time_zone: ZoneInfo = ZoneInfo("UTC")
