import sqlalchemy as sa

from mallbots_chassis import Coordinator, Rows
from mallbots_chassis.storage.columns import table_of

from .domain import BoardingPass
from .saga import BOOK_TRIP

metadata = sa.MetaData()

boarding_passes = table_of(BoardingPass, "boarding_passes", metadata)

BOARDING_PASSES = Rows("boarding pass", BoardingPass, boarding_passes)
SAGAS = Coordinator(metadata, [BOOK_TRIP], reply_topic="mallbots.trips.replies")
