"""The part of Stripe's API that payments uses."""

from collections.abc import Awaitable, Callable, Sequence
from typing import Literal

from fastapi import Request, Response
from pydantic import BaseModel, SerializeAsAny
from starlette.routing import Route

from mallbots_cards import params
from mallbots_cards.accounts import LINK_SECONDS, Account, AccountLink
from mallbots_cards.balance import Balance, Money
from mallbots_cards.calls import Calls
from mallbots_cards.customers import Customer
from mallbots_cards.disputes import Dispute, FirstStatus, check_refundable, dispute_of
from mallbots_cards.domain import (
    DECLINED,
    Card,
    PaymentIntent,
    Refund,
    StripeObject,
    check_amount,
    new_id,
)
from mallbots_cards.errors import CardDeclined, Forbidden, InvalidRequest
from mallbots_cards.events import Event
from mallbots_cards.faults import Operation
from mallbots_cards.transfers import Reversal, Transfer

Handler = Callable[..., BaseModel]

_DISPUTED_AS: dict[Card, FirstStatus] = {
    Card.DISPUTING: "needs_response",
    Card.INQUIRING: "warning_needs_response",
}


class Listing(BaseModel):
    object: Literal["list"] = "list"
    url: str
    data: Sequence[SerializeAsAny[StripeObject]]
    has_more: bool


def stripe_routes(calls: Calls, check_key: Callable[[Request], Awaitable[None]]) -> list[Route]:
    """Starlette's own routes, since these read their parameters themselves."""
    routes: list[Route] = []
    ledger, funds, now = calls.ledger, calls.funds, calls.now

    def route(
        method: str, path: str, operation: Operation, accepts: type[params.Params]
    ) -> Callable[[Handler], Handler]:
        def register(handler: Handler) -> Handler:
            async def endpoint(request: Request) -> Response:
                await check_key(request)
                form = await request.body() or request.scope["query_string"]
                # Decoded first: Stripe keeps no answer for parameters that it cannot accept.
                given = accepts.decode(form.decode(errors="replace"))
                return await calls.answer(
                    request, operation, given, lambda: handler(given, **request.path_params)
                )

            routes.append(Route(f"/v1{path}", endpoint, methods=[method], name=handler.__name__))
            return handler

        return register

    def listed(
        url: str, kind: type[StripeObject], page: params.Page, of: str | None = None
    ) -> Listing:
        return _listing(url, ledger.page(kind, of, page.starting_after, page.limit + 1), page.limit)

    @route("POST", "/payment_intents", "create", params.CreateIntent)
    def create_intent(given: params.CreateIntent) -> PaymentIntent:
        check_amount(given.amount, given.currency, "amount")
        intent_id = new_id("pi")
        intent = PaymentIntent(
            id=intent_id,
            created=now(),
            client_secret=new_id(f"{intent_id}_secret"),
            amount=given.amount,
            currency=given.currency,
            capture_method=given.capture_method,
            allowed_payment_method_types=[*given.allowed_payment_method_types.values()] or None,
            description=given.description,
            metadata=given.metadata,
        )
        if not funds.platform.charges_enabled:
            message = "Your account cannot currently make live charges."
            raise InvalidRequest(message, code="testmode_charges_only")
        if given.payment_method:
            intent = intent.attach(ledger.payment_method(given.payment_method))
        return ledger.save(intent)

    @route("POST", "/payment_intents/{intent_id}", "update", params.UpdateIntent)
    def update_intent(given: params.UpdateIntent, intent_id: str) -> PaymentIntent:
        return ledger.save(ledger.intent(intent_id, now()).with_metadata(given.metadata))

    @route("POST", "/payment_intents/{intent_id}/confirm", "confirm", params.ConfirmIntent)
    def confirm_intent(given: params.ConfirmIntent, intent_id: str) -> PaymentIntent:
        intent = ledger.intent(intent_id, now())
        method = ledger.payment_method(intent.method_to_confirm(given.payment_method))
        intent = intent.confirm(method, now(), use_stripe_sdk=given.use_stripe_sdk)
        ledger.advance(intent, now())
        if method.id != method.card:
            ledger.save(method.model_copy(update={"used_by": intent.id}))
        if intent.last_payment_error:
            raise CardDeclined(**DECLINED, payment_intent=intent.model_dump())
        return intent.expanded() if given.expand else intent

    @route("POST", "/payment_intents/{intent_id}/capture", "capture", params.CaptureIntent)
    def capture_intent(given: params.CaptureIntent, intent_id: str) -> PaymentIntent:
        intent = ledger.intent(intent_id, now()).capture(given.amount_to_capture)
        ledger.advance(intent, now())
        funds.charge(intent)
        if status := _DISPUTED_AS.get(ledger.payment_method(intent.payment_method or "").card):
            funds.save_dispute(dispute_of(intent, [], now(), status=status))
        return intent

    @route("POST", "/payment_intents/{intent_id}/cancel", "cancel", params.CancelIntent)
    def cancel_intent(given: params.CancelIntent, intent_id: str) -> PaymentIntent:
        intent = ledger.intent(intent_id, now()).cancel(given.cancellation_reason, now())
        return ledger.advance(intent, now())

    @route("GET", "/payment_intents/{intent_id}", "retrieve", params.IntentParams)
    def retrieve_intent(given: params.IntentParams, intent_id: str) -> PaymentIntent:
        intent = ledger.intent(intent_id, now())
        return intent.expanded() if given.expand else intent

    @route("GET", "/payment_intents", "retrieve", params.Page)
    def list_intents(page: params.Page) -> Listing:
        return listed("/v1/payment_intents", PaymentIntent, page)

    @route("POST", "/refunds", "refund", params.CreateRefund)
    def create_refund(given: params.CreateRefund) -> Refund:
        intent = ledger.intent(given.payment_intent, now())
        check_refundable(ledger.page(Dispute, intent.id))
        return funds.refund(
            Refund(
                id=new_id("re"),
                created=now(),
                payment_intent=intent.id,
                amount=intent.amount_to_refund(given.amount, ledger.refunded(intent.id)),
                currency=intent.currency,
                status="pending",
                pending_reason="insufficient_funds",
                reason=given.reason,
                metadata=given.metadata,
            )
        )

    @route("GET", "/refunds/{refund_id}", "retrieve", params.Params)
    def retrieve_refund(_: params.Params, refund_id: str) -> Refund:
        return ledger.get(Refund, refund_id)

    @route("GET", "/refunds", "retrieve", params.PageOfIntent)
    def list_refunds(page: params.PageOfIntent) -> Listing:
        return listed("/v1/refunds", Refund, page, page.payment_intent)

    @route("GET", "/disputes/{dispute_id}", "retrieve", params.Params)
    def retrieve_dispute(_: params.Params, dispute_id: str) -> Dispute:
        return ledger.get(Dispute, dispute_id)

    @route("GET", "/disputes", "retrieve", params.PageOfIntent)
    def list_disputes(page: params.PageOfIntent) -> Listing:
        return listed("/v1/disputes", Dispute, page, page.payment_intent)

    @route("POST", "/transfers", "transfer", params.CreateTransfer)
    def create_transfer(given: params.CreateTransfer) -> Transfer:
        return funds.transfer(Transfer(id=new_id("tr"), created=now(), **given.model_dump()))

    @route("POST", "/transfers/{transfer_id}/reversals", "transfer", params.ReverseTransfer)
    def reverse_transfer(given: params.ReverseTransfer, transfer_id: str) -> Reversal:
        return funds.reverse(ledger.get(Transfer, transfer_id), given.amount)

    @route("GET", "/transfers/{transfer_id}", "retrieve", params.Params)
    def retrieve_transfer(_: params.Params, transfer_id: str) -> Transfer:
        return ledger.get(Transfer, transfer_id)

    @route("GET", "/transfers", "retrieve", params.TransferPage)
    def list_transfers(page: params.TransferPage) -> Listing:
        return listed("/v1/transfers", Transfer, page, page.transfer_group)

    @route("GET", "/balance", "balance", params.Params)
    def retrieve_balance(_: params.Params) -> Balance:
        currencies = sorted({funds.platform.default_currency, *ledger.currencies()})
        return Balance(
            available=[Money(amount=ledger.available(c, now()), currency=c) for c in currencies],
            pending=[Money(amount=ledger.pending(c, now()), currency=c) for c in currencies],
        )

    @route("GET", "/balance_transactions", "balance", params.TransactionPage)
    def list_transactions(page: params.TransactionPage) -> Listing:
        found = ledger.transactions(page.currency, *page.span, page.starting_after, page.limit + 1)
        shown = found if page.expand else [each.unexpanded() for each in found]
        return _listing("/v1/balance_transactions", shown, page.limit)

    @route("GET", "/account", "retrieve", params.Params)
    def retrieve_platform(_: params.Params) -> Account:
        return funds.platform

    @route("POST", "/accounts", "account", params.CreateAccount)
    def create_account(given: params.CreateAccount) -> Account:
        new = Account(
            id=new_id("acct"),
            created=now(),
            default_currency=funds.platform.default_currency,
            metadata=given.metadata,
        )
        return ledger.save(new.at("unfinished"))

    @route("GET", "/accounts/{account_id}", "retrieve", params.Params)
    def retrieve_account(_: params.Params, account_id: str) -> Account:
        if account := funds.account(account_id):
            return account
        message = f"The provided key does not have access to account '{account_id}'."
        raise Forbidden(message, code="account_invalid")

    @route("POST", "/account_links", "account", params.CreateAccountLink)
    def create_account_link(given: params.CreateAccountLink) -> AccountLink:
        url = f"https://connect.sandbox.invalid/{ledger.get(Account, given.account).id}"
        return AccountLink(created=now(), expires_at=now() + LINK_SECONDS, url=url)

    @route("POST", "/customers", "customer", params.CreateCustomer)
    def create_customer(given: params.CreateCustomer) -> Customer:
        return ledger.save(Customer(id=new_id("cus"), created=now(), **given.model_dump()))

    @route("GET", "/customers", "retrieve", params.Page)
    def list_customers(page: params.Page) -> Listing:
        return listed("/v1/customers", Customer, page)

    @route("GET", "/events/{event_id}", "retrieve", params.Params)
    def retrieve_event(_: params.Params, event_id: str) -> Event:
        return ledger.get(Event, event_id)

    @route("GET", "/events", "retrieve", params.EventPage)
    def list_events(page: params.EventPage) -> Listing:
        types = [*page.types.values()]
        found = ledger.events(types, *page.span, page.starting_after, page.limit + 1)
        return _listing("/v1/events", found, page.limit)

    return routes


def _listing(url: str, found: Sequence[StripeObject], limit: int) -> Listing:
    return Listing(url=url, data=found[:limit], has_more=len(found) > limit)
