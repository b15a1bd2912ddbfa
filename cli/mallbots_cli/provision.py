"""Making Kafka and Kafka Connect match the topology. Safe to repeat."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

import httpx
from confluent_kafka import KafkaError, KafkaException
from confluent_kafka.admin import (  # type: ignore[attr-defined]
    AclBinding,
    AclOperation,
    AclPermissionType,
    AdminClient,
    AlterConfigOpType,
    ConfigEntry,
    ConfigResource,
    ResourcePatternType,
    ResourceType,
)
from confluent_kafka.cimpl import NewTopic
from psycopg import ProgrammingError
from psycopg.conninfo import conninfo_to_dict
from pydantic.alias_generators import to_snake
from tenacity import retry, retry_if_exception, stop_after_delay, wait_fixed

from mallbots_cli import topology
from mallbots_cli.failure import Failure
from mallbots_cli.kafka_connect import connector_name

TIMEOUT = 60
# libpq's names, and Debezium's.
DATABASE_OPTIONS = {
    "host": "database.hostname",
    "port": "database.port",
    "user": "database.user",
    "password": "database.password",
    "dbname": "database.dbname",
    "sslmode": "database.sslmode",
    "sslrootcert": "database.sslrootcert",
}


@dataclass(frozen=True)
class Right:
    """What a Kafka user may do with the topics, or the groups, whose names start with `name`."""

    type: Literal["topic", "group"]
    name: str
    operations: list[Literal["Create", "Describe", "DescribeConfigs", "Read", "Write"]]


def has_a_broker(kafka: Mapping[str, Any]) -> bool:
    admin = AdminClient(dict(kafka))
    try:
        return bool(admin.list_topics(timeout=2).brokers)
    except KafkaException:
        return False


def has_topic(kafka: Mapping[str, Any], name: str) -> bool:
    return name in AdminClient(dict(kafka)).list_topics(timeout=TIMEOUT).topics


def topics(
    kafka: Mapping[str, Any],
    partitions: int,
    replication: int,
    configs: Mapping[str, dict[str, str]] | None = None,
) -> None:
    """Create each topic, or update its settings: the mall's, or those that `configs` names.

    `kafka` holds librdkafka's options.

    A topic that exists keeps its partitions: with more, a key would move to another one,
    and compaction would keep a stale record of it for ever.
    """
    # At its default level, librdkafka may print a note about its own queues as it closes.
    admin = AdminClient({"log_level": 5, **kafka})
    configs = configs or topology.TOPICS
    wanted = [
        NewTopic(name, partitions, replication, config=config) for name, config in configs.items()
    ]
    for name, created in admin.create_topics(wanted, request_timeout=TIMEOUT).items():
        try:
            created.result()
        except KafkaException as error:
            if error.args[0].code() != KafkaError.TOPIC_ALREADY_EXISTS:
                raise Failure(f"cannot create the topic {name}: {error.args[0].str()}") from error
            _update_topic(admin, name, configs[name])


def _update_topic(admin: AdminClient, name: str, config: Mapping[str, str]) -> None:
    entries = [
        ConfigEntry(key, value, incremental_operation=AlterConfigOpType.SET)
        for key, value in config.items()
    ]
    topic = ConfigResource(ResourceType.TOPIC, name, incremental_configs=entries)
    try:
        admin.incremental_alter_configs([topic], request_timeout=TIMEOUT)[topic].result()
    except KafkaException as error:
        raise Failure(f"cannot update the topic {name}: {error.args[0].str()}") from error


def rights(kafka: Mapping[str, Any], of_users: Mapping[str, list[Right]]) -> None:
    """Add these to Kafka's ACLs."""
    admin = AdminClient(dict(kafka))
    bindings = [
        AclBinding(
            ResourceType[right.type.upper()],
            right.name,
            ResourcePatternType.PREFIXED,
            f"User:{user}",
            "*",
            AclOperation[to_snake(operation).upper()],
            AclPermissionType.ALLOW,
        )
        for user, its_rights in of_users.items()
        for right in its_rights
        for operation in right.operations
    ]
    for binding, created in admin.create_acls(bindings, request_timeout=TIMEOUT).items():
        try:
            created.result()
        except KafkaException as error:
            cause = error.args[0].str()
            raise Failure(f"cannot give {binding.principal} its rights: {cause}") from error


def connector(
    connect: httpx.Client,
    service: str,
    database_url: str,
    ca_file: str | None = None,
    failover_slot: bool = False,
) -> None:
    """Create or update a service's connector, and restart it if it has failed.

    `connect` has Kafka Connect's address as its base URL. The database must have been migrated.
    `ca_file` is where Connect's workers have the certificate that signed the database's.
    A failover slot is copied to the standbys, by PostgreSQL 17 or later.
    """
    config = connector_config(service, database_url, ca_file)
    config |= {"slot.failover": "true"} if failover_slot else {}
    path = f"/connectors/{config['name']}"
    try:
        current = _call(connect, "GET", f"{path}/config")
        if current.is_success and current.json() == config:
            _call(connect, "POST", f"{path}/restart?includeTasks=true&onlyFailed=true")
        else:
            _call(connect, "PUT", f"{path}/config", config)
    except httpx.HTTPStatusError as error:
        reason = error.response.text
        raise Failure(f"Kafka Connect refused the connector of {service}: {reason}") from error
    except httpx.TransportError as error:
        raise Failure(f"cannot reach Kafka Connect: {error}") from error


def connector_config(service: str, database_url: str, ca_file: str | None = None) -> dict[str, str]:
    try:
        database = {"port": "5432"} | conninfo_to_dict(database_url)
    except ProgrammingError:
        # Its message quotes the URL, with the password.
        raise Failure(f"the database URL of {service} is not a postgresql:// URL") from None
    if ca_file:
        database = {"sslmode": "verify-full"} | database | {"sslrootcert": ca_file}
    if missing := [part for part in ("host", "user", "dbname") if part not in database]:
        raise Failure(f"the database URL of {service} has no {' and no '.join(missing)}")
    return {
        **topology.CONNECTOR,
        **{ours: str(database[key]) for key, ours in DATABASE_OPTIONS.items() if key in database},
        "name": connector_name(service),
        "slot.name": f"mallbots_{service}",
        "topic.prefix": f"mallbots_{service}",
    }


def _will_pass(error: BaseException) -> bool:
    if isinstance(error, httpx.HTTPStatusError):
        # Connect answers 409 while its workers rebalance, as they do after each new connector.
        return error.response.status_code == 409 or error.response.is_server_error
    return isinstance(error, httpx.TransportError)


@retry(
    retry=retry_if_exception(_will_pass),
    wait=wait_fixed(0.25),
    stop=stop_after_delay(TIMEOUT),
    reraise=True,
)
def _call(connect: httpx.Client, method: str, path: str, body: object = None) -> httpx.Response:
    response = connect.request(method, path, json=body, timeout=TIMEOUT)
    if (method, response.status_code) != ("GET", 404):
        response.raise_for_status()
    return response
