"""The wiring of the sandbox card processor."""

import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from pathlib import Path
from secrets import compare_digest

from fastapi import Depends, FastAPI, Request
from fastapi.responses import JSONResponse
from pydantic import Field, SecretStr
from pydantic_settings import BaseSettings, SettingsConfigDict
from starlette.exceptions import HTTPException

from mallbots_cards.api import stripe_routes
from mallbots_cards.calls import Calls
from mallbots_cards.controls import control_routes
from mallbots_cards.errors import ApiError, InvalidRequest, Unauthenticated
from mallbots_cards.ledger import Ledger


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="MALLBOTS_")

    cards_ledger: Path
    stripe_key: SecretStr = Field(min_length=1)


def create_app(clock: Callable[[], float] = time.time) -> FastAPI:
    settings = Settings()
    calls = Calls(Ledger(settings.cards_ledger), faults=[], now=lambda: int(clock()))
    credentials = f"Bearer {settings.stripe_key.get_secret_value()}".encode()

    async def check_key(request: Request) -> None:
        if not compare_digest(request.headers.get("Authorization", "").encode(), credentials):
            raise Unauthenticated("Invalid API key. Send it as `Authorization: Bearer KEY`.")

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        yield
        calls.ledger.close()

    app = FastAPI(title="cards", lifespan=lifespan, openapi_url=None)
    app.include_router(stripe_routes(calls), dependencies=[Depends(check_key)])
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
