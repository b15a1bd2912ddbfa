"""What each call accepts, and Stripe's form encoding of it."""

import re
from typing import Annotated, Any, Literal, Self
from urllib.parse import parse_qsl

from pydantic import BaseModel, ConfigDict, Field, HttpUrl, StringConstraints, ValidationError

from mallbots_cards.domain import METADATA_KEYS
from mallbots_cards.errors import InvalidRequest

Metadata = Annotated[
    dict[Annotated[str, Field(max_length=40)], Annotated[str, Field(max_length=500)]],
    Field(max_length=METADATA_KEYS),
]
Currency = Annotated[str, StringConstraints(pattern="^[A-Za-z]{3}$", to_lower=True)]
LATEST = 2**62
Timestamp = Annotated[int, Field(ge=0, le=LATEST)]

_MEMBER = re.compile(r"(\w+)\[([^\[\]]*)\](?:\[(\w+)\])?")
_ERROR_CODES = {
    "extra_forbidden": "parameter_unknown",
    "missing": "parameter_missing",
    "int_parsing": "parameter_invalid_integer",
}


class Params(BaseModel):
    model_config = ConfigDict(extra="forbid")

    @classmethod
    def decode(cls, form: str) -> Self:
        try:
            return cls.model_validate(_nest(form))
        except ValidationError as error:
            fault = error.errors()[0]
            param = str(fault["loc"][0])
            raise InvalidRequest(
                f"{param}: {fault['msg']}", code=_ERROR_CODES.get(fault["type"]), param=param
            ) from None


class IntentParams(Params):
    expand: dict[int, Literal["latest_charge"]] = {}


class CreateIntent(Params):
    amount: int
    currency: Currency
    capture_method: Literal["manual"]
    payment_method: str | None = None
    # A list arrives as name[0], name[1] and so on, just like a mapping.
    allowed_payment_method_types: dict[int, Literal["card"]] = {}
    description: str | None = None
    metadata: Metadata = {}


class UpdateIntent(Params):
    metadata: Metadata | Literal[""] = {}


class ConfirmIntent(IntentParams):
    payment_method: str | None = None
    use_stripe_sdk: bool = False


class CaptureIntent(Params):
    amount_to_capture: int | None = None


class CancelIntent(Params):
    cancellation_reason: (
        Literal["abandoned", "duplicate", "fraudulent", "requested_by_customer"] | None
    ) = None


class CreateRefund(Params):
    payment_intent: str
    amount: int | None = Field(default=None, ge=1)
    reason: Literal["duplicate", "fraudulent", "requested_by_customer"] | None = None
    metadata: Metadata = {}


class CreateTransfer(Params):
    amount: int = Field(ge=1, le=2**53)
    currency: Currency
    destination: str
    transfer_group: str | None = None
    metadata: Metadata = {}


class ReverseTransfer(Params):
    amount: int | None = Field(default=None, ge=1)


class Capability(Params):
    requested: bool


class CreateAccount(Params):
    capabilities: dict[Literal["transfers"], Capability] = {}
    controller: dict[Literal["fees", "losses", "stripe_dashboard"], dict[str, str]] = {}
    metadata: Metadata = {}


class CreateAccountLink(Params):
    account: str
    type: Literal["account_onboarding"]
    refresh_url: HttpUrl
    return_url: HttpUrl


class CreateCustomer(Params):
    description: str | None = None
    metadata: Metadata = {}


class Page(Params):
    limit: int = Field(default=10, ge=1, le=100)
    starting_after: str | None = None


class PageOfIntent(Page):
    payment_intent: str | None = None


class TransferPage(Page):
    transfer_group: str | None = None


class DatedPage(Page):
    created: dict[Literal["gt", "gte", "lt", "lte"], Timestamp] = {}

    @property
    def span(self) -> tuple[int, int]:
        """Its first second and its last."""
        first = max(self.created.get("gte", 0), self.created.get("gt", -1) + 1)
        return first, min(self.created.get("lte", LATEST), self.created.get("lt", LATEST) - 1)


class EventPage(DatedPage):
    types: dict[int, str] = Field(default={}, max_length=20)


class TransactionPage(DatedPage):
    currency: Currency | None = None
    expand: dict[int, Literal["data.source"]] = {}


def _nest(form: str) -> dict[str, Any]:
    """Turn `a=1&b[c]=2` into {"a": "1", "b": {"c": "2"}}."""
    plain: dict[str, str] = {}
    nested: dict[str, dict[str, Any]] = {}
    for name, value in parse_qsl(form, keep_blank_values=True):
        if member := _MEMBER.fullmatch(name):
            members = nested.setdefault(member[1], {})
            key = member[2] or str(len(members))  # `types[]` appends to a list.
            members[key] = {member[3]: value} if member[3] else value
        else:
            plain[name] = value
    return {**nested, **plain}
