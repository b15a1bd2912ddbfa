"""Search over a long history and over a tenth of it, each with its own service and database."""

import json
import random
import socket
import sys
import time
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from pathlib import Path
from threading import Thread
from typing import Any

import httpx
from jwt.algorithms import RSAAlgorithm

from benchmarks import history
from benchmarks.figures import Samples, p95
from benchmarks.servers import listens, serving
from mallbots_cli.failure import Failure
from mallbots_cli.issuer import KEY_ID, Issuer
from mallbots_cli.stack import ports, postgres, services
from mallbots_cli.stack.program import Program


@dataclass(frozen=True)
class Search:
    http: httpx.Client
    filters: dict[str, list[Any]]

    def page(self, parameters: Mapping[str, Any]) -> httpx.Response:
        response = self.http.get("/api/v1/search/orders", params=parameters)
        if not response.is_success:
            raise Failure(f"search answered {response.status_code}: {response.text}")
        return response


def latencies(searches: Mapping[str, Search], count: int) -> Samples:
    """The sizes take turns, so that any noise falls on both."""
    taken = defaultdict(list)
    for size, search, case, parameters in _questions(searches, count):
        began = time.perf_counter()
        response = search.page(parameters)
        taken[f"{size}, {case}"].append(1000 * (time.perf_counter() - began))
        if "cursor" not in parameters and not response.json()["items"]:
            raise Failure(f"search found nothing for {parameters}")
    # The first of each pays for compiling its query.
    return {case: p95(milliseconds[1:]) for case, milliseconds in taken.items()}


def _questions(
    searches: Mapping[str, Search], count: int
) -> Iterator[tuple[str, Search, str, dict[str, Any]]]:
    # A cursor is a place in time, whatever the filter, so one serves every deep page.
    halfway = {
        size: search.page({"created_to": history.MIDDLE}).json()["next_cursor"]
        for size, search in searches.items()
    }
    for _ in range(count + 1):
        for size, search in searches.items():
            for name, values in search.filters.items():
                asked = {name.partition(",")[0]: random.choice(values)}
                yield size, search, f"{name}, first page", asked
                yield size, search, f"{name}, deep page", asked | {"cursor": halfway[size]}


@contextmanager
def open_searches(folder: Path, orders: int) -> Iterator[dict[str, Search]]:
    with _issuer(folder / "issuer") as issuer, ExitStack() as closing:
        yield {
            size: closing.enter_context(_search(folder / size, count, issuer))
            for size, count in {"small": orders // 10, "large": orders}.items()
        }


@contextmanager
def _search(folder: Path, orders: int, issuer: Issuer) -> Iterator[Search]:
    with postgres.scratch_server(folder) as url, socket.socket() as no_kafka:
        history.fill(url, orders)
        no_kafka.bind(("127.0.0.1", 0))  # Taken, and never listened on.
        port = ports.any_free()
        settings = {
            "MALLBOTS_PORT": str(port),
            "MALLBOTS_DATABASE_URL": url,
            "MALLBOTS_KAFKA_BOOTSTRAP": f"127.0.0.1:{no_kafka.getsockname()[1]}",
            "MALLBOTS_OIDC_ISSUER": issuer.url,
            "MALLBOTS_OIDC_JWKS_URL": f"{issuer.url}/keys.json",
        }
        command = [sys.executable, "-m", "mallbots_cli", "serve", "search"]
        program = Program(command, str(folder), services.inherited() | settings)
        with (
            serving(program, folder / "search.log", partial(listens, port)),
            httpx.Client(
                base_url=f"http://127.0.0.1:{port}",
                headers={"Authorization": f"Bearer {issuer.sign('benchmark', ['staff'])}"},
                timeout=120,
                trust_env=False,
            ) as http,
        ):
            yield Search(http, history.filters(url))


class _QuietFiles(SimpleHTTPRequestHandler):
    def log_message(self, *_: Any, **__: Any) -> None:
        pass


@contextmanager
def _issuer(folder: Path) -> Iterator[Issuer]:
    """Publishes a key, which is all that a service asks of an issuer."""
    public = folder / "public"
    public.mkdir(parents=True)
    with HTTPServer(("127.0.0.1", 0), partial(_QuietFiles, directory=public)) as server:
        issuer = Issuer(f"http://127.0.0.1:{server.server_port}", folder / "private.pem")
        issuer.create_key()
        key = RSAAlgorithm(RSAAlgorithm.SHA256).prepare_key(issuer.key_file.read_bytes())
        numbers = RSAAlgorithm.to_jwk(key, as_dict=True)
        published = {"kid": KEY_ID, **{name: numbers[name] for name in ("kty", "n", "e")}}
        (public / "keys.json").write_text(json.dumps({"keys": [published]}))
        Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield issuer
        finally:
            server.shutdown()
