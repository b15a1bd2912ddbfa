"""How requests get in, and who may connect to whom."""

import pytest

from mallbots_chassis.http.limits.json_body import MAX_CSV_BYTES
from mallbots_cli import topology
from mallbots_cli.stack.ingress import SLOW_PATHS
from tests.chart.rendering import each_mode, helm, of_kind, rendered
from tests.support.chart import EXTRAS, render


@each_mode
def test_the_ingress_and_the_http_route_follow_the_one_route_table(mode):
    expected = {
        ("Prefix", path, f"mall-{name}")
        for name, paths in topology.ROUTES.items()
        for path in paths
    }
    expected |= {("Exact", "/authorize", "mall-issuer")} if mode == "bundled" else set()
    ingress = of_kind(rendered(mode), "Ingress")["api"]["spec"]
    rules = of_kind(rendered(mode), "HTTPRoute")["api"]["spec"]["rules"]

    [rule] = ingress["rules"]
    assert ("Prefix", "/", "mall-console") in expected
    assert {
        (p["pathType"], p["path"], p["backend"]["service"]["name"]) for p in rule["http"]["paths"]
    } == expected
    assert ingress["tls"] == [{"hosts": [rule["host"]], "secretName": "mall-tls"}]
    assert {
        (m["path"]["type"].removeprefix("Path"), m["path"]["value"], r["backendRefs"][0]["name"])
        for r in rules
        for m in r["matches"]
    } == expected


def test_only_those_who_need_to_may_connect():
    def callers(name):
        [rule] = of_kind(rendered("bundled"), "NetworkPolicy")[name]["spec"]["ingress"]
        return set(rule["from"][0]["podSelector"]["matchExpressions"][0]["values"]), len(
            rule["from"]
        ) > 1

    assert callers("postgres-depot") == ({"depot", "connect", "provision", "audit"}, False)
    assert callers("stores") == (
        {"ordering", "depot", "baskets", "ledger", "console", "check"},
        True,
    )
    assert callers("cards") == ({"payments", "audit"}, False)
    assert callers("issuer") == ({*topology.WITH_DATABASE, "console"}, True)


@pytest.mark.parametrize("routed", [True, False])
def test_the_trials_issuer_admits_the_ingress_only_if_there_is_one(routed):
    peers = [{"namespaceSelector": {"matchLabels": {"role": "ingress"}}}]
    values = {"ingress": {"enabled": routed}, "networkPolicy": {"ingressFrom": peers}}
    [rule] = of_kind(render(helm(), values), "NetworkPolicy")["issuer"]["spec"]["ingress"]

    assert rule["from"][1:] == (peers if routed else [])


def test_timeouts_spare_the_same_imports_and_streams_as_on_the_local_stack():
    slow = {(f"mall-{name}", path) for name, paths in SLOW_PATHS.items() for path in paths}
    values = {
        "ingress": {"nginxTimeouts": True, "annotations": {"mine": "kept"}},
        "httpRoute": EXTRAS["httpRoute"] | {"timeouts": True},
    }
    resources = render(helm(), values)
    ingresses, rules = of_kind(resources, "Ingress"), of_kind(resources, "HTTPRoute")["api"]["spec"]

    for name, seconds in {"api": "9", "slow": "300"}.items():
        annotations = ingresses[name]["metadata"]["annotations"]
        assert annotations["nginx.ingress.kubernetes.io/proxy-read-timeout"] == seconds
        assert annotations["mine"] == "kept"
    assert slow == {
        (p["backend"]["service"]["name"], p["path"].removesuffix("$"))
        for p in ingresses["slow"]["spec"]["rules"][0]["http"]["paths"]
    }
    timeouts = {
        (r["backendRefs"][0]["name"], m["path"]["value"]): r.get("timeouts", {}).get("request")
        for r in rules["rules"]
        for m in r["matches"]
    }
    assert {route for route, limit in timeouts.items() if limit == "0s"} == slow
    assert timeouts["mall-ordering", "/api/v1/orders"] == "9s"
    assert len(rules["rules"]) <= 16, "the Gateway API allows no more"


def test_nginx_lets_the_largest_import_and_the_largest_cookies_through_unless_told_otherwise():
    def limits(**annotations):
        resources = render(helm(), {"ingress": {"annotations": annotations}})
        found = of_kind(resources, "Ingress")["api"]["metadata"]["annotations"]
        return {name.rpartition("/")[2]: value for name, value in found.items()}

    usual = limits()
    assert int(usual["proxy-body-size"].removesuffix("m")) * 2**20 > MAX_CSV_BYTES
    assert int(usual["proxy-buffer-size"].removesuffix("k")) >= 32
    assert limits(**{"nginx.ingress.kubernetes.io/proxy-body-size": "0"})["proxy-body-size"] == "0"
