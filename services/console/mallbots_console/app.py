"""The console: the API docs of all services on one page."""

from fastapi import FastAPI, Request
from fastapi.responses import JSONResponse
from fastapi_offline import FastAPIOffline
from pydantic import HttpUrl
from starlette.routing import Route

from mallbots_chassis.settings import Environment
from mallbots_console import errors
from mallbots_console.documents import describe


class Settings(Environment):
    service_urls: dict[str, HttpUrl]


def create_app() -> FastAPI:
    urls = {service: str(url) for service, url in Settings().service_urls.items()}

    # Given to the constructor, this route comes before FastAPI's own at the same path.
    async def merged_document(_: Request) -> JSONResponse:
        return JSONResponse(await describe(urls))

    app = FastAPIOffline(
        title="MallBots",
        routes=[Route("/openapi.json", merged_document)],
        redoc_url=None,
        static_url="/docs/assets",
        # By default, Swagger UI has a public service validate the document.
        swagger_ui_parameters={"validatorUrl": None, "persistAuthorization": True},
    )
    app.include_router(errors.router)

    # Ready even while services are down: that is when the ingress needs its error answers.
    @app.get("/healthz")
    @app.get("/readyz")
    async def probe() -> dict[str, str]:
        return {"status": "ok"}

    return app
