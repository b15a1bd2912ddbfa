"""Every stored saga moves to today's revision of its plan, and so gets new step numbers."""

import json

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects.postgresql import JSONB

revision = "cosec_0004"
down_revision = "cosec_0003"

_NEW_REVISIONS = {"CreateOrder": 3, "CancelOrder": 3, "ReturnGoods": 2, "PayOut": 1}
# For each old revision, the new numbers of its steps 0, 1, 2 and so on.
_NEW_NUMBERS = {
    # It reserved the goods (now step 3) before it checked the card (now step 2).
    ("CreateOrder", 1): [0, 1, 3, 2, 5, 6],
    # Its step 1 sent CancelShoppingList when the card was refused, as the undo of step 3 does.
    ("CreateOrder", 2): [0, 3, 1, 2, 3, 4, 5, 6],
    # These began with a step that sent nothing.
    ("CancelOrder", 1): [0, 0, 1],
    ("CancelOrder", 2): [0, 0, 1, 2],
    ("ReturnGoods", 1): [0, 0],
    ("PayOut", 1): [0, 1, 2],
}

# A mall that has added revisions of its own keeps them, each one number higher.
_MAKE_ROOM = "UPDATE sagas SET revision = revision + 1 WHERE name = :name AND revision >= :new"

# A compensating saga awaits the steps of `owed` from `step` up, which must all stay awaited.
_RENUMBER = """
    UPDATE sagas SET
        revision = :new,
        renumbered = CASE WHEN finished_at IS NULL THEN numbers ELSE '{}' END,
        step = coalesce(
            (SELECT min((numbers->>old)::int) FROM jsonb_array_elements_text(owed) old
             WHERE status = 'compensating' AND old::int >= step),
            (numbers->>step::text)::int),
        siblings = (SELECT coalesce(jsonb_agg(numbers->old ORDER BY numbers->old), '[]')
                    FROM jsonb_array_elements_text(siblings) old),
        owed = (SELECT coalesce(jsonb_agg(numbers->old ORDER BY numbers->old DESC), '[]')
                FROM jsonb_array_elements_text(owed) old)
    FROM CAST(:numbers AS jsonb) numbers WHERE name = :name AND revision = :old
"""

# Revision 1 of CreateOrder can stand where today's plan never does. These use its old numbers.
_FIRST_REVISION = "name = 'CreateOrder' AND revision = 1"
_SEND_AT_ONCE = f"""
    UPDATE sagas SET attempts = 0, due_at = now(), deadline = now() + (deadline - started_at)
    WHERE {_FIRST_REVISION} AND (status = 'running' AND step IN (1, 2)
                                 OR status = 'compensating' AND step = 3 AND owed @> '2')
"""
_CHECK_THE_CARD_TOO = f"""
    UPDATE sagas SET siblings = '[3]' WHERE {_FIRST_REVISION} AND status = 'running' AND step = 1
"""
# The goods may be reserved already, so a refusal of the card must give them back.
_CHECK_THE_CARD_FIRST = f"""
    UPDATE sagas SET step = 3, owed = '[2]'
    WHERE {_FIRST_REVISION} AND status = 'running' AND step IN (2, 3)
"""


def upgrade() -> None:
    op.add_column("sagas", sa.Column("renumbered", JSONB(), nullable=False, server_default="{}"))
    for statement in _SEND_AT_ONCE, _CHECK_THE_CARD_TOO, _CHECK_THE_CARD_FIRST:
        op.execute(statement)
    for name in "CreateOrder", "CancelOrder", "ReturnGoods":
        op.execute(sa.text(_MAKE_ROOM).bindparams(name=name, new=_NEW_REVISIONS[name]))
    for (name, old), steps in _NEW_NUMBERS.items():
        numbers, new = json.dumps(dict(enumerate(steps))), _NEW_REVISIONS[name]
        op.execute(sa.text(_RENUMBER).bindparams(name=name, old=old, new=new, numbers=numbers))
