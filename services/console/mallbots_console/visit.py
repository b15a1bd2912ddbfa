"""One request to a page: who is asking, their calls to the API, and the ways to answer them."""

from collections.abc import AsyncIterator, Awaitable, Callable
from decimal import Decimal
from secrets import compare_digest
from typing import Annotated, Any, TypeVar

from fastapi import Depends, Path, Request, Response
from fastapi.responses import RedirectResponse, StreamingResponse
from starlette.background import BackgroundTask
from starlette.datastructures import FormData
from starlette.types import Receive

from mallbots_chassis.http.limits.bodies import Bodies, TooSlow
from mallbots_chassis.http.limits.json_body import MAX_BODY_BYTES, MAX_CSV_BYTES
from mallbots_chassis.refusal import Unavailable
from mallbots_console.calls import Caller, Refused
from mallbots_console.cookies import Cookies, origin_of
from mallbots_console.outcome import TOLD, Moved, Outcome
from mallbots_console.rendering import Renderer
from mallbots_console.settings import ConsoleSettings
from mallbots_console.sign_in.issuer import Issuer
from mallbots_console.sign_in.session import Session
from mallbots_console.teams import Teams
from mallbots_console.visitor_pages import VisitorPages
from mallbots_mall.api.calls import Call
from mallbots_mall.money import in_major_units

T = TypeVar("T")

Id = Annotated[str, Path(pattern=r"^[A-Za-z0-9_-]{1,100}$")]
_WHO = {"picker": "pickers", "counter": "counter staff", "admin": "admins"}


class Visit(Caller):
    def __init__(self, request: Request) -> None:
        self.request = request
        self.settings: ConsoleSettings = request.app.state.settings
        is_operating = request.url.path.startswith("/ops")
        super().__init__(
            request.app.state.client, self.settings.service_urls, tells_causes=is_operating
        )
        self.issuer: Issuer = request.app.state.issuer
        self.teams: Teams = request.app.state.teams
        self.visitor_pages: VisitorPages = request.app.state.visitor_pages
        # WriteCookies finds them in the request's state, whatever the answer is.
        self.cookies = request.state.cookies = Cookies(request, self.settings)
        self.session = Session(self.cookies, self.settings)
        self.form = FormData()
        # Why parts of the page are missing, in a sentence for each call that failed.
        self.outages: list[str] = []
        self._identify()

    @classmethod
    def of(cls, request: Request) -> "Visit":
        if not hasattr(request.state, "visit"):
            request.state.visit = cls(request)
        visit: Visit = request.state.visit
        return visit

    @property
    def is_scripted(self) -> bool:
        """The page's script sent it, and shows the answer in place."""
        return "x-console" in self.request.headers

    @property
    def has_store(self) -> bool:
        return self.user is not None and self.teams.has_store(self.user)

    @property
    def form_page(self) -> str:
        """The address of the page that the form was on."""
        return local(self.text("back"))

    @property
    def origin(self) -> str:
        return origin_of(self.request, self.settings)

    def page(self, template: str, status: int = 200, **context: Any) -> Response:
        """In answer to a form, its live parts are shown and what was typed stays, as a preview.

        A `notice` or a `warning` in the context is shown at the foot of the window.
        """
        page = self._render(template, status, context)
        if not self._is_scripted_form:
            return page
        told = {name: context.get(name, "") for name in TOLD}
        return Outcome(parts=bytes(page.body), **told).sent()

    async def shared(self, draw: Callable[[], Awaitable[Response]]) -> Response:
        """The page from `draw`. Visitors of whom the console knows nothing share it for a while."""
        if self.is_scripted or self.session.grant or any(map(self.cookies.get, [*TOLD, "csrf"])):
            return await draw()
        address = f"{self.request.url.path}?{self.request.url.query}"
        return await self.visitor_pages.get(
            address, draw, lambda: not (self.has_failed or self.outages)
        )

    def saved(
        self, template: str, notice: str = "", moved: Moved | None = None, **context: Any
    ) -> Response:
        """For the script alone: the form has had its effect, and `template` has the live parts."""
        page = self._render(template, 200, context)
        return Outcome(done=True, parts=bytes(page.body), notice=notice, moved=moved).sent()

    def go(self, url: str, notice: str = "", moved: Moved | None = None) -> Response:
        """The form has had its effect."""
        return self._send_to(url, Outcome(done=True, notice=notice, moved=moved))

    def back(self, notice: str = "", moved: Moved | None = None) -> Response:
        return self.go(self.form_page, notice, moved)

    def go_warned(self, url: str, warning: str) -> Response:
        """The form has had its effect, with a consequence that must stay in view."""
        return self._send_to(url, Outcome(done=True, warning=warning))

    def warn(self, url: str, warning: str) -> Response:
        """The form has not had its effect, so what was typed stays."""
        return self._send_to(url, Outcome(warning=warning))

    def ask(self, url: str) -> Response:
        """The form takes effect only after the question on that page, so what was typed stays."""
        return self._send_to(url, Outcome())

    async def download(self, call: Call[None]) -> Response:
        """Passes a service's file on to the browser as it comes."""
        file = await self.stream(call)
        headers = {name: file.headers[name] for name in ("Content-Type", "Content-Disposition")}
        close = BackgroundTask(file.aclose)
        return StreamingResponse(file.aiter_bytes(), headers=headers, background=close)

    async def optional(self, answer: Awaitable[T]) -> T | None:
        """None while the service is down. The page is shown without that part, and says why."""
        try:
            return await answer
        except Unavailable as outage:
            self.outages.append(str(outage))
            return None

    def text(self, field: str) -> str:
        value = self.form.get(field, "")
        return value.strip() if isinstance(value, str) else ""

    def number(self, field: str) -> int | None:
        text = self.text(field)
        if text and not (text.isascii() and text.isdigit() and len(text) < 12):
            raise Refused.saying(422, "Enter a whole number, of zero or more.", field)
        return int(text) if text else None

    def amount(self, field: str) -> int:
        """From a typed amount of money to minor units."""
        return self._steps(field, in_major_units(1, self.settings.currency))

    def rate(self, field: str) -> int:
        """From a percentage to basis points."""
        return self._steps(field, Decimal("0.01"))

    def _steps(self, field: str, unit: Decimal) -> int:
        text = self.text(field)
        try:
            minor_units, rest = divmod(Decimal(text), unit)
            if rest == 0:
                return int(minor_units)
        except ArithmeticError:
            pass
        raise Refused.saying(422, f"Enter an amount in steps of {unit}.", field)

    async def stay_signed_in(self, *, needed: bool) -> None:
        """While the issuer is down, a token serves until it expires, and open pages need none."""
        try:
            await self.session.renew_if_due(self.request.app.state.renewals)
        except Unavailable:
            if needed and self.session.user is None:
                raise
        self._identify()

    async def take_form(self, receive: Receive) -> None:
        is_file = self.request.url.path.endswith("/import")
        limit = MAX_BODY_BYTES + (MAX_CSV_BYTES if is_file else 0)
        if int(self.request.headers.get("content-length", limit + 1)) > limit:
            raise Refused.saying(413, "That is too large. A file may have 20 MiB.")
        if expected := self.cookies.get("csrf"):
            request = Request(self.request.scope, receive)
            try:
                self.form = await request.form(max_files=1, max_fields=2100)
            except TooSlow as slow:
                raise Refused.saying(slow.status, slow.detail) from None
        if not expected or not compare_digest(self.text("csrf").encode(), expected.encode()):
            raise Refused.saying(403, "This form is out of date. Reload the page and try again.")
        # Made when the form was shown, so both halves of a double click carry the same one.
        key = self.text("key")
        self.key = key if key.isascii() and key.isprintable() else None

    @property
    def _is_scripted_form(self) -> bool:
        return self.is_scripted and self.request.method == "POST"

    def _render(self, template: str, status: int, context: dict[str, Any]) -> Response:
        told = {name: not self.is_scripted and self.cookies.take(name) for name in TOLD}
        context = told | context | {"visit": self, "user": self.user, "url": self.request.url}
        renderer: Renderer = self.request.app.state.renderer
        return renderer.render(template, status, context)

    def _send_to(self, url: str, outcome: Outcome) -> Response:
        if self.is_scripted and url == self.text("back") and self.session.user:
            return outcome.sent()
        self.cookies.set(**{name: words for name in TOLD if (words := getattr(outcome, name))})
        if self.is_scripted:
            return outcome.model_copy(update={"go": url}).sent()
        return RedirectResponse(url, 303)

    def _identify(self) -> None:
        self.user = self.session.user
        self.token = self.cookies.get("access") if self.user else None


def local(url: str) -> str:
    """`url` if it is a path on this site, so that no link can send a visitor elsewhere."""
    is_path = url.startswith("/") and url[1:2] not in ("/", "\\")
    return url if is_path and url.isascii() and url.isprintable() else "/"


def _admit(
    role: str | None = None, *, anyone: bool = False, renew: bool = True
) -> Callable[..., AsyncIterator[Visit]]:
    async def admit(request: Request) -> AsyncIterator[Visit]:
        visit = Visit.of(request)
        if renew:
            await visit.stay_signed_in(needed=not anyone)
        if visit.user is None and not anyone:
            if visit.session.was_dropped:
                visit.session.end()
                raise Refused.saying(400, "Your browser did not keep the sign-in. Sign in again.")
            raise Refused.saying(401, "Sign in first.")
        if role and visit.user and not visit.user.has(role):
            raise Refused.saying(403, f"This page is for the mall's {_WHO[role]}.")
        if visit.user and renew and request.method == "GET" and not visit.is_scripted:
            await visit.teams.ask_if_due(visit.user, visit)
        bodies: Bodies = request.app.state.bodies
        with bodies.watching(request.receive, visit.user.name if visit.user else None) as receive:
            try:
                if request.method == "POST":
                    await visit.take_form(receive)
                yield visit
            finally:
                if visit.form and request.url.path.startswith("/merchant"):
                    visit.visitor_pages.forget()
                await visit.form.close()

    return admit


# Someone who is signing in or out, whose token there is no point in renewing.
SigningIn = Annotated[Visit, Depends(_admit(anyone=True, renew=False))]
Anyone = Annotated[Visit, Depends(_admit(anyone=True))]
Customer = Annotated[Visit, Depends(_admit())]
# A store's members have no role in their token, so the API decides.
Merchant = Annotated[Visit, Depends(_admit())]
Picker = Annotated[Visit, Depends(_admit("picker"))]
Counter = Annotated[Visit, Depends(_admit("counter"))]
Admin = Annotated[Visit, Depends(_admit("admin"))]
