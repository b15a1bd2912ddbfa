"""Templates, and the headers that every page is sent with."""

import re
import secrets
from datetime import UTC, datetime
from typing import Any
from zlib import crc32

from babel.dates import format_timedelta
from fastapi.responses import HTMLResponse
from jinja2 import Environment, PackageLoader, StrictUndefined

from mallbots_chassis.money import format_money, in_major_units

_POLICY = "default-src 'self'; base-uri 'none'; frame-ancestors 'none'"
_WITH_STRIPE = (
    "; script-src 'self' https://js.stripe.com https://*.js.stripe.com"
    "; frame-src https://js.stripe.com https://*.js.stripe.com https://hooks.stripe.com"
    "; connect-src 'self' https://api.stripe.com"
)

_ID = re.compile(r"\b[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{6}([0-9a-f]{6})\b")

_templates = Environment(
    loader=PackageLoader("mallbots_console"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_templates.filters |= {
    "money": format_money,
    "major": in_major_units,
    "short_ids": lambda text: _ID.sub(r"…\1", text),
    "hue": lambda text: crc32(text.encode()) % 8,
    "ago": lambda at: format_timedelta(at - datetime.now(UTC), add_direction=True, locale="en"),
}
_templates.globals["new_key"] = secrets.token_urlsafe


def render(template: str, status: int, context: dict[str, Any]) -> HTMLResponse:
    headers = {
        "Content-Security-Policy": _POLICY + (_WITH_STRIPE if context.get("stripe_key") else ""),
        "X-Content-Type-Options": "nosniff",
        "Referrer-Policy": "same-origin",
        "Cache-Control": "no-store",
    }
    return HTMLResponse(_templates.get_template(template).render(context), status, headers)
