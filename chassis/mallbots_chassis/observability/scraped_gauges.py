"""Gauges that are read from a dependency at each scrape, which never waits long for one."""

import threading
import time
from collections.abc import Callable, Iterable, Iterator, Mapping

import structlog
from prometheus_client.core import GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from mallbots_chassis.refusal import Unavailable

log = structlog.get_logger()

_PATIENCE_SECONDS = 2

Read = Callable[[], Iterable[Metric]]


def gauge(name: str, meaning: str, value: float) -> Metric:
    return GaugeMetricFamily(name, meaning, value)


def gauge_by(label: str, name: str, meaning: str, values: Mapping[str, float]) -> Metric:
    family = GaugeMetricFamily(name, meaning, labels=[label])
    for text, value in values.items():
        family.add_metric([text], value)
    return family


class ScrapedGauges(Collector):
    """A source that does not answer in time gives no gauges, since old values would hide it."""

    def __init__(self, **sources: Read) -> None:
        self._sources = sources
        self._latest: dict[str, _Reading] = {}
        self._lock = threading.Lock()

    def collect(self) -> Iterator[Metric]:
        deadline = time.monotonic() + _PATIENCE_SECONDS
        with self._lock:
            for source, read in self._sources.items():
                # Scrapes share a reading that is under way, so a silent source costs one thread.
                if source not in self._latest or not self._latest[source].is_alive():
                    self._latest[source] = _Reading(source, read)
                    self._latest[source].start()
            readings = dict(self._latest)
        answered = {}
        for source, reading in readings.items():
            reading.join(max(0, deadline - time.monotonic()))
            metrics = reading.metrics
            answered[source] = metrics is not None
            yield from metrics or ()
        yield gauge_by("source", "mallbots_source_up", "Whether it answered this scrape.", answered)


class _Reading(threading.Thread):
    def __init__(self, source: str, read: Read) -> None:
        super().__init__(name=f"reading {source}", daemon=True)
        self._read = read
        self.metrics: list[Metric] | None = None

    def run(self) -> None:
        try:
            self.metrics = list(self._read())
        except Unavailable:
            pass
        except Exception:
            log.exception("reading failed", reading=self.name)
