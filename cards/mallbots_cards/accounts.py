"""Stripe's accounts: the platform's own, and those that Connect makes for its sellers."""

from typing import Any, Literal, Self

from pydantic import BaseModel, Field

from mallbots_cards.balance import SETTLEMENT_DAYS
from mallbots_cards.domain import StripeObject
from mallbots_cards.errors import InvalidRequest

PLATFORM, COUNTRY = "acct_platform", "US"
LINK_SECONDS = 300

Interval = Literal["daily", "manual"]
Stage = Literal["unfinished", "under_review", "ready", "rejected"]
_CAPABILITY = {"under_review": "pending", "ready": "active"}


class Account(StripeObject):
    object: Literal["account"] = "account"
    country: str = COUNTRY
    default_currency: str
    charges_enabled: bool = False
    payouts_enabled: bool = False
    details_submitted: bool = False
    capabilities: dict[str, str] = Field(default_factory=dict)
    requirements: dict[str, Any] = Field(default_factory=dict)
    settings: dict[str, Any] = Field(default_factory=dict)
    metadata: dict[str, str] = Field(default_factory=dict)

    @property
    def is_swept(self) -> bool:
        return bool(self.settings["payouts"]["schedule"]["interval"] != "manual")

    def at(self, stage: Stage) -> Self:
        return self._with(
            capabilities={"transfers": _CAPABILITY.get(stage, "inactive")},
            requirements={
                "currently_due": ["external_account"] * (stage == "unfinished"),
                "disabled_reason": "rejected.other" if stage == "rejected" else None,
            },
            details_submitted=stage != "unfinished",
            payouts_enabled=stage == "ready",
        )

    def paying_out(self, interval: Interval) -> Self:
        schedule = {"interval": interval, "delay_days": SETTLEMENT_DAYS}
        return self._with(settings={"payouts": {"schedule": schedule}})

    def must_take_transfers(self) -> None:
        if self.country != COUNTRY:
            message = f"Funds can't be sent to accounts located in {self.country}."
            raise InvalidRequest(message, code="transfers_not_allowed")
        if self.capabilities.get("transfers") != "active":
            message = "Your destination account needs to have the transfers capability enabled."
            raise InvalidRequest(message, code="insufficient_capabilities_for_transfer")


class AccountLink(BaseModel):
    object: Literal["account_link"] = "account_link"
    created: int
    expires_at: int
    url: str


def platform(currency: str, now: int) -> Account:
    """As Stripe opens one: each day, all that has settled goes to its bank."""
    new = Account(id=PLATFORM, created=now, default_currency=currency, charges_enabled=True)
    return new.at("ready").paying_out("daily")


def made_elsewhere(account_id: str, currency: str) -> Account | None:
    """An id that the sandbox did not make is a finished account, unless it ends in `_missing`."""
    if not account_id.startswith("acct_") or account_id.endswith("_missing"):
        return None
    return Account(id=account_id, created=0, default_currency=currency).at("ready")
