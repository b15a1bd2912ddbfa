"""HTTP between people, services and the card processor, straight into each ASGI app."""

import json
from dataclasses import dataclass

import httpx
import jwt

from mallbots_cli import topology
from tests.simulation.host import Crash
from tests.simulation.scheduler import MINUTE
from tests.simulation.story import Breach, require

# Enough to outlast the six hours that a refund may wait between two tries after an outage.
_TRIES = 600
_NO_KEY = object()


def serve(app, method, target, headers, body):
    """Nothing in the app really waits, so its coroutine ends at its first step."""
    path, _, query = target.partition("?")
    scope = {
        "type": "http",
        "http_version": "1.1",
        "scheme": "http",
        "method": method,
        "path": path,
        "query_string": query.encode(),
        "headers": [(name.lower().encode(), value.encode()) for name, value in headers.items()],
    }
    sent = []

    async def receive():
        return {"type": "http.request", "body": body}

    async def send(message):
        sent.append(message)

    try:
        app(scope, receive, send).send(None)
    except StopIteration:
        start, *parts = sent
        content = b"".join(part.get("body", b"") for part in parts)
        return httpx.Response(start["status"], headers=start["headers"], content=content)
    raise RuntimeError(f"{method} {path} waits for an event loop")


@dataclass(frozen=True)
class Told:
    """The answer that a person got. Its status is 0 if they gave up waiting for one."""

    status: int
    body: dict

    @property
    def ok(self):
        return 200 <= self.status < 300

    @property
    def code(self):
        return self.body.get("code") if self.status >= 400 else None

    def __getitem__(self, field):
        return self.body[field]


class Network:
    def __init__(self, world):
        self._world = world
        self._routes = [
            (prefix, world.hosts[name]) for name in world.hosts for prefix in topology.ROUTES[name]
        ]

    def call_out(self, request):
        """A service, or the audit, calls the card processor or another service."""
        if request.url.host == "cards":
            return self._world.processor.call(request)
        self._world.pause(0.01)
        target = request.url.raw_path.decode()
        answer = self.send(request.method, target, dict(request.headers), request.read())
        self._world.pause(0.01)
        if answer is None:
            raise httpx.ConnectError("It is down.")
        return answer

    def send(self, method, target, headers, body):
        """None if the service is down, or dies before it answers."""
        host = next(host for prefix, host in self._routes if target.startswith(prefix))
        if not host.is_up:
            return None
        try:
            with host.running():
                return serve(host.service, method, target, headers, body)
        except Crash as crash:
            if crash.host is not host:
                raise
            return None
        except Exception as error:
            raise Breach("no request gets a 500", f"{method} {target}: {error!r}") from error


class Person:
    """A client that does as the API's docs ask: it repeats a request, under one key."""

    def __init__(self, world, name, *roles):
        self._world = world
        self.name = name
        self._token = jwt.encode({"sub": name, "roles": roles}, None, "none")

    def get(self, path):
        return self.ask(None, "GET", path)

    def post(self, doing, path, body=None, **options):
        return self.ask(doing, "POST", path, body, **options)

    def list(self, path):
        """The items of every page."""
        page = self.get(path)
        items, joint = page["items"], "&" if "?" in path else "?"
        while page["next_cursor"]:
            page = self.get(f"{path}{joint}cursor={page['next_cursor']}")
            items += page["items"]
        return items

    def post_hastily(self, doing, path, body=None):
        """Now and then they send it twice with no key, and add a key only if they are told to."""
        if self._world.does("send twice with no key"):
            with self._world.chance.calm():
                first = self.post(f"{doing}, with no key", path, body, key=_NO_KEY, tries=1)
                if first.ok:
                    self.post(f"{doing}, once more", path, body, key=_NO_KEY, tries=1)
                    return first
        return self.post(doing, path, body)

    def ask(self, doing, method, path, body=None, *, key=None, headers=None, tries=_TRIES):
        """`doing` is for the story. A text body is a CSV file. With one try, they may give up."""
        world, task = self._world, self._world.scheduler.task
        headers = {"Authorization": f"Bearer {self._token}", **(headers or {})}
        if method == "POST" and key is not _NO_KEY:
            headers["Idempotency-Key"] = key or task.next_name("key")
        content = b""
        if isinstance(body, str):
            content, headers["Content-Type"] = body.encode(), "text/csv; charset=utf-8"
        elif body is not None:
            content, headers["Content-Type"] = json.dumps(body).encode(), "application/json"
        for attempt in range(tries):
            name = task.next_name("request")
            answer = world.network.send(method, f"/api/v1{path}", headers, content)
            if answer and not (doing and world.fault("lost answer", name, f"{self.name} {doing}")):
                told = Told(answer.status_code, answer.json() if answer.content else {})
                world.story.note(answer.text)
                if _is_final(path, told):
                    self._tell(doing, told)
                    return told
            if tries == 1:
                break
            # A whole rush that asked again at once would spend the run on its polling.
            longest = min(2 * 4**attempt if world.rush else 2**attempt, 10 * MINUTE)
            shortest = longest / 2 if world.rush else 0.5
            world.scheduler.sleep(world.chance.between(shortest, longest, name))
        require(tries < _TRIES, "every request gets its answer", f"{method} {path}")
        if doing:
            world.story.tell(f"{self.name} {doing}, and gives up waiting")
        return Told(0, {})

    def _tell(self, doing, told):
        if told.code:
            self._world.reached["refusals"].add(told.code)
        if doing:
            outcome = told.code or told.body.get("status") or "done"
            self._world.story.tell(f"{self.name} {doing}: {outcome}")


def _is_final(path, told):
    is_undecided = told.status == 202 and path.startswith(("/payments", "/invoices"))
    # A refund that the processor has accepted can stay pending for days.
    is_undecided &= not told.body.get("is_accepted")
    return not (is_undecided or told.status == 503 or told.code == "request_in_progress")
