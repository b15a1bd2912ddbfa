from datetime import timedelta

from mallbots_chassis.settings import Allowance, Seconds
from mallbots_mall.deadlines import Deadlines
from mallbots_mall.settings import TakingOrders


class OrderingSettings(TakingOrders, Deadlines):
    orders_per_minute: Allowance = 120
    stream_wait: Seconds = timedelta(seconds=10)
    stream_lifetime: Seconds = timedelta(minutes=15)
