"""values-single.yaml as docs/install.md has it, from `helm template`. The tests run in order."""

import json
import time
from base64 import b64encode

import pytest

from mallbots_cli import topology
from tests.cluster.journeys import must_complete_an_order, must_keep_search_from_commanding
from tests.cluster.postgres import Postgres
from tests.cluster.production import Production
from tests.cluster.release import polled, tell
from tests.support.chart import CHART

pytestmark = pytest.mark.timeout(2400)

SINGLE = f"--values={CHART / 'values-single.yaml'}"
FOUR_GIBIBYTES = 4 * 2**30


@pytest.fixture(scope="module")
def release(ingress_url, namespace, tmp_path_factory):
    release = Production(namespace, ingress_url, tmp_path_factory.mktemp("single"))
    if not release.is_reused:
        release.apply(SINGLE, release.mine)
    return release


def secrets(release):
    ours = release.get("secrets", "--selector=app.kubernetes.io/name=mallbots")["items"]
    return {each["metadata"]["name"]: each["data"] for each in ours}


def test_applying_it_again_changes_no_password_and_restarts_nothing(release, mall):
    parts = *topology.SERVICES, "kafka", "connect", "watcher", "alerts"
    before = secrets(release), release.pods(*parts)

    release.apply(SINGLE, release.mine)

    assert len(before[0]) > 2 * len(topology.WITH_DATABASE)
    assert (secrets(release), release.pods(*parts)) == before


def test_an_order_completes(mall):
    must_complete_an_order(mall)


def test_only_those_who_need_to_reach_postgres_kafka_and_the_services(release, mall):
    release.must_refuse_a_stranger(
        "mall-postgres-shared-rw:5432", "mall-kafka:9092", "mall-connect:8083", "mall-ordering:8000"
    )
    must_keep_search_from_commanding(release)


def test_it_uses_under_four_gibibytes(release, namespace, mall):
    used = {}
    for node in {pod["spec"]["nodeName"] for pod in release.get("pods")["items"]}:
        path = f"/api/v1/nodes/{node}/proxy/stats/summary"
        for pod in json.loads(release.kubectl("get", f"--raw={path}"))["pods"]:
            if pod["podRef"]["namespace"] == namespace and pod["podRef"]["name"].startswith(
                "mall-"
            ):
                used[pod["podRef"]["name"]] = pod.get("memory", {}).get("workingSetBytes", 0)

    tell(f"{sum(used.values()) >> 20} MiB: { {name: size >> 20 for name, size in used.items()} }")
    assert FOUR_GIBIBYTES / 4 < sum(used.values()) < FOUR_GIBIBYTES


def test_passwords_are_rotated_and_one_that_you_chose_is_kept(release, mall):
    """The steps of docs/deploy.md."""
    before, mine = secrets(release), "mine/with@signs"
    release.kubectl("delete", "secret", "mall-kafka-password-depot", "mall-postgres-depot-app")
    release.kubectl(
        "patch",
        "secret/mall-postgres-cosec-app",
        f"--patch={json.dumps({'stringData': {'password': mine}, 'data': {'uri': None}})}",
    )

    release.apply(SINGLE, release.mine)
    release.kubectl(
        "rollout", "restart", "statefulset/mall-kafka", "deploy/mall-depot", "deploy/mall-cosec"
    )
    release.kubectl("rollout", "status", "statefulsets,deployments", "--timeout=10m")

    changed = {name for name, data in secrets(release).items() if data != before[name]}
    assert changed == {
        "mall-kafka-password-depot",
        "mall-postgres-depot-app",
        "mall-postgres-cosec-app",
    }
    assert release.secret("postgres-cosec-app", "password") == mine
    must_complete_an_order(mall)


def test_a_failed_audit_and_a_failed_backup_each_send_an_email(release, mall):
    postgres = Postgres(release, "mall-postgres-shared")
    postgres.until_backed_up()
    release.must_pass_the_audit()
    assert not [each for each in release.alerts_mailed() if "Audit" in each or "Backup" in each]
    key = release.get("secret/own-s3")["data"]["secretAccessKey"]

    def give_the_bucket(key):
        release.kubectl(
            "patch", "secret/own-s3", f"--patch={json.dumps({'data': {'secretAccessKey': key}})}"
        )

    def count_wrongly(by):
        postgres.sql(f"UPDATE stock SET in_bags = in_bags + {by}", database="depot")

    give_the_bucket(b64encode(b"wrong").decode())
    count_wrongly(1)
    try:
        assert not release.audit()[0]
        assert postgres.back_up() == "failed"
        for alert in "MallBotsAuditFailed", "MallBotsBackupFailed":
            polled(lambda alert=alert: alert in str(release.alerts_mailed()), 600)
    finally:
        give_the_bucket(key)
        count_wrongly(-1)
    tell(f"mailed: {release.alerts_mailed()}")
    polled(lambda: postgres.back_up() == "completed")


def test_a_backup_is_restored_and_takes_back_a_later_sale(release, mall):
    postgres = Postgres(release, "mall-postgres-shared")
    customer, product = mall.customer(), mall.product(price=100, on_hand=5)
    [moment] = postgres.sql("SELECT to_json(now()) #>> '{}'")
    forgotten = customer.order({product: 4}, customer.hold(400))
    mall.picker().pick(forgotten)
    mall.counter.hand_over(forgotten)
    mall.until(f"/search/orders/{forgotten}", "completed")

    start = time.monotonic()
    postgres.hibernate()
    restores = json.dumps([{"targetTime": moment}])
    release.apply(SINGLE, release.mine, f"--set-json=operators.postgres.restores={restores}")
    polled(lambda: customer.send("GET", f"/orders/{forgotten}").status_code == 404)
    with release.forwarding("service/mall-connect", 8083) as connect:
        tell(release.mallbots("recover", f"--connect={connect}"))
    release.mallbots("resume")
    tell(f"at work again {time.monotonic() - start:.0f} s after the old Postgres was stopped")

    mall.until_order(forgotten, "completed")
    assert mall.stock(product) == {"on_hand": 1, "reserved": 0}
    must_complete_an_order(mall)
    release.must_pass_the_audit()
    Postgres(release, "mall-postgres-shared-r1").until_backed_up()
