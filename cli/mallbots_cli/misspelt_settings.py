"""Finding the MALLBOTS_* variables that nothing reads, which would otherwise fail silently."""

from collections.abc import Iterable, Iterator
from difflib import get_close_matches

from mallbots_chassis.settings import Environment

_PREFIX = "MALLBOTS_"
# Every service is given all the mall's settings, but imports only its own.
# A test keeps this list complete.
_OF_THE_MALL = """
    BASKETS_PER_MINUTE BASKET_CHANGES_PER_MINUTE BASKET_RETENTION BASKET_TTL BOT_LEASE CARDS_LEDGER
    CARDS_WEBHOOK_URL CHECKOUTS_PER_MINUTE CURRENCY DECLINES_PER_HOUR FREE_ORDERS_PER_DAY
    HISTORY_RETENTION HOLDS_PER_MINUTE HOLD_LIFETIME IMAGE_HOSTS LEAST_ORDER LOCALE LOW_STOCK
    LOW_STOCK_GRAMS MAIL_FROM MAIL_HTML MAIL_TEMPLATES MALL_ADDRESS MALL_LEGAL_NAME MALL_LOGO
    MALL_NAME MALL_TAX_NUMBER MALL_TAX_RATE MINIMUM_CHARGE
    NOTICE_RETENTION OIDC_AUTHORIZE_URL OIDC_CLIENT_ID OIDC_CLIENT_SECRET OIDC_SCOPE
    OIDC_SIGN_OUT_URL ORDERS_PER_MINUTE PICKING_DEADLINE PICKUP_WINDOW PUBLIC_URL REMINDER_LEAD
    SAGA_DEADLINE SERVICE_ROUTES
    SERVICE_URLS SESSION_SECRET SMS_WEBHOOK_SECRET SMS_WEBHOOK_URL SMTP_URL
    STEP_TIMEOUT STORES_URL STREAM_LIFETIME STREAM_WAIT STRIPE_BACKGROUND_RATE STRIPE_KEY
    STRIPE_PUBLISHABLE_KEY STRIPE_SWEEP_INTERVAL STRIPE_TIMEOUT STRIPE_URL STRIPE_WEBHOOK_SECRET
    TIME_ZONE UNUSED_HOLD_TTL WEBHOOK_ALLOW_PRIVATE WEIGHT_TOLERANCE
"""
_OF_THE_COMMAND = "CACHE HOME ISSUER_KEY_FILE ISSUER_PASSWORD TOKEN"


def misspelt(names: Iterable[str]) -> Iterator[str]:
    """A sentence for each. The settings of whatever has been imported count as known."""
    known = {*_OF_THE_MALL.split(), *_OF_THE_COMMAND.split(), *_fields_of(Environment)}
    for name in sorted(names):
        setting = name.upper().removeprefix(_PREFIX).partition("__")[0]
        if name.upper().startswith(_PREFIX) and setting not in known:
            near = get_close_matches(setting, known, n=1)
            hint = f" Did you mean {_PREFIX}{near[0]}?" if near else ""
            yield f"{name} is not a setting, and is ignored.{hint}"


def _fields_of(settings: type[Environment]) -> Iterator[str]:
    yield from map(str.upper, settings.model_fields)
    for kind in settings.__subclasses__():
        yield from _fields_of(kind)
