"""What this service reads: the replies to its saga, and the agency's event."""

from mallbots_chassis import Handlers, Transaction

from .domain import BoardingPass
from .messages import BoardingPassIssued
from .tables import BOARDING_PASSES, SAGAS

handlers = Handlers()
SAGAS.subscribe(handlers)


@handlers.on
def keep_boarding_pass(event: BoardingPassIssued, tx: Transaction) -> None:
    BOARDING_PASSES.save(tx, BoardingPass(event.id, event.code))
