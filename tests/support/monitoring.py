"""The alert rules, the dashboard, and a real Prometheus to run them."""

import json
import shutil
import subprocess
from contextlib import contextmanager

import httpx
import yaml
from fastapi.testclient import TestClient
from prometheus_client.parser import text_string_to_metric_families

from mallbots_chassis.local.downloads import from_conda
from mallbots_chassis.local.ports import any_free, is_free
from mallbots_cli import topology
from tests.support.chart import CHART
from tests.support.debian import unpacked
from tests.support.waiting import eventually

ALERTS = CHART / "files/alerts.yaml"
DASHBOARD = CHART / "files/dashboard.json"


def promtool():
    """conda-forge's Prometheus comes without it, and older Debians have it with the server."""
    return shutil.which("promtool") or unpacked("promtool", "prometheus") / "usr/bin/promtool"


def rules():
    groups = yaml.safe_load(ALERTS.read_text())["groups"]
    return [rule for group in groups for rule in group["rules"]]


def panel_queries():
    panels = json.loads(DASHBOARD.read_text())["panels"]
    return [target["expr"] for panel in panels for target in panel["targets"]]


def samples(text):
    """By name and then label values, as in ("mallbots_slot_state", "lost")."""
    return {
        (sample.name, *(value for _, value in sorted(sample.labels.items()))): sample.value
        for family in text_string_to_metric_families(text)
        for sample in family.samples
    }


def scrape(app):
    return samples(TestClient(app).get("/metrics").raise_for_status().text)


def address_of(stack, service):
    return f"127.0.0.1:{stack.environment(service)['MALLBOTS_PORT']}"


class Prometheus:
    def __init__(self, http):
        self._http = http

    def query(self, expression):
        answer = self._http.get("/api/v1/query", params={"query": expression})
        assert answer.status_code == 200, f"{expression}: {answer.text}"
        return [each["metric"] for each in answer.json()["data"]["result"]]

    def firing(self, alert):
        found = self.query(f'ALERTS{{alertname="{alert}", alertstate="firing"}}')
        return {labels["job"] for labels in found}


@contextmanager
def watching(stack, folder, every):
    """Yields a Prometheus that has the real rules, once it has scraped each service."""
    jobs = [
        {"job_name": f"mallbots-{name}", "static_configs": [{"targets": [address_of(stack, name)]}]}
        for name in topology.WITH_DATABASE
    ]
    config = {
        "global": {"scrape_interval": every, "evaluation_interval": "1s"},
        "rule_files": [str(ALERTS)],
        "scrape_configs": jobs,
    }
    (folder / "prometheus.yaml").write_text(yaml.safe_dump(config))
    port = any_free()
    command = [
        from_conda("prometheus", "Prometheus", ["prometheus"]) / "prometheus",
        "--config.file=prometheus.yaml",
        f"--web.listen-address=127.0.0.1:{port}",
        "--log.level=warn",
    ]
    with (
        subprocess.Popen(command, cwd=folder) as process,
        httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False) as http,
    ):
        try:
            eventually(lambda: not is_free(port))
            prometheus = Prometheus(http)
            eventually(lambda: len(prometheus.query("mallbots_source_up == 1")) == 2 * len(jobs))
            yield prometheus
        finally:
            process.kill()
