"""From the last release's chart and images to today's, under traffic. The tests run in order."""

import json
from functools import partial
from importlib.metadata import version

import pytest

from mallbots_cli import topology
from tests.cluster.journeys import must_complete_an_order
from tests.cluster.release import TRIAL, Release, polled
from tests.cluster.traffic import traffic
from tests.support.callers import Callers
from tests.support.mall import unique
from tests.upgrade.releases import LAST_RELEASE, install

pytestmark = pytest.mark.timeout(2400)

TODAY = version("mallbots")
# It keeps the old image under the new chart, and is then moved as `make deploy` does it.
LATECOMER = "stores"
SERVICES = topology.WITH_DATABASE
DATABASES = [f"postgres-{service}" for service in SERVICES]
NEXT_MIGRATION = """
from alembic import op

revision = "later_0001"
down_revision = None


def upgrade():
    op.execute("CREATE TABLE later ()")
"""
REVISIONS = """
import os, psycopg
database = psycopg.connect(os.environ["MALLBOTS_DATABASE_URL"])
print(database.execute("TABLE alembic_revisions").fetchall())
"""


@pytest.fixture(scope="module")
def release(ingress_url, namespace):
    release = Release(namespace)
    autoscaling = "services.search.autoscaling"
    release.install(
        f"--set=services.ordering.replicas=2,{autoscaling}.enabled=true,{autoscaling}.minReplicas=1",
        f"--set={autoscaling}.maxReplicas=2",
        chart=install(LAST_RELEASE).source / "deploy/helm/mallbots",
    )
    return release


@pytest.fixture
def under_traffic(ingress_url, release, mall):
    return partial(traffic, ingress_url, release, mall)


def upgrade(release, *values, wait=True):
    options = ["--reset-then-reuse-values", TRIAL, *(f"--set-string={value}" for value in values)]
    release.helm_upgrade(*options, wait=wait)


def until_gone(release, pods):
    polled(lambda: not pods & release.pods(*topology.SERVICES), 600)


def add_a_migration(release, service, starts_late):
    """Roll its pods to what a later release would be: today's image, with one more file."""
    package = release.python(service, f"import mallbots_{service} as p; print(*p.__path__)")
    name = unique("later")
    release.kubectl("create", "configmap", name, f"--from-literal=script={NEXT_MIGRATION}")
    mount = {"name": name, "subPath": "script", "mountPath": f"{package}/migrations/later_0001.py"}
    init, main = ({"name": each, "volumeMounts": [mount]} for each in ("migrate", service))
    if starts_late:
        # The migration commits, and nothing serves for longer than readiness takes to fail.
        init["env"] = [{"name": "MALLBOTS_OLD_PODS", "value": ""}]
        main["command"] = ["sh", "-c", 'sleep 45 && exec mallbots "$@"', "sh"]
    volume = {"name": name, "configMap": {"name": name}}
    pod = {"volumes": [volume], "initContainers": [init], "containers": [main]}
    patch = json.dumps({"spec": {"template": {"spec": pod}}})
    release.kubectl("patch", f"deploy/{release.name}-{service}", f"--patch={patch}")


def test_a_plain_upgrade_migrates_each_service_that_it_moves(release, under_traffic):
    old_pods, databases = release.pods(*topology.SERVICES), release.pods(*DATABASES)
    # The card sandbox has one pod, which gets the new image too. Meanwhile a hold is not known yet.
    ask_again = "POST /api/v1/payments: 202 "

    with under_traffic(f"from {LAST_RELEASE}", also_allowed=ask_again) as callers:
        upgrade(release, f"services.{LATECOMER}.tag={LAST_RELEASE}")
        until_gone(release, old_pods)

    assert callers.interrupted == set(SERVICES) - {LATECOMER}
    assert release.pods(*DATABASES) == databases


def test_a_migration_that_refuses_leaves_the_old_pod_serving(release, under_traffic):
    old_pods, own = release.pods(LATECOMER), f"services.{LATECOMER}"

    with under_traffic("a refusal"):
        upgrade(release, f"{own}.tag={TODAY}", f"{own}.settings.CURRENCY=EUR", wait=False)
        polled(lambda: "but MALLBOTS_CURRENCY is EUR" in release.logs(LATECOMER, LATECOMER))

    assert old_pods < release.pods(LATECOMER)


def test_moving_one_tag_migrates_only_that_service(release, under_traffic):
    old_pods, own = release.pods(LATECOMER), f"services.{LATECOMER}"

    with under_traffic(f"{LATECOMER} alone") as callers:
        upgrade(release, f"{own}.tag={TODAY}", f"{own}.settings.CURRENCY=USD")
        until_gone(release, old_pods)

    assert callers.interrupted == {LATECOMER}


def test_a_release_that_changes_no_storage_fails_no_request(release, under_traffic):
    old_pods = release.pods(*topology.SERVICES)

    with under_traffic("a roll") as callers:
        upgrade(release, f"serviceDefaults.podAnnotations.restart={unique('run')}")
        until_gone(release, old_pods)

    assert callers.interrupted == set()


def test_an_order_completes_and_the_audit_passes(release, mall):
    must_complete_an_order(mall)
    release.must_deliver_and_pass_the_audit()


@pytest.mark.parametrize(
    ("service", "starts_late"),
    [("customers", False), ("ordering", False), ("baskets", True)],
    ids=["one replica", "two replicas", "a late start"],
)
def test_a_later_migration_leaves_a_ready_pod(release, under_traffic, service, starts_late):
    old_pods = release.pods(service)

    with under_traffic(f"one more migration of {service}") as callers:
        add_a_migration(release, service, starts_late)
        until_gone(release, old_pods)

    assert "later_0001" in release.python(service, REVISIONS)
    assert callers.interrupted <= {service}
    assert callers.records[service].stand_ins == 0


def test_a_rollback_starts_no_old_pod_and_leaves_the_new_ones_serving(release, ingress_url):
    new_pods = release.pods(*SERVICES)

    with Callers(ingress_url, release.token("watcher", ["admin"]), SERVICES, 1) as callers:
        release.helm("rollback", "1", "--no-hooks")
        for service in SERVICES:
            polled(lambda s=service: "newer than this release" in release.logs(s, "migrate"), 600)

    assert new_pods < release.pods(*SERVICES)
    assert (callers.failures, callers.interrupted) == ([], set())
