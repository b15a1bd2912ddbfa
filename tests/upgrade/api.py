"""A client that speaks only the released API, so it does not follow `tests.support.mall`."""

from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cache

import httpx

from tests.support.mall import answer, unique
from tests.support.waiting import eventually

PATIENCE = 120


@dataclass(frozen=True)
class Request:
    subject: str
    method: str
    path: str
    body: dict | None = None
    key: str | None = None


class Api:
    """The subjects `admin` and `staff` have those roles. Any other is a customer."""

    def __init__(self, stack):
        self._url = stack.url
        self._http = httpx.Client(timeout=60, trust_env=False)
        self._token = cache(lambda who: stack.token(who, {who} & {"admin", "staff"}))

    def close(self):
        self._http.close()

    def send(self, request):
        """Sends it again for as long as the answer says to."""

        def answered():
            response = self._send_once(request)
            assert not _says_to_try_again(response), f"{request}: {response.text}"
            return response

        return eventually(answered, PATIENCE)

    def _send_once(self, request):
        headers = {"Authorization": f"Bearer {self._token(request.subject)}"}
        headers |= {"Idempotency-Key": request.key} if request.key else {}
        address = f"{self._url}/api/v1{request.path}"
        return self._http.request(request.method, address, json=request.body, headers=headers)

    def get(self, path):
        return self.send(Request("admin", "GET", path))

    def read(self, path):
        return answer(self.get(path))

    def post(self, path, body=None, status=200):
        return answer(self.send(Request("admin", "POST", path, body, unique("key"))), status)

    def until(self, path, *statuses):
        def arrived():
            found = self.read(path)
            assert found["status"] in statuses, f"waited for {path} to be {statuses}: {found}"
            return found

        return eventually(arrived, PATIENCE)

    def until_figures(self, path, **figures):
        def arrived():
            found = self.read(path)
            assert figures.items() <= found.items(), f"waited for {path} to be {figures}: {found}"
            return found

        return eventually(arrived, PATIENCE)

    def letters(self, service, status):
        return self.read(f"/ops/{service}/dead-letters?status={status}&limit=200")["items"]

    def until_caught_up(self, services):
        """Wait for all that is in an outbox to have reached Kafka, and then to have been read."""
        began = datetime.now(UTC)

        def has_delivered(service):
            through = self.read(f"/ops/{service}/status")["delivered_through"]
            return through and datetime.fromisoformat(through) > began

        for name in services:
            eventually(lambda name=name: has_delivered(name), PATIENCE)
        for name in services:
            eventually(lambda name=name: self.read(f"/ops/{name}/status")["lag"] == 0, PATIENCE)


def _says_to_try_again(response):
    busy = response.status_code == 409 and response.json()["code"] == "request_in_progress"
    return busy or response.status_code in (429, 503)
