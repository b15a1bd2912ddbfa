"""Routes that each run in one transaction, which commits before the answer is sent."""

import inspect
import time
from collections.abc import Callable, Coroutine, Iterator
from contextlib import nullcontext
from functools import cached_property, partial, reduce
from operator import or_
from tempfile import SpooledTemporaryFile
from typing import Annotated, Any, get_args

import structlog
from fastapi import APIRouter, Depends, FastAPI, Header, Request, Response
from fastapi.dependencies.models import Dependant
from fastapi.routing import APIRoute, iter_route_contexts
from starlette.routing import Match
from starlette.types import Scope

from mallbots_chassis.http.arguments import Mark, Plan
from mallbots_chassis.http.auth import RoleCheck, caller_of
from mallbots_chassis.http.etags import etag
from mallbots_chassis.http.idempotency import Attempt, KeyRequired
from mallbots_chassis.http.limits.admission import Admission
from mallbots_chassis.http.limits.bodies import FREE_BYTES
from mallbots_chassis.http.limits.json_body import CheckedRequest
from mallbots_chassis.http.limits.many_faults import FaultScreen
from mallbots_chassis.http.limits.query_string import query_parameters_of, refuse_unknown_parameters
from mallbots_chassis.http.models import Tagged, View
from mallbots_chassis.http.problems import answer_to
from mallbots_chassis.observability import telemetry
from mallbots_chassis.observability.logged_id import LoggedId
from mallbots_chassis.refusal import Refusal
from mallbots_chassis.storage.database import Database
from mallbots_chassis.storage.restore_gate import Work, doing
from mallbots_chassis.storage.transaction import Transaction
from mallbots_chassis.wiring import (
    Provided,
    WiringError,
    must_be_plain,
    must_have_run,
    name_of,
    needs,
    supply,
)

log = structlog.get_logger()


# For the `dependencies` of a POST whose repeat without an Idempotency-Key would do harm.
KEY_REQUIRED = Depends(Mark("key_required"))

# For a POST that only reads. No answer is kept, so none is stale and no caller can fill the table.
KEY_IGNORED = Depends(Mark("key_ignored"))

_IdempotencyKey = Annotated[
    str | None,
    Header(
        min_length=1,
        max_length=255,
        description="Any text unique to this request. A repeat with it gets the first answer.",
    ),
]


def takes_csv(example: str) -> dict[str, Any]:
    """A route's `openapi_extra`, where the body is a file: larger, and in the request's `file`."""
    schema = {"type": "string", "examples": [example]}
    content = {
        "text/csv": {"schema": schema},
        # For generators that do not know text/csv, and would leave the route out of their client.
        "application/octet-stream": {"schema": schema | {"format": "binary"}},
    }
    return {"requestBody": {"required": True, "content": content}}


class Answer(Provided):
    """A route asks for this to change its answer's status or headers."""

    def __init__(self, status: int) -> None:
        self.status = status
        self.headers: dict[str, str] = {}

    def carrying(self, view: View | Response | Refusal | None) -> Response:
        if isinstance(view, Refusal):
            return answer_to(view)
        if isinstance(view, Response):
            return view
        if view is None:
            return Response(None, 204, self.headers)
        telemetry.add_to_log_context(view)
        if isinstance(view, Tagged):
            self.headers["ETag"] = etag(view.version)
        # Straight to bytes: as a str, one emoji would make the whole answer four times as large.
        body = view.__pydantic_serializer__.to_json(view)
        return Response(body, self.status, self.headers, "application/json")


class Router(APIRouter):
    """FastAPI's router, for plain functions that may also ask for anything Provided.

    `writes_as` says which of a hold's stages admit its routes other than GET.
    """

    def __init__(self, tag: str, *, writes_as: Work = Work.WRITE) -> None:
        route_class = type("Route", (_CheckedRoute,), {"writes_as": writes_as})
        super().__init__(tags=[tag], route_class=route_class)
        self._declared: list[tuple[str, Callable[..., Any], dict[str, Any]]] = []

    def add_api_route(self, path: str, endpoint: Callable[..., Any], **options: Any) -> None:
        # An async route is one that waits, so it gets no thread and no transaction.
        waits = inspect.iscoroutinefunction(endpoint)
        if waits and (needed := needs(endpoint)):
            raise WiringError(
                f"{name_of(endpoint)} is an `async def`, so it cannot be given "
                f"`{min(needed)}`. Write it with `def`: the chassis runs it on a thread."
            )
        if KEY_REQUIRED in (options.get("dependencies") or ()):
            if waits or "POST" not in options["methods"]:
                raise WiringError(
                    f"{name_of(endpoint)} cannot require an Idempotency-Key. Only a POST that is "
                    "written with `def` keeps its answers."
                )
            extra = options.get("openapi_extra") or {}
            options["openapi_extra"] = extra | {"x-idempotency-key": "required"}
        endpoint = endpoint if waits else _transactional(endpoint, options)
        super().add_api_route(path, endpoint, **options)
        self._declared.append((path, endpoint, options))

    def add_to(self, app: FastAPI, prefix: str) -> None:
        """As routes of the app's own, since an included router's are matched twice a request."""
        has_other_routes = len(self._declared) < len(self.routes)
        if has_other_routes or self.dependencies or self.prefix or self.responses:
            app.include_router(self, prefix=prefix)
            return
        for path, endpoint, options in self._declared:
            ours: dict[str, Any] = {"tags": [*self.tags, *(options.get("tags") or ())]}
            app.router.add_api_route(
                prefix + path, endpoint, **options | ours, route_class_override=self.route_class
            )

    @staticmethod
    def function_of(route: object) -> Callable[..., Any] | None:
        """The plain function behind a route, if it has one."""
        return getattr(getattr(route, "endpoint", None), "function", None)


def _transactional(route: Callable[..., Any], options: dict[str, Any]) -> Callable[..., Any]:
    # A dependency with `yield` would commit after the answer has gone, and could not try again.
    must_be_plain(route)
    needed = needs(route)
    status = options.get("status_code") or 200

    async def endpoint(
        _request: CheckedRequest, idempotency_key: str | None = None, **arguments: Any
    ) -> Response:
        if idempotency_key is None and hasattr(_request.state, "key_required"):
            raise KeyRequired("Send an Idempotency-Key header, so that a repeat is safe.")
        wiring = _request.app.state.wiring

        def work(tx: Transaction) -> Response:
            attempt, answer = Attempt(tx, _request, idempotency_key), Answer(status)
            provided = supply(needed, wiring, tx, attempt, answer)
            call = partial(route, **arguments, **provided)
            return attempt.answer(lambda: answer.carrying(must_have_run(route, call())))

        admission: Admission = wiring[Admission]
        database: Database = wiring[Database]
        return await admission.run(partial(database.run, work), _caller_id(_request))

    # FastAPI reads the route's own parameters, less those filled above, plus the two used above.
    signature, by_name = inspect.signature(route, eval_str=True), inspect.Parameter.KEYWORD_ONLY
    parameters = [
        p.replace(kind=by_name) for p in signature.parameters.values() if p.name not in needed
    ]
    parameters.append(inspect.Parameter("_request", by_name, annotation=Request))
    if "POST" in options["methods"] and KEY_IGNORED not in (options.get("dependencies") or ()):
        key = inspect.Parameter(
            "idempotency_key", by_name, default=None, annotation=_IdempotencyKey
        )
        parameters.append(key)
    vars(endpoint)["__signature__"] = signature.replace(
        parameters=parameters, return_annotation=_without_refusals(signature.return_annotation)
    )
    vars(endpoint)["function"] = route
    endpoint.__name__, endpoint.__doc__ = route.__name__, route.__doc__
    return endpoint


def _without_refusals(returned: Any) -> Any:
    """FastAPI takes the rest for the answer's model."""
    options = get_args(returned)
    views = [each for each in options if not (isinstance(each, type) and issubclass(each, Refusal))]
    return returned if len(views) == len(options) else reduce(or_, views)


class _CheckedRoute(APIRoute):
    writes_as: Work

    @cached_property
    def _ending(self) -> str:
        return self.path.rpartition("}")[2]

    def matches(self, scope: Scope) -> tuple[Match, Scope]:
        # Nearly every route is asked in vain, so those say no at once.
        if self._ending not in scope["path"]:
            return Match.NONE, {}
        return super().matches(scope)

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()
        # An included route may have gained dependencies, of which `self` does not know.
        is_the_apps = self.dependency_overrides_provider is not None
        plan = Plan.of(self) if is_the_apps and Router.function_of(self) else None
        role_checks = list(_role_checks(self.dependant))
        csv = "text/csv" in (self.openapi_extra or {}).get("requestBody", {}).get("content", {})
        query_parameters = query_parameters_of(self.dependant)
        screen = FaultScreen(self.body_field.field_info) if self.body_field else None

        async def admit(unchecked: Request) -> Response:
            started = time.monotonic()
            for role_check in role_checks:
                await role_check.admit(unchecked)
            admission: Admission = unchecked.app.state.wiring[Admission]
            caller = _caller_id(unchecked)
            # The slot is taken later, but a full service spends nothing on the body.
            admission.places.must_have_room(caller)
            with (
                admission.bodies.watching(unchecked.receive, caller) as receive,
                SpooledTemporaryFile(FREE_BYTES) if csv else nullcontext() as file,
            ):
                request = CheckedRequest(unchecked.scope, receive)
                await request.check(file)
                refuse_unknown_parameters(request, query_parameters)
                if screen:
                    request.pass_through(screen)
                arguments = await plan.arguments(request) if plan else None
                response: Response = await (
                    handle(request) if arguments is None else self.endpoint(**arguments)
                )
            if request.method != "GET":
                ms = round((time.monotonic() - started) * 1000)
                path = request.scope["path"]
                log.info(
                    "request", method=request.method, path=path, status=response.status_code, ms=ms
                )
            return response

        async def admit_and_log(request: Request) -> Response:
            context = telemetry.LogContext(request.app.state.wiring[LoggedId], request.path_params)
            with context, doing(Work.ANYTIME if request.method == "GET" else self.writes_as):
                return await admit(request)

        return admit_and_log


def paths_with_a_token(router: APIRouter) -> list[str]:
    return [
        route.path or ""
        for route in iter_route_contexts(router.routes)
        if isinstance(route.original_route, APIRoute) and any(_role_checks(route.dependant))
    ]


def _role_checks(dependant: Dependant) -> Iterator[RoleCheck]:
    for dependency in dependant.dependencies:
        if isinstance(dependency.call, RoleCheck):
            yield dependency.call
        yield from _role_checks(dependency)


def _caller_id(request: Request) -> str | None:
    return caller.id if (caller := caller_of(request)) else None
