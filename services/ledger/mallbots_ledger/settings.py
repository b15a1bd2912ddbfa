from zoneinfo import ZoneInfo

from mallbots_chassis.settings import Settings


class LedgerSettings(Settings):
    time_zone: ZoneInfo = ZoneInfo("UTC")
