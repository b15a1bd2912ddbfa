"""What the chart asks of CloudNativePG, and how it reaches a Postgres of your own."""

import pytest
import yaml

from mallbots_cli import provision, topology
from tests.chart.rendering import (
    changed,
    helm,
    of_kind,
    pods,
    rendered,
    secrets_made,
    secrets_of,
    settings_of,
)
from tests.support.chart import BACKUP, MODES, CommandFailed, render

PLUGIN = "barman-cloud.cloudnative-pg.io"


def with_postgres(mode, **postgres):
    """With no backups but those that are given."""
    without = {"decline": ["backups"], "operators": {"postgres": {"backup": {"url": ""}}}}
    return changed(mode, without, {"operators": {"postgres": postgres}})


def test_the_shared_cluster_has_a_database_a_role_and_a_password_for_each_service():
    resources = rendered("small")
    cluster = of_kind(resources, "Cluster")["postgres-shared"]["spec"]
    roles = {role["name"]: role for role in cluster["managed"]["roles"]}

    for name in topology.WITH_DATABASE:
        database = of_kind(resources, "Database")[f"postgres-{name}"]["spec"]
        secret = secrets_made(resources)[roles[name]["passwordSecret"]["name"]]["data"]
        assert (database["name"], database["owner"]) == (name, name)
        assert secret == {
            "username": name,
            "password": "{random}",
            "uri": f"postgresql://{name}:{{password}}@mall-postgres-shared-rw.shop:5432/{name}",
        }
    assert int(cluster["postgresql"]["parameters"]["max_wal_senders"]) > len(roles) + 2


@pytest.mark.parametrize(
    ("mode", "count"), [("operators", len(topology.WITH_DATABASE)), ("small", 1)]
)
def test_the_slot_keeper_tends_every_cluster(mode, count):
    clusters = of_kind(rendered(mode), "Cluster")

    assert len(clusters) == count
    assert secrets_of(dict(pods(rendered(mode)))["slot-keeper"]) == {
        f"mall-{name}-superuser" for name in clusters
    }


@pytest.mark.parametrize(
    ("mode", "values", "cluster", "allowed"),
    [
        ("operators", "{}", "depot", 100),
        ("operators", "services: {depot: {autoscaling: {enabled: true}}}", "depot", 200),
        ("operators", "services: {depot: {settings: {DATABASE_CONNECTIONS: '90'}}}", "depot", 300),
        ("small", "{}", "shared", 600),
        ("small", "serviceDefaults: {replicas: 4}", "shared", 900),
        ("single", "{}", "shared", 300),
    ],
)
def test_postgres_allows_every_connection_that_the_replicas_can_open(
    mode, values, cluster, allowed
):
    spec = of_kind(changed(mode, values), "Cluster")[f"postgres-{cluster}"]["spec"]

    assert spec["postgresql"]["parameters"]["max_connections"] == str(allowed)


def test_one_instance_waits_for_no_standby_and_lets_its_node_drain():
    cluster = of_kind(rendered("single"), "Cluster")["postgres-shared"]["spec"]

    assert (cluster["instances"], cluster["enablePDB"]) == (1, False)
    assert "synchronous" not in cluster["postgresql"]
    assert not cluster["replicationSlots"]["highAvailability"]["synchronizeLogicalDecoding"]


def test_whoever_refuses_a_superuser_gets_no_slot_keeper():
    resources = with_postgres("small", extraSpec={"enableSuperuserAccess": False})

    assert "slot-keeper" not in of_kind(resources, "Deployment")
    assert not of_kind(resources, "Cluster")["postgres-shared"]["spec"]["enableSuperuserAccess"]


def test_operator_postgres_beside_the_bundled_kafka_gets_failover_slots():
    def arguments(mode):
        return dict(pods(rendered(mode)))["provision"]["containers"][0]["args"]

    assert of_kind(rendered("mixed"), "StatefulSet").keys() == {"kafka"}
    assert not of_kind(rendered("mixed"), "Kafka")
    assert "--failover-slots" in arguments("mixed")
    assert "--failover-slots" not in arguments("bundled") + arguments("external")


def test_every_cluster_archives_its_wal_and_is_backed_up_at_once():
    resources = with_postgres("operators", backup=BACKUP)
    clusters, schedules = of_kind(resources, "Cluster"), of_kind(resources, "ScheduledBackup")
    archiver = {"isWALArchiver": True, "parameters": {"barmanObjectName": "mall-backups"}}

    assert of_kind(resources, "ObjectStore").keys() == {"backups"}
    assert schedules.keys() == clusters.keys()
    for name, cluster in clusters.items():
        schedule = schedules[name]["spec"]
        assert cluster["spec"]["plugins"] == [{"name": PLUGIN} | archiver]
        assert schedule["cluster"] == {"name": cluster["metadata"]["name"]}
        assert (schedule["schedule"], schedule["immediate"]) == ("0 0 2 * * *", True)


def test_a_restore_keeps_the_names_of_the_database_and_takes_a_new_archive():
    moment = "2027-01-31T09:30:00Z"
    restores = [{"services": ["depot"], "targetTime": moment}]
    resources = with_postgres("operators", backup=BACKUP, restores=restores)
    clusters = of_kind(resources, "Cluster")
    restored = clusters["postgres-depot-r1"]["spec"]

    assert "postgres-depot" not in clusters
    assert clusters["postgres-ordering"]["spec"]["bootstrap"].keys() == {"initdb"}
    assert restored["bootstrap"] == {
        "recovery": {
            "source": "backup",
            "database": "depot",
            "owner": "depot",
            "recoveryTarget": {"targetTime": moment},
        }
    }
    [source], [archive] = restored["externalClusters"], restored["plugins"]
    assert source["plugin"]["parameters"]["serverName"] == "mall-postgres-depot"
    assert "serverName" not in archive["parameters"], "it defaults to the new cluster's name"
    assert settings_of(resources, "depot")["DATABASE_URL"]["name"] == "mall-postgres-depot-r1-app"
    connector = of_kind(resources, "KafkaConnector")["depot"]["spec"]["config"]
    assert connector["database.hostname"] == "mall-postgres-depot-r1-rw"


@pytest.mark.parametrize(
    ("restores", "cluster", "source"),
    [
        ("[{}, {}]", "depot-r2", "depot-r1"),
        ("[{}, {from: 0}]", "depot-r2", "depot"),
        ("[{services: [cosec]}, {}]", "depot-r2", "depot"),
        ("[{}, {services: [cosec]}]", "depot-r1", "depot"),
        ("[{services: [cosec]}, {}, {from: 1}]", "depot-r3", "depot"),
    ],
)
def test_a_later_restore_reads_the_archive_of_an_earlier_one(restores, cluster, source):
    resources = with_postgres("operators", backup=BACKUP, restores=yaml.safe_load(restores))
    [found] = of_kind(resources, "Cluster")[f"postgres-{cluster}"]["spec"]["externalClusters"]

    assert found["plugin"]["parameters"]["serverName"] == f"mall-postgres-{source}"


@pytest.mark.parametrize(
    ("mode", "postgres", "named"),
    [
        ("bundled", {"backup": BACKUP}, "need postgres.infrastructure=operators"),
        ("operators", {"restores": [{}]}, "needs operators.postgres.backup"),
        ("operators", {"backup": BACKUP | {"objectStore": "mine"}}, "not both"),
        ("operators", {"backup": BACKUP, "extraSpec": {"plugins": [{}]}}, "would replace"),
        ("operators", {"backup": BACKUP, "restores": [{"services": ["x"]}]}, "x has no database"),
        ("operators", {"backup": BACKUP, "restores": [{"from": 1}]}, "an earlier restore"),
        ("operators", {"backup": BACKUP, "restores": [{"targetTime": "noon"}]}, "targetTime"),
        (
            "small",
            {"extraSpec": {"postgresql": {"parameters": {"max_connections": "300"}}}},
            "open 545",
        ),
        ("small", {"backup": BACKUP, "restores": [{"services": ["depot"]}]}, "as a whole"),
    ],
)
def test_it_refuses_a_backup_or_a_restore_that_cannot_work(mode, postgres, named):
    with pytest.raises(CommandFailed, match=f"(?s)Error.*{named}"):
        with_postgres(mode, **postgres)


def test_every_pod_that_opens_your_database_verifies_its_certificate():
    external = MODES["external"]["external"] | {"postgres": {"caSecret": "db-ca"}}
    with pytest.raises(CommandFailed, match=r"external\.connect\.postgresCaFile"):
        render(helm(), MODES["external"] | {"external": external})
    external["connect"] = external["connect"] | {"postgresCaFile": "/certs/db.crt"}
    resources = render(helm(), MODES["external"] | {"external": external})
    verifying = set()

    for name, pod in pods(resources):
        for container in pod.get("initContainers", []) + pod["containers"]:
            given = {each["name"]: each.get("value") for each in container.get("env", [])}
            if any(variable.startswith("MALLBOTS_DATABASE_URL") for variable in given):
                mounts = {each["mountPath"]: each["name"] for each in container["volumeMounts"]}
                mounted = mounts[given["PGSSLROOTCERT"].removesuffix("/ca.crt")]
                [volume] = [each for each in pod["volumes"] if each["name"] == mounted]
                assert given["PGSSLMODE"] == "verify-full"
                assert volume["secret"]["secretName"] == "db-ca"
                verifying.add(name)
    assert verifying >= {*topology.WITH_DATABASE, "audit", "provision"}

    ca_file = settings_of(resources, "provision")["CONNECT_POSTGRES_CA_FILE"]
    connector = provision.connector_config("depot", "postgresql://u@db/depot", ca_file)
    assert connector["database.sslmode"] == "verify-full"
    assert connector["database.sslrootcert"] == "/certs/db.crt"
