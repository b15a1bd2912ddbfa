"""One AsyncAPI 3 document: every topic, and what each service sends to it and reads from it."""

from collections.abc import Iterator, Sequence
from importlib.metadata import version
from inspect import getdoc
from typing import Any

from mallbots_chassis.http.schema_titles import tell_apart
from mallbots_chassis.messages import Command, Reply
from mallbots_cli import topology
from mallbots_cli.development.describe.examples import example_of
from mallbots_cli.development.describe.headers import headers_of
from mallbots_cli.development.describe.traffic import Sent, Traffic
from mallbots_cli.failure import Failure

Json = dict[str, Any]

_ABOUT = (
    "CloudEvents in Kafka's binary mode, with JSON data. A message may arrive late, twice or out "
    "of turn. Payloads are shown as their senders write them; a reader ignores the fields that it "
    "does not use."
)


def asyncapi(traffic: Sequence[Traffic]) -> Json:
    # Several services send the same replies; the last one is the example's source.
    senders = {sent: service.service for service in traffic for sent in service.sends}
    everything, schemas = list(senders), Json()
    for service in traffic:
        _require_whole(service, everything)
    messages = {sent.ce_type: _message(sent, sender, schemas) for sent, sender in senders.items()}
    tell_apart(schemas)
    return {
        "asyncapi": "3.0.0",
        "info": {"title": "MallBots", "version": version("mallbots"), "description": _ABOUT},
        "defaultContentType": "application/json",
        "channels": {topic: _channel(topic, everything) for topic in topology.TOPICS},
        "operations": dict(pair for one in traffic for pair in _operations(one, everything)),
        "components": {"messages": messages, "schemas": dict(sorted(schemas.items()))},
    }


def _require_whole(traffic: Traffic, everything: list[Sent]) -> None:
    topics = {sent.topic for sent in traffic.sends} | {read.topic for read in traffic.reads}
    if unknown := sorted(topics - topology.TOPICS.keys()):
        raise Failure(f"{traffic.service} uses {unknown[0]}, which is not in deploy/topology.yaml")
    for read in traffic.current_reads:
        if not any(sent.reaches(read) for sent in everything):
            raise Failure(
                f"{traffic.service} reads {read.model.type}, which nobody sends to {read.topic}"
            )


def _channel(topic: str, everything: list[Sent]) -> Json:
    settings = ", ".join(f"{name}={value}" for name, value in topology.TOPICS[topic].items())
    return {
        "address": topic,
        "description": f"A Kafka topic with {settings}.",
        "messages": {
            sent.ce_type: {"$ref": f"#/components/messages/{sent.ce_type}"}
            for sent in everything
            if sent.topic == topic
        },
    }


def _operations(traffic: Traffic, everything: list[Sent]) -> Iterator[tuple[str, Json]]:
    received = [sent for sent in everything if any(map(sent.reaches, traffic.reads))]
    replies = [sent for sent in everything if issubclass(sent.model, Reply)]
    for action, messages in (("send", traffic.sends), ("receive", received)):
        for topic in sorted({sent.topic for sent in messages}):
            on_topic = [sent for sent in messages if sent.topic == topic]
            operation = {"action": action, "tags": [{"name": traffic.service}], **_on(on_topic)}
            if any(issubclass(sent.model, Command) for sent in on_topic):
                operation["reply"] = _on(replies)
            if action == "receive":
                group = {"type": "string", "const": traffic.service}
                operation["bindings"] = {"kafka": {"groupId": group}}
            yield f"{traffic.service}.{action}.{topic.removeprefix('mallbots.')}", operation


def _on(messages: list[Sent]) -> Json:
    [channel] = {f"#/channels/{sent.topic}" for sent in messages}
    return {
        "channel": {"$ref": channel},
        "messages": [{"$ref": f"{channel}/messages/{sent.ce_type}"} for sent in messages],
    }


def _message(sent: Sent, sender: str, schemas: Json) -> Json:
    """Also adds the schemas that the message refers to."""
    # Each service has its own `Item`, so a schema's name starts with its owner's.
    owner = sent.model.__module__.partition(".")[0].removeprefix("mallbots_")
    payload = sent.model.model_json_schema(
        mode="serialization", ref_template=f"#/components/schemas/{owner}.{{model}}"
    )
    models = payload.pop("$defs", {}) | {sent.model.__name__: payload}
    for name, schema in models.items():
        if schemas.setdefault(f"{owner}.{name}", schema) != schema:
            raise Failure(f"the messages of {owner} have two types called {name}: rename one")
    headers_name, headers = headers_of(sent.model)
    schemas[headers_name] = headers
    return {
        "name": sent.ce_type,
        "summary": getdoc(sent.model),
        "headers": {"$ref": f"#/components/schemas/{headers_name}"},
        "payload": {"$ref": f"#/components/schemas/{owner}.{sent.model.__name__}"},
        "correlationId": {"location": "$message.header#/ce_correlationid"},
        "examples": [
            _example(sent, sender, example_of(headers, schemas), example_of(payload, schemas))
        ],
    }


def _example(sent: Sent, sender: str, headers: Json, payload: Json) -> Json:
    headers |= {"ce_type": sent.ce_type, "ce_source": f"/mallbots/{sender}"}
    if "id" in payload:
        headers["ce_subject"] = payload["id"]
    if "status" in payload:
        # An event is named for the status that it brings, unless it tells of a creation.
        happening = sent.ce_type.split(".")[-2]
        payload["status"] = payload["status"] if happening == "created" else happening
    return {"headers": headers, "payload": payload}
