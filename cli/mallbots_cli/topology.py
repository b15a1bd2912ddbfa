"""The services, routes and topics of deploy/topology.yaml, and the connector of debezium/."""

from collections.abc import Iterable, Mapping
from importlib.resources import files
from typing import Any

import yaml


def _read(name: str) -> Any:
    return yaml.safe_load((files("mallbots_definitions") / name).read_text(encoding="utf-8"))


_TOPOLOGY = _read("topology.yaml")


def topics_of(kinds: Mapping[str, Iterable[str]]) -> dict[str, dict[str, str]]:
    """Each topic's settings by its name, given the kinds of topic that each service has."""
    return {
        f"mallbots.{name}.{kind}": _TOPOLOGY["topicKinds"][kind]
        for name in kinds
        for kind in kinds[name]
    }


ROUTES: dict[str, list[str]] = {name: s["routes"] for name, s in _TOPOLOGY["services"].items()}
SERVICES = list(ROUTES)
WITH_DATABASE = [name for name, service in _TOPOLOGY["services"].items() if service["topics"]]
OPTIONAL = [name for name, service in _TOPOLOGY["services"].items() if service.get("optional")]
TOPICS = topics_of({name: service["topics"] for name, service in _TOPOLOGY["services"].items()})
CONNECTOR: dict[str, str] = _read("connector.yaml")
