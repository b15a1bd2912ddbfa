"""One service with only its database, for timing its reads at two sizes side by side."""

import json
import socket
import sys
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from pathlib import Path
from statistics import median
from threading import Thread
from typing import Any

import httpx
from jwt.algorithms import RSAAlgorithm
from pydantic import SecretStr

from benchmarks.figures import Samples
from benchmarks.servers import listens, serving
from mallbots_chassis.local.ports import any_free
from mallbots_chassis.schema import upgrade
from mallbots_chassis.settings import DatabaseSettings
from mallbots_cli.failure import Failure
from mallbots_cli.issuer import KEY_ID, Issuer
from mallbots_cli.stack import postgres, services
from mallbots_cli.stack.program import Program

Fill = Callable[[str, int], None]
_TRIES = 5


@dataclass(frozen=True)
class Read:
    """`expected` is text that a right answer holds, so that an empty one is not timed."""

    path: str
    expected: str = '"items":[{'
    subject: str = "benchmark"
    role: str = "admin"


class Alone:
    def __init__(self, http: httpx.Client, issuer: Issuer, database_url: str) -> None:
        self.database_url = database_url
        self._http, self._issuer = http, issuer
        self._tokens: dict[tuple[str, str], str] = {}

    def get(self, read: Read, parameters: Mapping[str, Any] | None = None) -> httpx.Response:
        if (who := (read.subject, read.role)) not in self._tokens:
            self._tokens[who] = self._issuer.sign(read.subject, [read.role])
        headers = {"Authorization": f"Bearer {self._tokens[who]}"}
        response = self._http.get(f"/api/v1{read.path}", params=parameters, headers=headers)
        if not response.is_success or read.expected not in response.text:
            raise Failure(f"{response.url} answered {response.status_code}: {response.text[:300]}")
        return response


def medians(sizes: Mapping[str, Alone], reads: Mapping[str, Read]) -> Samples:
    """The sizes take turns, so that any noise falls on both."""
    taken = defaultdict(list)
    for _ in range(_TRIES):
        for name, read in reads.items():
            for size, service in sizes.items():
                began = time.perf_counter()
                service.get(read)
                taken[f"{size}, {name}"].append(1000 * (time.perf_counter() - began))
    return {case: median(milliseconds) for case, milliseconds in taken.items()}


@contextmanager
def at_two_sizes(service: str, folder: Path, fill: Fill, rows: int) -> Iterator[dict[str, Alone]]:
    with _issuer(folder / "issuer") as issuer, ExitStack() as closing:
        yield {
            size: closing.enter_context(_running(service, folder / size, fill, count, issuer))
            for size, count in {"small": rows // 10, "large": rows}.items()
        }


@contextmanager
def _running(service: str, folder: Path, fill: Fill, rows: int, issuer: Issuer) -> Iterator[Alone]:
    with postgres.scratch_server(folder) as url, socket.socket() as nobody:
        upgrade(f"mallbots_{service}", DatabaseSettings(database_url=SecretStr(url)))
        fill(url, rows)
        nobody.bind(("127.0.0.1", 0))  # Taken, and never listened on.
        port = any_free()
        settings = {
            "MALLBOTS_PORT": str(port),
            "MALLBOTS_DATABASE_URL": url,
            "MALLBOTS_KAFKA_BOOTSTRAP": f"127.0.0.1:{nobody.getsockname()[1]}",
            "MALLBOTS_STORES_URL": f"http://127.0.0.1:{nobody.getsockname()[1]}",
            "MALLBOTS_OIDC_ISSUER": issuer.url,
            "MALLBOTS_OIDC_JWKS_URL": f"{issuer.url}/keys.json",
        }
        command = [sys.executable, "-m", "mallbots_cli", "serve", service]
        program = Program(command, str(folder), services.inherited() | settings)
        with (
            serving(program, folder / f"{service}.log", partial(listens, port)),
            httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=120, trust_env=False) as http,
        ):
            yield Alone(http, issuer, url)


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
