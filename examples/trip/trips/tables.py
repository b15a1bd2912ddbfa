import sqlalchemy as sa

from mallbots_chassis import Coordinator, Rows
from mallbots_chassis.storage.columns import key, required

from .domain import BoardingPass
from .saga import BOOK_TRIP

metadata = sa.MetaData()

boarding_passes = sa.Table("boarding_passes", metadata, key(), required("code", sa.Text))

BOARDING_PASSES = Rows("boarding pass", BoardingPass, boarding_passes)
SAGAS = Coordinator(metadata, [BOOK_TRIP], reply_topic="mallbots.trips.replies")
