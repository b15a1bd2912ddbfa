"""The wiring of the sandbox card processor."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from pathlib import Path
from secrets import compare_digest

from fastapi import Depends, FastAPI, Request
from fastapi.responses import JSONResponse
from pydantic import Field, HttpUrl, SecretStr
from pydantic_settings import BaseSettings, SettingsConfigDict
from starlette.exceptions import HTTPException

from mallbots_cards.api import stripe_routes
from mallbots_cards.calls import Calls
from mallbots_cards.controls import control_routes
from mallbots_cards.errors import ApiError, InvalidRequest, Unauthenticated
from mallbots_cards.faults import Fault, strike
from mallbots_cards.funds import Funds
from mallbots_cards.ledger import Ledger
from mallbots_cards.opening import open_account
from mallbots_cards.params import Currency
from mallbots_cards.webhooks import Webhooks


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="MALLBOTS_", env_ignore_empty=True)

    cards_ledger: Path
    currency: Currency = "usd"
    stripe_key: SecretStr = Field(min_length=1)
    cards_webhook_url: HttpUrl | None = None
    stripe_webhook_secret: SecretStr | None = None


def create_app(clock: Callable[[], float] = time.time, *, is_set_up: bool = True) -> FastAPI:
    settings = Settings()
    url, secret = settings.cards_webhook_url, settings.stripe_webhook_secret
    faults: list[Fault] = []
    ledger = Ledger(
        settings.cards_ledger,
        gets_webhook=lambda: bool(url and secret) and not strike(faults, "webhook"),
    )

    def now() -> int:
        return int(clock())

    funds = Funds(ledger, now)
    calls = Calls(ledger, funds, faults, now)
    with ledger.transaction():
        open_account(ledger, funds, settings.currency, now(), is_set_up=is_set_up)
    credentials = f"Bearer {settings.stripe_key.get_secret_value()}".encode()

    async def check_key(request: Request) -> None:
        if not compare_digest(request.headers.get("Authorization", "").encode(), credentials):
            raise Unauthenticated("Invalid API key. Send it as `Authorization: Bearer KEY`.")

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        sender = None
        if url and secret:
            webhooks = Webhooks(ledger, funds, now, str(url), secret.get_secret_value())
            sender = asyncio.create_task(webhooks.send_for_ever())
        yield
        if sender:
            sender.cancel()
            await asyncio.wait([sender])
        ledger.close()

    app = FastAPI(title="cards", lifespan=lifespan, openapi_url=None)
    app.router.routes += stripe_routes(calls, check_key)
    app.include_router(control_routes(calls), dependencies=[Depends(check_key)])

    @app.get("/healthz")
    @app.get("/readyz")
    async def probe() -> dict[str, str]:
        return {"status": "ok"}

    @app.exception_handler(ApiError)
    async def refuse(_: Request, error: ApiError) -> JSONResponse:
        return JSONResponse(error.body, error.status)

    @app.exception_handler(HTTPException)
    async def refuse_route(request: Request, error: HTTPException) -> JSONResponse:
        refusal = InvalidRequest(f"{error.detail}: {request.method} {request.url.path}")
        return JSONResponse(refusal.body, error.status_code)

    return app
