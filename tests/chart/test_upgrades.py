"""What a pod is given so that it can migrate during a rollout."""

import json

import pytest

from mallbots_cli import topology
from tests.chart.rendering import containers, helm, of_kind, pods, rendered, settings_of
from tests.support.chart import render


def with_a_token(resources):
    """Each container that can call Kubernetes, as (pod, container)."""
    assert not any(pod["automountServiceAccountToken"] for _, pod in pods(resources))
    return {
        (name, container["name"])
        for name, pod in pods(resources)
        for container in containers(pod)
        if any(
            "serviceaccount" in mount["mountPath"] for mount in container.get("volumeMounts", [])
        )
    }


@pytest.mark.parametrize("service", topology.WITH_DATABASE)
def test_both_containers_are_told_which_pods_are_old(service):
    deployment = of_kind(rendered("bundled"), "Deployment")[service]["spec"]
    own = [f"{label}={value}" for label, value in deployment["selector"]["matchLabels"].items()]

    for container in containers(deployment["template"]["spec"]):
        values = {variable["name"]: variable.get("value") for variable in container["env"]}
        assert values["MALLBOTS_OLD_PODS"].split(",") == [
            *own,
            "pod-template-hash!=$(POD_TEMPLATE_HASH)",
        ]
        # Kubernetes expands only a variable that comes earlier.
        assert list(values).index("POD_TEMPLATE_HASH") < list(values).index("MALLBOTS_OLD_PODS")


def test_only_a_service_with_a_database_has_a_token_and_it_may_only_list_pods():
    resources = rendered("bundled")

    assert with_a_token(resources) == {(name, name) for name in topology.WITH_DATABASE}
    assert [role["rules"] for role in of_kind(resources, "Role").values()] == [
        [{"apiGroups": [""], "resources": ["pods"], "verbs": ["list"]}]
    ]


def test_that_right_can_be_refused():
    resources = render(helm(), {"rbac": {"listPods": False}})

    assert with_a_token(resources) == set()
    assert not {"ServiceAccount", "Role", "RoleBinding"} & {each["kind"] for each in resources}


def test_the_console_can_answer_for_a_service_that_has_no_ready_pod():
    routes = json.loads(settings_of(rendered("bundled"), "console")["SERVICE_ROUTES"])

    assert routes == {name: topology.ROUTES[name] for name in topology.WITH_DATABASE}
