"""The chassis's rig, with the mall's reply topic and keys, and what only our own tests need."""

import uuid
from contextlib import contextmanager
from itertools import chain
from unittest.mock import patch

import uuid_utils

from mallbots_chassis.storage import pruning
from mallbots_chassis.testing import Rig

REPLIES = "mallbots.cosec.replies"


class MallRig(Rig):
    reply_topic = REPLIES
    key_fields = ("order_id", "id")

    def prune(self):
        """As if everything sent until now had been delivered."""
        self.sql("DELETE FROM pulse")
        self.sql(
            "INSERT INTO pulse VALUES ('latest', :now, :now)", now=self.service.database.clock()
        )
        while pruning.step(self.service.database, self.service.expiries):
            pass

    @contextmanager
    def next_id(self, id_):
        """The first id that the service makes in this block is `id_`."""
        with patch("uuid_utils.uuid7", side_effect=chain([id_], iter(uuid_utils.uuid7, None))):
            yield


def key():
    """Headers with a new Idempotency-Key."""
    return {"Idempotency-Key": str(uuid.uuid4())}
