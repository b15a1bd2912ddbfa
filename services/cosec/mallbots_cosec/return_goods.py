"""ReturnGoods: put the goods of a return on sale again, once the processor has taken its refund."""

from mallbots_chassis.messages import Event
from mallbots_chassis.sagas.plan import Plan, Step
from mallbots_cosec import messages as m
from mallbots_mall.lines import Goods


class Refund(Event):
    """A plain refund has no `lines`. `restocked` is empty if the goods are written off."""

    topic = "mallbots.payments.events"
    type = "mallbots.refund.succeeded.v1"

    order_id: str
    lines: tuple[Goods, ...] = ()
    restocked: tuple[Goods, ...] = ()


class PendingRefund(Refund):
    """One that the processor has accepted can stay pending for days. Its goods are back now."""

    type = "mallbots.refund.pending.v1"

    is_accepted: bool = False


def restock_goods(refund: Refund) -> m.RestockGoods | None:
    if not refund.restocked:
        return None
    return m.RestockGoods(order_id=refund.order_id, in_all=refund.restocked)


RETURN_GOODS = Plan[Refund](
    "ReturnGoods", Refund, Step(restock_goods), forward_only=True, revision=2
)
