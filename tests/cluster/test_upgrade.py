"""From the last release's chart and images to today's, under traffic. The tests run in order."""

from contextlib import contextmanager
from importlib.metadata import version

import pytest

from mallbots_cli import topology
from tests.cluster.journeys import must_complete_an_order
from tests.cluster.release import Release, polled, tell
from tests.cluster.shopper import Shopper
from tests.support.callers import Callers
from tests.support.mall import unique
from tests.upgrade.releases import LAST_RELEASE, install

pytestmark = pytest.mark.timeout(2400)

TODAY = version("mallbots")
# It keeps the old image under the new chart, and is then moved as `make deploy` does it.
LATECOMER = "stores"
SERVICES = topology.WITH_DATABASE


@pytest.fixture(scope="module")
def release(ingress_url, namespace):
    release = Release(namespace)
    autoscaling = "services.search.autoscaling"
    release.install(
        f"--set=services.ordering.replicas=2,{autoscaling}.enabled=true,{autoscaling}.minReplicas=1",
        chart=install(LAST_RELEASE).source / "deploy/helm/mallbots",
    )
    return release


@pytest.fixture
def under_traffic(ingress_url, release, mall):
    """In the block, a caller only ever gets success, or 503 with Retry-After. No order is lost."""

    @contextmanager
    def traffic(title):
        token = release.token("watcher", ["admin"])
        with Shopper(mall, pause=2) as shopper, Callers(ingress_url, token, SERVICES, 1) as callers:
            shopper.until_more_orders(2)
            yield callers
            shopper.until_a_new_order_is_approved()
        tell(f"{title}:\n{callers}")
        tell(f"the shopper repeated {len(shopper.failures)} of {shopper.requests} requests")
        shopper.must_have_each_order_once()
        assert callers.failures == []
        assert [failure for failure in shopper.failures if ": 503 {" not in failure] == []

    return traffic


def upgrade(release, *values, wait=True):
    options = ["--reset-then-reuse-values", *(f"--set-string={value}" for value in values)]
    release.helm_upgrade(*options, wait=wait)


def until_gone(release, pods):
    polled(lambda: not pods & release.pods(*topology.SERVICES), 600)


def test_a_plain_upgrade_migrates_each_service_that_it_moves(release, under_traffic):
    old_pods = release.pods(*topology.SERVICES)

    with under_traffic(f"from {LAST_RELEASE}") as callers:
        upgrade(release, f"services.{LATECOMER}.tag={LAST_RELEASE}")
        until_gone(release, old_pods)

    assert callers.interrupted == set(SERVICES) - {LATECOMER}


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


def test_a_rollback_starts_no_old_pod_and_leaves_the_new_ones_serving(release, ingress_url):
    new_pods = release.pods(*SERVICES)

    with Callers(ingress_url, release.token("watcher", ["admin"]), SERVICES, 1) as callers:
        release.helm("rollback", "1", "--no-hooks")
        for service in SERVICES:
            polled(lambda s=service: "newer than this release" in release.logs(s, "migrate"), 600)

    assert new_pods < release.pods(*SERVICES)
    assert (callers.failures, callers.interrupted) == ([], set())
