from datetime import timedelta

from mallbots_chassis.settings import Seconds, Settings


class BasketsSettings(Settings):
    stores_url: str
    basket_ttl: Seconds = timedelta(days=7)
