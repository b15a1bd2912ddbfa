"""Which variables of `up`'s environment reach the services."""

from collections.abc import Mapping

from mallbots_cli.failure import Failure
from mallbots_mall.currencies import chargeable

CURRENCY = "MALLBOTS_CURRENCY"
FOR_THE_COMMAND = {"MALLBOTS_HOME", "MALLBOTS_CACHE"}
WIRING = {
    "MALLBOTS_CARDS_LEDGER",
    "MALLBOTS_DATABASE_URL",
    "MALLBOTS_HOST",
    "MALLBOTS_KAFKA_BOOTSTRAP",
    "MALLBOTS_PORT",
    "MALLBOTS_SERVICE_URLS",
    "MALLBOTS_STORES_URL",
}
# Only the mall's stack runs an issuer. Other services may be given one.
ISSUER = {"MALLBOTS_OIDC_ISSUER", "MALLBOTS_OIDC_JWKS_URL"}


def choose(
    environment: Mapping[str, str], currency: str | None, *, has_issuer: bool = True
) -> dict[str, str]:
    """The services' settings, for a home whose data is in `currency` (None when it is new)."""
    settings = {
        name: value
        for name, value in environment.items()
        if name.startswith(("MALLBOTS_", "OTEL_")) and name not in FOR_THE_COMMAND and value
    }
    wired = WIRING | ISSUER if has_issuer else WIRING
    if wiring := sorted(wired & settings.keys()):
        raise Failure(f"unset {', '.join(wiring)}: the local stack wires its own components")
    asked = settings.setdefault(CURRENCY, currency or "USD")
    if currency and asked != currency:
        raise another_currency(currency, asked)
    if has_issuer:
        _must_be_chargeable(asked)
    return settings


def another_currency(stored: str, asked: str) -> Failure:
    return Failure(
        f"this stack's prices are in {stored}, but {CURRENCY} is {asked}. Set it to {stored}, "
        "choose another MALLBOTS_HOME, or delete the data with `mallbots down --wipe`."
    )


def _must_be_chargeable(currency: str) -> None:
    """The mall's payments would refuse it only after every database had recorded it."""
    try:
        chargeable(currency)
    except ValueError as cause:
        raise Failure(f"{CURRENCY}: {cause}") from None


def require_in_force(asked: Mapping[str, str], in_force: Mapping[str, str]) -> None:
    # Names only: a value may be a secret.
    if different := sorted(name for name in asked if asked[name] != in_force.get(name)):
        raise Failure(
            f"the stack is running with other settings for {', '.join(different)}. "
            "Run `mallbots down` first, which keeps the data."
        )
