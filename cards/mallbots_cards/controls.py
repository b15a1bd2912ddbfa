"""Routes that Stripe does not have: they stand in for the network, the bank and the cardholder."""

from fastapi import APIRouter
from pydantic import Field

from mallbots_cards.calls import Calls
from mallbots_cards.disputes import Dispute, dispute_of
from mallbots_cards.domain import PaymentIntent, Refund
from mallbots_cards.faults import Fault, FaultOrder
from mallbots_cards.params import Currency, Params


class Challenge(Params):
    passed: bool = True


class Settlement(Params):
    succeeded: bool


class Chargeback(Params):
    amount: int | None = Field(default=None, ge=1)


class Verdict(Params):
    won: bool


class TopUp(Params):
    """A negative amount is the platform's own payout to its bank."""

    amount: int = Field(ge=-(2**53), le=2**53)
    currency: Currency


def control_routes(calls: Calls) -> APIRouter:
    router = APIRouter(prefix="/sandbox")
    ledger, now = calls.ledger, calls.now

    @router.post("/faults", status_code=201)
    async def order_fault(order: FaultOrder) -> Fault:
        fault = Fault(**order.model_dump())
        calls.faults.append(fault)
        return fault

    @router.get("/faults")
    async def list_faults() -> list[Fault]:
        return calls.faults

    @router.delete("/faults", status_code=204)
    async def clear_faults() -> None:
        calls.faults.clear()

    @router.post("/payment_intents/{intent_id}/lapse")
    async def lapse(intent_id: str) -> PaymentIntent:
        with ledger.transaction():
            return ledger.advance(ledger.intent(intent_id, now()).lapse(now()), now())

    @router.post("/payment_intents/{intent_id}/authenticate")
    async def authenticate(intent_id: str, challenge: Challenge | None = None) -> PaymentIntent:
        passed = challenge is None or challenge.passed
        with ledger.transaction():
            intent = ledger.intent(intent_id, now()).authenticate(passed, now())
            return ledger.advance(intent, now())

    @router.post("/refunds/{refund_id}/settle")
    async def settle(refund_id: str, settlement: Settlement) -> Refund:
        with ledger.transaction():
            before = ledger.get(Refund, refund_id)
            return ledger.save_refund(before.settle(settlement.succeeded), now(), before)

    # Stripe cancels a card's refund in its dashboard only, so this is not under /v1.
    @router.post("/refunds/{refund_id}/cancel")
    async def cancel_refund(refund_id: str) -> Refund:
        with ledger.transaction():
            before = ledger.get(Refund, refund_id)
            return ledger.save_refund(before.cancel(), now(), before)

    @router.post("/payment_intents/{intent_id}/dispute")
    async def open_dispute(intent_id: str, chargeback: Chargeback | None = None) -> Dispute:
        asked = chargeback.amount if chargeback else None
        with ledger.transaction():
            intent = ledger.intent(intent_id, now())
            dispute = dispute_of(intent, asked, ledger.page(Dispute, intent.id), now())
            return ledger.save_dispute(dispute, now())

    @router.post("/disputes/{dispute_id}/close")
    async def close_dispute(dispute_id: str, verdict: Verdict) -> Dispute:
        with ledger.transaction():
            return ledger.save_dispute(ledger.get(Dispute, dispute_id).close(verdict.won), now())

    @router.post("/balance")
    async def top_up(given: TopUp) -> dict[str, int]:
        with ledger.transaction():
            ledger.top_up(given.currency, given.amount)
            return {"available": ledger.balance(given.currency)}

    @router.post("/payment_intents/{intent_id}/forget")
    async def forget(intent_id: str) -> PaymentIntent:
        with ledger.transaction():
            intent = ledger.intent(intent_id, now())
            ledger.hide(intent_id)
            return intent

    @router.post("/payment_intents/{intent_id}/remember")
    async def remember(intent_id: str) -> PaymentIntent:
        with ledger.transaction():
            ledger.reveal(intent_id)
            return ledger.intent(intent_id, now())

    return router
