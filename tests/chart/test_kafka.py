"""What the chart asks of Strimzi, and who may do what in Kafka."""

import json

import pytest
import yaml

from mallbots_cli import topology
from tests.chart.rendering import helm, of_kind, pods, rendered, secrets_of, settings_of
from tests.support.chart import MODES, CommandFailed, render


def test_strimzis_containers_fit_the_restricted_level():
    resources = rendered("small")
    entity = of_kind(resources, "Kafka")["mall"]["spec"]["entityOperator"]["template"]

    for container in [
        entity["topicOperatorContainer"],
        entity["userOperatorContainer"],
        of_kind(resources, "KafkaNodePool")["nodes"]["spec"]["template"]["kafkaContainer"],
        of_kind(resources, "KafkaConnect")["debezium"]["spec"]["template"]["connectContainer"],
    ]:
        assert container["securityContext"] == {
            "allowPrivilegeEscalation": False,
            "capabilities": {"drop": ["ALL"]},
            "runAsNonRoot": True,
            "seccompProfile": {"type": "RuntimeDefault"},
        }


def test_a_connector_that_raced_its_migration_need_not_wait_for_strimzi():
    resources = rendered("operators")
    given = settings_of(resources, "connect-restarter")

    assert given["CONNECT_URL"] == "http://mall-debezium-connect-api:8083"
    assert {f"{given['CONNECTOR_PREFIX']}-{name}" for name in topology.WITH_DATABASE} == {
        connector["metadata"]["name"] for connector in of_kind(resources, "KafkaConnector").values()
    }


def test_only_connect_may_write_and_a_service_has_only_its_own_group():
    resources = rendered("small")
    kafka = of_kind(resources, "Kafka")["mall"]["spec"]["kafka"]
    rights = {
        user["metadata"]["name"]: [
            {"type": acl["resource"]["type"], "name": acl["resource"]["name"]}
            | {"operations": acl["operations"]}
            for acl in user["spec"]["authorization"]["acls"]
        ]
        for user in of_kind(resources, "KafkaUser").values()
    }

    assert [each["authentication"] for each in kafka["listeners"]] == [{"type": "scram-sha-512"}]
    assert kafka["authorization"] == {"type": "simple"}
    assert {user for user, its in rights.items() if "Write" in str(its)} == {
        "mall-kafka-user-connect"
    }
    for name in topology.WITH_DATABASE:
        its = rights[settings_of(resources, name)["KAFKA_USERNAME"]]
        assert [right["name"] for right in its if right["type"] == "group"] == [name]

    [granting] = dict(pods(rendered("mixed")))["connect"]["initContainers"]
    [bundled] = [each["value"] for each in granting["env"] if each["name"].endswith("_RIGHTS")]
    assert json.loads(bundled) == rights


def test_strimzi_and_a_service_take_the_password_from_one_secret_of_the_charts():
    resources = rendered("small")
    made = {each["metadata"]["name"] for each in of_kind(resources, "Secret").values()}

    for name in topology.WITH_DATABASE:
        user = of_kind(resources, "KafkaUser")[f"kafka-user-{name}"]["spec"]["authentication"]
        secret = user["password"]["valueFrom"]["secretKeyRef"]["name"]
        assert secret in made & secrets_of(dict(pods(resources))[name])


def test_a_service_may_have_a_user_of_its_own_in_your_kafka():
    external = MODES["external"]["external"]
    kafka = external["kafka"] | {"serviceSecrets": {"depot": "depot-sasl"}}
    resources = render(helm(), MODES["external"] | {"external": external | {"kafka": kafka}})
    by_name = dict(pods(resources))

    assert secrets_of(by_name["depot"]) == {"db-depot", "depot-sasl"}
    assert secrets_of(by_name["cosec"]) == {"db-cosec", "sasl"}


@pytest.mark.parametrize(
    ("values", "named"),
    [
        ("kafka: {infrastructure: operators}", "needs postgres.infrastructure=operators"),
        ("kafka: {infrastructure: external}", "external.kafka.bootstrap"),
        ("postgres: {infrastructure: external}", "external.databaseSecrets.depot"),
        ("external: {kafka: {serviceSecrets: {console: x}}}", "no such service reads Kafka"),
    ],
)
def test_it_refuses_a_mix_that_cannot_work(values, named):
    with pytest.raises(CommandFailed, match=f"(?s)Error.*{named}"):
        render(helm(), yaml.safe_load(values))
