"""These tests need a cluster, so `make test` leaves them out. Each run has its own namespace."""

import os

import pytest

from tests.cluster.release import Release
from tests.support.chart import run
from tests.support.mall import unique


@pytest.fixture(scope="session")
def namespace():
    if not os.environ.get("KUBECONFIG"):
        pytest.exit("set KUBECONFIG to the cluster to test on", 2)
    name = unique("mallbots-test")
    run("kubectl", "create", "namespace", name)
    run("kubectl", "label", "namespace", name, "pod-security.kubernetes.io/enforce=restricted")
    yield name
    if not os.environ.get("KEEP"):
        run("kubectl", "delete", "namespace", name, "--wait=false")


@pytest.fixture(scope="session")
def release(namespace):
    if not os.environ.get("INGRESS_URL"):
        pytest.exit("set INGRESS_URL to the address of the cluster's ingress", 2)
    release = Release(namespace, os.environ.get("HELM_VALUES"))
    release.helm_upgrade(
        "--install", "--set=services.ordering.replicas=2,services.cosec.replicas=2"
    )
    return release
