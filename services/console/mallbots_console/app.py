"""The wiring."""

from datetime import timedelta

from fastapi import Depends, FastAPI, HTTPException, Request
from fastapi.responses import JSONResponse
from fastapi_offline import FastAPIOffline
from starlette.routing import Route
from starlette.types import ASGIApp, Receive, Scope, Send

from mallbots_chassis.http import cors
from mallbots_chassis.http.limits.bodies import Bodies
from mallbots_chassis.observability.http_metrics import UNOBSERVED, measure
from mallbots_console import errors, installation
from mallbots_console.api_docs.fetching import describe
from mallbots_console.calls import new_client
from mallbots_console.cookies import WriteCookies
from mallbots_console.files import KeptFiles
from mallbots_console.pages import PAGES
from mallbots_console.rendering import ASSETS, Renderer
from mallbots_console.settings import ConsoleSettings
from mallbots_console.sign_in import routes as signing_in
from mallbots_console.sign_in.issuer import Issuer
from mallbots_console.sign_in.renewals import Renewals
from mallbots_console.teams import Teams
from mallbots_console.visitor_pages import VisitorPages


def create_app() -> FastAPI:
    settings = ConsoleSettings()
    urls = {service: str(url) for service, url in settings.service_urls.items()}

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
        dependencies=[Depends(_hide_probes)],
        redirect_slashes=False,
        # A span holds its URL, and the callback's has the code that buys a token.
        telemetry={"exclude": lambda scope: scope["path"] in (*UNOBSERVED, signing_in.CALLBACK)},
    )
    app.state.settings = settings
    app.state.issuer = Issuer(settings)
    app.state.renewals = Renewals(app.state.issuer)
    app.state.client = new_client()
    app.state.installation = installation.OwnInstallation(settings)
    app.state.teams = Teams()
    app.state.visitor_pages = VisitorPages()
    app.state.bodies = Bodies(timedelta(seconds=10))
    app.state.renderer = Renderer(settings)
    app.add_middleware(WriteCookies)
    app.add_middleware(_open_to, origins=settings.cors_origins)
    measure(app)
    errors.show_errors(app)
    for module in (errors, installation, signing_in, *PAGES):
        app.include_router(module.router)
    app.mount("/static", KeptFiles("static", "public, max-age=3600"))
    app.mount(ASSETS, KeptFiles("assets", "public, max-age=31536000, immutable"))

    # Ready even while services are down: that is when the ingress needs its error answers.
    @app.get("/healthz")
    @app.get("/readyz")
    async def probe() -> dict[str, str]:
        return {"status": "ok"}

    return app


def _open_to(app: ASGIApp, origins: tuple[str, ...]) -> ASGIApp:
    """Storefronts may read what the console answers in the API's place, and none of its pages."""
    shared = cors.allowing(origins, app)

    async def choose(scope: Scope, receive: Receive, send: Send) -> None:
        is_api = scope.get("path", "").startswith(("/api/", "/errors/", "/openapi.json"))
        await (shared if is_api else app)(scope, receive, send)

    return choose


async def _hide_probes(request: Request) -> None:
    """The ingress sends the console every path that no service has, and marks what it sends."""
    if request.scope["path"] in UNOBSERVED and "x-forwarded-for" in request.headers:
        raise HTTPException(404)
