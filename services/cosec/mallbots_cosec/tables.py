"""What cosec stores: the saga engine's tables, with each saga's order beside it."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import sqlalchemy as sa
from sqlalchemy.dialects.postgresql import JSONB

from mallbots_chassis.sagas.coordinator import Coordinator
from mallbots_chassis.sagas.saga import Saga
from mallbots_chassis.storage.columns import Id, required
from mallbots_cosec.cancel_order import CANCEL_ORDER
from mallbots_cosec.create_order import CREATE_ORDER
from mallbots_cosec.messages import REPLIES
from mallbots_cosec.pay_out import PAY_OUT
from mallbots_cosec.return_goods import RETURN_GOODS


@dataclass(frozen=True, kw_only=True)
class OrderSaga(Saga):
    order_id: str
    # For a saga that was under way at the upgrade to 0.3.0: today's number for each earlier one.
    renumbered: Mapping[int, int] = field(default_factory=dict)

    def step_named(self, number: int, revision: int | None) -> int | None:
        if revision is None:
            return self.renumbered.get(number)
        return super().step_named(number, revision)


metadata = sa.MetaData()

SAGAS = Coordinator(
    metadata,
    [CREATE_ORDER, CANCEL_ORDER, RETURN_GOODS, PAY_OUT],
    reply_topic=REPLIES,
    state=OrderSaga,
    columns=[
        required("order_id", Id, index=True),
        required("renumbered", JSONB, server_default="{}"),
    ],
)
