"""Routes that Stripe does not have: they stand in for the network, the bank and the cardholder."""

from fastapi import APIRouter
from pydantic import Field

from mallbots_cards.accounts import COUNTRY, PLATFORM, Account, Interval, Stage
from mallbots_cards.calls import Calls
from mallbots_cards.disputes import Dispute, FirstStatus, Status, dispute_of
from mallbots_cards.domain import HOLD_SECONDS, Card, PaymentIntent, PaymentMethod, Refund, new_id
from mallbots_cards.errors import NotFound
from mallbots_cards.faults import Fault, FaultOrder
from mallbots_cards.params import Currency, Params


class Challenge(Params):
    passed: bool = True


class Settlement(Params):
    succeeded: bool


class Chargeback(Params):
    amount: int | None = Field(default=None, ge=1)
    status: FirstStatus = "needs_response"
    refunded: bool = False


class Move(Params):
    status: Status


class Verdict(Params):
    won: bool


class TopUp(Params):
    """A negative amount is the platform's own payout to its bank."""

    amount: int = Field(ge=-(2**53), le=2**53)
    currency: Currency


class Fee(Params):
    amount: int = Field(ge=1, le=2**53)
    currency: Currency


class EnteredCard(Params):
    card: Card = Card.APPROVING
    hold_seconds: int = Field(default=HOLD_SECONDS, ge=1)


class PlatformChanges(Params):
    payouts: Interval | None = None
    charges_enabled: bool | None = None


class Onboarding(Params):
    stage: Stage = "ready"
    country: str = COUNTRY


def control_routes(calls: Calls) -> APIRouter:
    router = APIRouter(prefix="/sandbox")
    ledger, funds, now = calls.ledger, calls.funds, calls.now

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

    @router.post("/payment_methods")
    async def enter_card(given: EnteredCard) -> PaymentMethod:
        """As Stripe.js does in the cardholder's browser."""
        with ledger.transaction():
            return ledger.save(PaymentMethod(id=new_id("pm"), created=now(), **given.model_dump()))

    @router.post("/payment_intents/{intent_id}/lapse")
    async def lapse(intent_id: str) -> PaymentIntent:
        with ledger.transaction():
            return ledger.advance(ledger.intent(intent_id, now()).lapse(now()), now())

    @router.post("/payment_intents/{intent_id}/authenticate")
    async def authenticate(intent_id: str, challenge: Challenge | None = None) -> PaymentIntent:
        passed = challenge is None or challenge.passed
        with ledger.transaction():
            intent = ledger.intent(intent_id, now())
            intent.require("authenticated", "requires_action")
            life = ledger.payment_method(intent.payment_method or "").hold_seconds
            return ledger.advance(intent.authenticate(passed, now() + life), now())

    @router.post("/refunds/{refund_id}/settle")
    async def settle(refund_id: str, settlement: Settlement) -> Refund:
        with ledger.transaction():
            before = ledger.get(Refund, refund_id)
            return funds.save_refund(before.settle(settlement.succeeded), before)

    # Stripe cancels a card's refund in its dashboard only, so this is not under /v1.
    @router.post("/refunds/{refund_id}/cancel")
    async def cancel_refund(refund_id: str) -> Refund:
        with ledger.transaction():
            before = ledger.get(Refund, refund_id)
            return funds.save_refund(before.cancel(), before)

    @router.post("/payment_intents/{intent_id}/dispute")
    async def open_dispute(intent_id: str, chargeback: Chargeback | None = None) -> Dispute:
        asked = chargeback or Chargeback()
        with ledger.transaction():
            intent, earlier = ledger.intent(intent_id, now()), ledger.page(Dispute, intent_id)
            return funds.save_dispute(
                dispute_of(
                    intent, earlier, now(), asked.amount, asked.status, is_refunded=asked.refunded
                )
            )

    @router.post("/disputes/{dispute_id}/move")
    async def move_dispute(dispute_id: str, move: Move) -> Dispute:
        with ledger.transaction():
            before = ledger.get(Dispute, dispute_id)
            return funds.save_dispute(before.move(move.status), before)

    @router.post("/disputes/{dispute_id}/close")
    async def close_dispute(dispute_id: str, verdict: Verdict) -> Dispute:
        with ledger.transaction():
            before = ledger.get(Dispute, dispute_id)
            return funds.save_dispute(before.close(verdict.won), before)

    @router.post("/balance")
    async def top_up(given: TopUp) -> dict[str, int]:
        with ledger.transaction():
            funds.catch_up()
            funds.top_up(given.amount, given.currency)
            funds.catch_up()
            return {"available": funds.available(given.currency)}

    @router.post("/balance/settle", status_code=204)
    async def settle_balance() -> None:
        with ledger.transaction():
            ledger.settle_all(now())
            funds.catch_up()

    @router.post("/balance/fee", status_code=204)
    async def take_fee(given: Fee) -> None:
        with ledger.transaction():
            funds.take_fee(given.amount, given.currency)

    @router.post("/account")
    async def change_platform(given: PlatformChanges) -> Account:
        with ledger.transaction():
            funds.catch_up()
            account = funds.platform.paying_out(given.payouts) if given.payouts else funds.platform
            changes = given.model_dump(include={"charges_enabled"}, exclude_none=True)
            return ledger.save(account.model_copy(update=changes))

    @router.post("/accounts/{account_id}")
    async def onboard(account_id: str, given: Onboarding) -> Account:
        """As the seller does on Stripe's pages, and Stripe's review after that."""
        with ledger.transaction():
            if account_id == PLATFORM or (account := funds.account(account_id)) is None:
                raise NotFound(f"No such account: '{account_id}'", code="resource_missing")
            return ledger.save(
                account.model_copy(update={"country": given.country}).at(given.stage)
            )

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
