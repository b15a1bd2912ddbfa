"""A caller of each service, who keeps asking during an upgrade and notes how each answers."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field

import httpx


@dataclass
class Record:
    asked: int = 0
    # Each 503 counts from the answer before it.
    seconds_of_503: float = 0
    # The 503s that the console gave, because the ingress knew of no ready pod.
    stand_ins: int = 0
    # Every answer but a 200, or a 503 with Retry-After.
    failures: list[str] = field(default_factory=list)


class Callers:
    def __init__(self, url, token, services, pause=0.5, **client_options):
        self._url, self._token, self._pause = url, token, pause
        self._client_options = {"timeout": 60, "trust_env": False, **client_options}
        self.records = {service: Record() for service in services}
        self._stopping = threading.Event()

    def __enter__(self):
        self._pool = ThreadPoolExecutor(len(self.records))
        self._calling = self._pool.map(self._call, self.records)
        return self

    def __exit__(self, *_):
        self._stopping.set()
        self._pool.shutdown()
        list(self._calling)

    @property
    def failures(self):
        return [failure for record in self.records.values() for failure in record.failures]

    @property
    def interrupted(self):
        return {service for service, record in self.records.items() if record.seconds_of_503}

    def __str__(self):
        return "\n".join(
            f"{service:<14}{record.asked:>5} requests{record.seconds_of_503:>5.0f} s of 503"
            f"{record.stand_ins:>4} by the console{len(record.failures):>4} failed"
            for service, record in self.records.items()
        )

    def _call(self, service):
        record, headers = self.records[service], {"Authorization": f"Bearer {self._token}"}
        with httpx.Client(base_url=self._url, headers=headers, **self._client_options) as http:
            last = time.monotonic()
            while not self._stopping.wait(self._pause):
                record.asked += 1
                try:
                    # Every release of every service has this route, and reads its database for it.
                    answer = http.get(f"/api/v1/ops/{service}/dead-letters")
                except httpx.TransportError as error:
                    record.failures.append(f"{service}: {error!r}")
                else:
                    if answer.status_code == 503 and "Retry-After" in answer.headers:
                        record.seconds_of_503 += time.monotonic() - last
                        record.stand_ins += "service did not answer" in answer.text
                    elif not answer.is_success:
                        record.failures.append(f"{service}: {answer.status_code} {answer.text}")
                last = time.monotonic()
