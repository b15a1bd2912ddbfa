"""Rendering the operator's templates, or else the built-in ones."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from datetime import UTC, datetime, time
from pathlib import Path
from typing import Any, NamedTuple

import jinja2
import structlog
from jinja2.runtime import Context
from pydantic_settings import SettingsError

from mallbots_mall.money import format_quantity, format_rate
from mallbots_notifications.for_customers.orders import Item, Order
from mallbots_notifications.for_customers.pickups import Collecting, Pickup
from mallbots_notifications.for_customers.receipts import Receipt, ReceiptLine, Seller, Tax
from mallbots_notifications.for_customers.threads import Channel, Kind, Notice
from mallbots_notifications.sending.sender import Content
from mallbots_notifications.settings import NotificationsSettings
from mallbots_notifications.wording.variables import (
    variables_for_a_store,
    variables_of,
    variables_of_receipts,
)

log = structlog.get_logger()

_PACKAGE = "mallbots_notifications"
_STORE = "store"
_SEVERAL_RECEIPTS = "receipts"
_NAMES = {
    f"{name}.{form}"
    for name in (*Kind, _SEVERAL_RECEIPTS, _STORE, "email")
    for form in ("txt", "html")
}


class Words(NamedTuple):
    """What a `<kind>.txt` has made."""

    subject: str
    text: str


class Templates:
    """The first line of `<kind>.txt` is the subject, and `email.txt` goes around the rest."""

    def __init__(self, settings: NotificationsSettings, folder: Path | None) -> None:
        self._zone = settings.time_zone
        self._sends_html = settings.mail_html
        loaders: list[jinja2.BaseLoader] = [jinja2.PackageLoader(_PACKAGE, "emails")]
        if folder:
            loaders.insert(0, jinja2.FileSystemLoader(folder, encoding="utf-8-sig"))
        self._jinja = jinja2.Environment(
            loader=jinja2.ChoiceLoader(loaders),
            autoescape=jinja2.select_autoescape(),
            undefined=jinja2.StrictUndefined,
            trim_blocks=True,
            auto_reload=False,
        )

        @jinja2.pass_context
        def money(context: Context, minor_units: int | None) -> str:
            return settings.money(minor_units or 0, context["currency"])

        self._jinja.filters |= {
            "money": money,
            "moment": settings.moment,
            "dated": lambda at: f"{at.astimezone(settings.time_zone).date()}, {settings.time(at)}",
            "slot": settings.slot,
            "rate": format_rate,
            "day": lambda day: settings.day(datetime.combine(day, time(12), settings.time_zone)),
            "of": lambda n, unit="each": (
                f"{format_quantity(n, unit)} {'of' if unit == 'kg' else 'x'}"
            ),
        }
        self._jinja.globals["public_url"] = str(settings.public_url or "").rstrip("/")
        self._jinja.globals |= {"mall_name": settings.mall_name, "mall_logo": settings.mall_logo}
        self._jinja.globals["has_own_receipt_words"] = folder and (folder / "receipt.txt").exists()
        self._known = set(self._jinja.list_templates())
        self._built_in = Templates(settings, None) if folder else None
        if folder:
            self._check(folder)

    def for_notice(
        self,
        notice: Notice,
        channel: Channel,
        order: Order,
        name: str | None,
        collecting: Collecting,
        receipts: Sequence[Receipt],
    ) -> Content:
        variables = variables_of(notice, order, name, collecting, self._zone)
        variables |= variables_of_receipts(receipts)
        kind = _SEVERAL_RECEIPTS if len(receipts) > 1 else notice.kind
        return self._write(kind, variables, html=self._sends_html and channel is Channel.EMAIL)

    def for_store_mail(self, order: dict[str, Any], name: str, at: datetime) -> Content:
        return self._write(_STORE, variables_for_a_store(order, name, at), html=self._sends_html)

    def _write(self, kind: str, variables: dict[str, Any], *, html: bool) -> Content:
        try:
            return self._render(kind, variables, html=html)
        except Exception as error:
            if self._built_in is None:
                raise
            # The error's text may quote the customer's name.
            log.error("a mail template failed", kind=kind, error=type(error).__name__)
            return self._built_in._write(kind, variables, html=html)

    def _render(self, kind: str, variables: dict[str, Any], *, html: bool) -> Content:
        if kind == _SEVERAL_RECEIPTS:
            of_each = [variables | {"receipt": receipt} for receipt in variables["receipts"]]
            variables = variables | {"parts": [self._words(Kind.RECEIPT, each) for each in of_each]}
        words = self._words(kind, variables)
        variables = variables | words._asdict()
        page = f"{kind}.html" if f"{kind}.html" in self._known else "email.html"
        body = self._fill("email.txt", variables)
        return Content(words.subject, body, self._fill(page, variables) if html else None)

    def _words(self, kind: str, variables: dict[str, Any]) -> Words:
        subject, _, text = self._fill(f"{kind}.txt", variables).partition("\n")
        return Words(" ".join(subject.split()), text.strip())

    def _fill(self, name: str, variables: dict[str, Any]) -> str:
        return self._jinja.get_template(name).render(variables).strip()

    def _check(self, folder: Path) -> None:
        """Try each template on a sample, so that a fault is found at start, not by a customer."""
        for file in folder.iterdir():
            if file.name not in _NAMES and not file.name.startswith((".", "_")):
                names = ", ".join(sorted(_NAMES))
                raise SettingsError(f"MALLBOTS_MAIL_TEMPLATES: {file.name} is not one of {names}")
        now = datetime.now(UTC)
        tea = Item(name="Tea", quantity=2, picked=None, amount=600)
        placed = Order("K7M2QX", "approved", None, None, (tea,), 600, None, "USD", 2)
        picked = replace(placed, items=(replace(tea, picked=1),), picked_total=300)
        part = asdict(placed) | {"items": [asdict(tea) | {"sku": "T-1"}]}
        samples = {_STORE: variables_for_a_store(part, "Grocer", now)}
        pickup = Pickup("1", "1", now, is_open=True, needs_card=True, version=1)
        for each in Kind:
            order = placed if each in (Kind.APPROVED, Kind.REJECTED, Kind.CANCELLED) else picked
            notice = Notice("", each, now, now, 100)
            samples[each] = variables_of(notice, order, "A", Collecting(None, pickup), self._zone)
        seller, sold = Seller("Grocer", None, None, None), (ReceiptLine("Tea", "each", 1, 300),)
        receipt = Receipt("1", "receipt", 1, seller, sold, 300, (Tax(2000, 300, 50),), now)
        samples[_SEVERAL_RECEIPTS] = samples[Kind.RECEIPT] | variables_of_receipts([receipt] * 2)
        samples[Kind.RECEIPT] |= variables_of_receipts([receipt])
        for kind, variables in samples.items():
            try:
                self._render(kind, variables, html=True)
            except Exception as error:
                raise SettingsError(
                    f"MALLBOTS_MAIL_TEMPLATES: the {kind} email cannot be written: {error}"
                ) from None
