"""The last release's values-small.yaml, on CloudNativePG and one broker, upgraded under traffic.

It takes the steps of docs/upgrading.md. The tests run in order.
"""

import json
import secrets

import pytest

from mallbots_cli import topology
from tests.cluster.journeys import must_complete_an_order, must_keep_search_from_commanding
from tests.cluster.postgres import Postgres
from tests.cluster.production import Production
from tests.cluster.release import polled
from tests.cluster.traffic import traffic
from tests.support.chart import CHART
from tests.upgrade.releases import LAST_RELEASE, install

pytestmark = pytest.mark.timeout(2400)

ONE_BROKER = "--set=kafka.infrastructure=bundled"


@pytest.fixture(scope="module")
def release(ingress_url, namespace, tmp_path_factory):
    folder = tmp_path_factory.mktemp("upgrade")
    release = Production(namespace, ingress_url, folder)
    if release.is_reused:
        return release
    session = f"--from-literal=sessionSecret={secrets.token_hex()}"
    release.kubectl("create", "secret", "generic", "own-console", session)
    # That release's chart has no alerts by email, and leaves it to you to tell Traefik of TLS.
    values = {name: value for name, value in release.values.items() if name != "monitoring"}
    values["ingress"]["annotations"] = {"traefik.ingress.kubernetes.io/router.tls": "true"}
    (earlier := folder / "earlier.json").write_text(json.dumps(values))
    chart = install(LAST_RELEASE).source / "deploy/helm/mallbots"
    release.install(
        f"--values={chart / 'values-small.yaml'}",
        f"--values={earlier}",
        "--set=console.existingSecret=own-console",
        ONE_BROKER,
        chart=chart,
    )
    return release


def passwords(release):
    names = [f"postgres-{service}-app" for service in topology.WITH_DATABASE]
    names += [f"kafka-password-{service}" for service in topology.WITH_DATABASE]
    return {name: release.secret(name, "password") for name in names}


def test_it_upgrades_with_no_order_lost_and_keeps_its_passwords(ingress_url, release, mall):
    postgres = Postgres(release, "mall-postgres-shared")
    postgres.until_ready_to_fail_over()
    old_pods, before = release.pods(*topology.SERVICES), passwords(release)
    # Postgres restarts too, which ends a pod that is migrating. The ingress then answers for it.
    of_the_ingress = r"[^:]+: 50[24] "

    with traffic(ingress_url, release, mall, f"from {LAST_RELEASE}", of_the_ingress):
        release.helm_upgrade(
            "--reset-then-reuse-values",
            f"--values={CHART / 'values-small.yaml'}",
            "--set=decline={alerts}",
        )
        polled(lambda: not old_pods & release.pods(*topology.SERVICES), 600)
        postgres.until_ready_to_fail_over()

    assert passwords(release) == before


def test_it_is_then_as_safe_as_a_new_installation(release, mall):
    release.must_refuse_a_stranger("mall-postgres-shared-rw:5432", "mall-ordering:8000")
    must_keep_search_from_commanding(release)
    assert Postgres(release, "mall-postgres-shared").back_up() == "completed"


def test_an_order_completes_and_the_audit_passes(release, mall):
    must_complete_an_order(mall)
    release.must_deliver_and_pass_the_audit()
