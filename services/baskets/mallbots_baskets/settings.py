from datetime import timedelta

from mallbots_chassis.settings import Allowance, Seconds
from mallbots_mall.settings import TakingOrders


class BasketsSettings(TakingOrders):
    basket_ttl: Seconds = timedelta(days=7)
    basket_retention: Seconds = timedelta(days=90)
    baskets_per_minute: Allowance = 120
    basket_changes_per_minute: Allowance = 1200
    checkouts_per_minute: Allowance = 120
