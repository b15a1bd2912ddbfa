"""After a restore. The forgotten events and replies, handled again, bring each saga up to date."""

from mallbots_chassis.restore.recovery import Recovery
from mallbots_chassis.sagas.saga import Status
from mallbots_chassis.storage.transaction import Transaction
from mallbots_cosec.settings import CosecSettings
from mallbots_cosec.tables import SAGAS

recovery = Recovery()


@recovery.on_resume
def start_the_deadlines_again(tx: Transaction, settings: CosecSettings) -> None:
    """A saga whose replies are lost must ask again. Giving up could undo an approved order."""
    sagas = SAGAS.rows.table
    running = sagas.update().where(sagas.c.due_at.is_not(None), sagas.c.status == Status.RUNNING)
    tx.execute(running.values(deadline=tx.now + settings.saga_deadline))
