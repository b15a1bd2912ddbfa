"""Templates, and the headers that every page is sent with."""

import re
import secrets
from datetime import UTC, datetime
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit
from zlib import crc32

import segno
from babel.dates import format_timedelta
from fastapi.responses import HTMLResponse
from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from mallbots_console.order_goods import lines_of
from mallbots_console.settings import ConsoleSettings
from mallbots_mall.money import format_quantity, format_rate, in_major_units
from mallbots_mall.pickup import code_of

_POLICY = "default-src 'self'; base-uri 'none'; frame-ancestors 'none'"
_WITH_STRIPE = (
    "; script-src 'self' https://js.stripe.com https://*.js.stripe.com"
    "; frame-src https://js.stripe.com https://*.js.stripe.com https://hooks.stripe.com"
    "; connect-src 'self' https://api.stripe.com"
)

_ASSET_FILES = sorted(Path(__file__).with_name("assets").iterdir())
# Named for their content, so that no browser runs its cached scripts against a newer console.
ASSETS = f"/assets/{crc32(b''.join(file.read_bytes() for file in _ASSET_FILES)):08x}"

_ID = re.compile(r"\b[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{6}([0-9a-f]{6})\b")


class Renderer:
    def __init__(self, settings: ConsoleSettings) -> None:
        # A bare host is reached by HTTPS.
        self._origins = [h if "://" in h else f"https://{h}" for h in settings.image_hosts]
        logo = ["{}://{}".format(*urlsplit(settings.mall_logo))] if settings.mall_logo else []
        self._policy = " ".join([f"{_POLICY}; img-src 'self'", *self._origins, *logo])
        self._templates = Environment(
            loader=PackageLoader("mallbots_console"),
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
        )
        self._templates.filters |= {
            "money": settings.money,
            "moment": settings.moment,
            "clock": settings.time,
            "day": settings.day,
            "slot": settings.slot,
            "units": format_quantity,
            "rate": format_rate,
            "code": code_of,
            "lines": lines_of,
            "goods": lambda lines: [goods for line in lines for goods in line.goods],
            "qr": _qr_code,
            "major": in_major_units,
            "short_ids": lambda text: _ID.sub(r"…\1", text),
            "hue": lambda text: crc32(text.encode()) % 8,
            "ago": _ago,
        }
        self._templates.tests["allowed"] = self._is_allowed
        self._templates.globals |= {
            "new_key": secrets.token_urlsafe,
            "mall": settings,
            "assets": ASSETS,
            "scripts": [file.name for file in _ASSET_FILES if file.suffix == ".js"],
        }

    def render(self, template: str, status: int, context: dict[str, Any]) -> HTMLResponse:
        stripe = _WITH_STRIPE if context.get("stripe_key") else ""
        headers = {
            "Content-Security-Policy": self._policy + stripe,
            "X-Content-Type-Options": "nosniff",
            "Referrer-Policy": "same-origin",
            "Cache-Control": "no-store",
        }
        return HTMLResponse(self._templates.get_template(template).render(context), status, headers)

    def _is_allowed(self, picture: str) -> bool:
        """The policy would block any other, and leave a broken picture on the page."""
        patterns = (re.escape(origin).replace(r"\*", "[a-z0-9.-]+") for origin in self._origins)
        return picture.startswith("/static/") or any(
            re.match(f"{pattern}/", picture, re.I) for pattern in patterns
        )


def _qr_code(address: str) -> Markup:
    code = segno.make_qr(address)
    return Markup(code.svg_inline(scale=5, light="white", title="QR code of the link"))


def _ago(at: datetime) -> str:
    return format_timedelta(at - datetime.now(UTC), add_direction=True, locale="en")
