"""The order in which a restored depot takes back what it has lost.

The lists come back first, and move their goods as they did the first time. Each product's newest
event is then taken as a count, since it allows for all that had happened until then. The stock
keeps its version until that step, which would otherwise find it up to date and skip it.
"""

from mallbots_chassis.restore.recovery import Recovery
from mallbots_depot.picking.publishing import LIST_PUBLISHER
from mallbots_depot.picking.recovery import recall_reservation, take_back_list
from mallbots_depot.settings import DepotSettings
from mallbots_depot.slots.publishing import SCHEDULE_PUBLISHER
from mallbots_depot.slots.recovery import recall_booking, take_back_schedule
from mallbots_depot.stock.publishing import StockPublisher
from mallbots_depot.stock.recovery import name_what_to_count, recall_product, take_back_count


def create_recovery(settings: DepotSettings) -> Recovery:
    recovery = Recovery()
    recovery.recall(recall_product)
    recovery.recall(recall_reservation)
    recovery.recall(recall_booking)
    recovery.take_back(SCHEDULE_PUBLISHER)(take_back_schedule)
    recovery.take_back(LIST_PUBLISHER)(take_back_list)
    recovery.take_back(StockPublisher(settings.low))(take_back_count)
    recovery.mend(name_what_to_count)
    return recovery
