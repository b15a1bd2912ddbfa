"""The services, routes and topics of deploy/topology.yaml, and the connector of debezium/."""

from importlib.resources import files
from typing import Any

import yaml


def _read(name: str) -> Any:
    return yaml.safe_load((files("mallbots_definitions") / name).read_text(encoding="utf-8"))


_TOPOLOGY = _read("topology.yaml")

ROUTES: dict[str, list[str]] = {name: s["routes"] for name, s in _TOPOLOGY["services"].items()}
SERVICES = list(ROUTES)
WITH_DATABASE = [name for name, service in _TOPOLOGY["services"].items() if service["topics"]]
TOPICS: dict[str, dict[str, str]] = {
    f"mallbots.{name}.{kind}": _TOPOLOGY["topicKinds"][kind]
    for name, service in _TOPOLOGY["services"].items()
    for kind in service["topics"]
}
CONNECTOR: dict[str, str] = _read("connector.yaml")
