"""From a notice to its words, through the operator's templates or else those in emails/."""

from dataclasses import asdict, replace
from datetime import UTC, datetime, time
from pathlib import Path
from typing import Any

import jinja2
import structlog
from jinja2.runtime import Context
from pydantic_settings import SettingsError

from mallbots_mall.branding import Branding
from mallbots_mall.money import format_quantity, format_rate
from mallbots_notifications.domain import Item, Kind, Notice, Order
from mallbots_notifications.pickups import UNKNOWN, Collection, Pickup
from mallbots_notifications.receipts import Receipt, Seller, Sold, Tax
from mallbots_notifications.wording import Words, facts_for_a_store, facts_of

log = structlog.get_logger()

_STORE = "store"
_NAMES = {f"{name}.{form}" for name in (*Kind, _STORE, "email") for form in ("txt", "html")}


class Templates:
    """The first line of `<kind>.txt` is the subject, and `email.txt` goes around the rest."""

    def __init__(
        self, branding: Branding, folder: Path | None = None, public_url: object = None
    ) -> None:
        self._zone = branding.time_zone
        loaders: list[jinja2.BaseLoader] = [jinja2.PackageLoader(__package__, "emails")]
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
            return branding.money(minor_units or 0, context["currency"])

        self._jinja.filters |= {
            "money": money,
            "moment": branding.moment,
            "slot": branding.slot,
            "rate": format_rate,
            "day": lambda day: branding.day(datetime.combine(day, time(12), branding.time_zone)),
            "of": lambda n, unit="each": (
                f"{format_quantity(n, unit)} {'of' if unit == 'kg' else 'x'}"
            ),
        }
        self._jinja.globals["public_url"] = str(public_url or "").rstrip("/")
        self._jinja.globals |= {"mall_name": branding.mall_name, "mall_logo": branding.mall_logo}
        self._known = set(self._jinja.list_templates())
        self._built_in = Templates(branding, None, public_url) if folder else None
        if folder:
            self._check(folder)

    def words_for(
        self,
        notice: Notice,
        order: Order,
        name: str | None,
        collection: Collection = UNKNOWN,
        *,
        html: bool,
        receipt: Receipt | None = None,
    ) -> Words:
        facts = facts_of(notice, order, name, collection, self._zone) | {"receipt": receipt}
        return self._words(notice.kind, facts, html=html)

    def words_for_a_store(
        self, order: dict[str, Any], name: str, at: datetime, *, html: bool
    ) -> Words:
        return self._words(_STORE, facts_for_a_store(order, name, at), html=html)

    def _words(self, kind: str, facts: dict[str, Any], *, html: bool) -> Words:
        try:
            return self._render(kind, facts, html=html)
        except Exception as error:
            if self._built_in is None:
                raise
            # The error's text may quote the customer's name.
            log.error("a mail template failed", kind=kind, error=type(error).__name__)
            return self._built_in._words(kind, facts, html=html)

    def _render(self, kind: str, facts: dict[str, Any], *, html: bool) -> Words:
        def fill(name: str) -> str:
            return self._jinja.get_template(name).render(facts).strip()

        subject, _, text = fill(f"{kind}.txt").partition("\n")
        facts |= {"subject": " ".join(subject.split()), "text": text.strip()}
        page = f"{kind}.html" if f"{kind}.html" in self._known else "email.html"
        return Words(facts["subject"], fill("email.txt"), fill(page) if html else None)

    def _check(self, folder: Path) -> None:
        """A fault is found at start, and not by a customer."""
        for file in folder.iterdir():
            if file.name not in _NAMES and not file.name.startswith((".", "_")):
                names = ", ".join(sorted(_NAMES))
                raise SettingsError(f"MALLBOTS_MAIL_TEMPLATES: {file.name} is not one of {names}")
        now = datetime.now(UTC)
        tea = Item(name="Tea", quantity=2, picked=None, amount=600)
        placed = Order("K7M2QX", "approved", None, None, (tea,), 600, None, "USD", 2)
        picked = replace(placed, items=(replace(tea, picked=1),), picked_total=300)
        part = asdict(placed) | {"items": [asdict(tea) | {"sku": "T-1"}]}
        samples = {_STORE: facts_for_a_store(part, "Grocer", now)}
        for each in Kind:
            order = placed if each in (Kind.APPROVED, Kind.REJECTED, Kind.CANCELLED) else picked
            waiting = Collection(
                None, Pickup("1", "1", now, is_open=True, needs_card=True, version=1)
            )
            samples[each] = facts_of(Notice("", each, now, now, 100), order, "A", waiting)
        seller, sold = Seller("Grocer", None, None, None), (Sold("Tea", "each", 1, 300),)
        receipt = Receipt("1", "receipt", 1, seller, sold, 300, (Tax(2000, 300, 50),), now)
        samples[Kind.RECEIPT]["receipt"] = receipt
        for kind, facts in samples.items():
            try:
                self._render(kind, facts, html=True)
            except Exception as error:
                raise SettingsError(
                    f"MALLBOTS_MAIL_TEMPLATES: the {kind} email cannot be written: {error}"
                ) from None
