"""Routes that Stripe does not have: they stand in for the network, the bank and the cardholder."""

from fastapi import APIRouter
from pydantic import BaseModel, ConfigDict

from mallbots_cards.calls import Calls
from mallbots_cards.domain import PaymentIntent, Refund
from mallbots_cards.faults import Fault, FaultOrder


class Challenge(BaseModel):
    model_config = ConfigDict(extra="forbid")

    passed: bool = True


class Settlement(BaseModel):
    model_config = ConfigDict(extra="forbid")

    succeeded: bool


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
            return ledger.save(ledger.intent(intent_id, now()).lapse(now()))

    @router.post("/payment_intents/{intent_id}/authenticate")
    async def authenticate(intent_id: str, challenge: Challenge | None = None) -> PaymentIntent:
        passed = challenge is None or challenge.passed
        with ledger.transaction():
            return ledger.save(ledger.intent(intent_id, now()).authenticate(passed, now()))

    @router.post("/refunds/{refund_id}/settle")
    async def settle(refund_id: str, settlement: Settlement) -> Refund:
        with ledger.transaction():
            return ledger.save_refund(ledger.refund(refund_id).settle(settlement.succeeded))

    return router
