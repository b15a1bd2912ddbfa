"""How requests get in, and who may connect to whom."""

import pytest

from mallbots_chassis.http.limits.json_body import MAX_CSV_BYTES
from mallbots_cli import topology
from mallbots_cli.stack.ingress import SLOW_PATHS
from tests.chart.rendering import changed, each_mode, helm, of_kind, rendered, settings_of
from tests.support.chart import EXTRAS, render


def route_rules(resources):
    routes = [each["spec"]["rules"] for each in of_kind(resources, "HTTPRoute").values()]
    assert max(map(len, routes)) <= 2, (
        "the Gateway API allows a route 16, however many services there are"
    )
    return [rule for rules in routes for rule in rules]


@each_mode
def test_the_ingress_and_the_http_route_follow_the_one_route_table(mode):
    expected = {
        ("Prefix", path, f"mall-{name}")
        for name, paths in topology.ROUTES.items()
        for path in paths
    }
    expected |= {("Exact", "/authorize", "mall-issuer")} if mode == "bundled" else set()
    ingress = of_kind(rendered(mode), "Ingress")["api"]["spec"]
    rules = route_rules(rendered(mode))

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
        {"ordering", "depot", "baskets", "ledger", "payments", "console", "check", "watcher"}
        | {"alerts"},
        True,
    )
    assert callers("cards") == ({"payments", "audit"}, False)
    assert callers("issuer") == ({*topology.WITH_DATABASE, "console"}, True)


def test_only_its_own_service_and_the_releases_tools_reach_a_database_in_production():
    policy = of_kind(rendered("operators"), "NetworkPolicy")["postgres-depot"]["spec"]
    [ours, connect] = next(
        rule["from"] for rule in policy["ingress"] if rule.get("ports") == [{"port": 5432}]
    )

    assert policy["podSelector"] == {"matchLabels": {"cnpg.io/cluster": "mall-postgres-depot"}}
    assert set(ours["podSelector"]["matchExpressions"][0]["values"]) & set(topology.SERVICES) == {
        "depot"
    }
    assert connect["podSelector"]["matchLabels"]["strimzi.io/cluster"] == "mall-debezium"


@pytest.mark.parametrize(("host", "rendered_host"), [("", "mall.localhost"), ("*", None)])
def test_a_trial_answers_for_every_host_only_if_told_to(host, rendered_host):
    [rule] = of_kind(changed("bundled", {"ingress": {"host": host}}), "Ingress")["api"]["spec"][
        "rules"
    ]

    assert rule.get("host") == rendered_host


def test_a_gateway_alone_is_enough_and_leaves_no_ingress_open():
    no_ingress = {"ingress": {"host": "", "tlsSecret": ""}}
    resources = changed("small", no_ingress, {"httpRoute": EXTRAS["httpRoute"]})

    assert not of_kind(resources, "Ingress")
    assert settings_of(resources, "console")["PUBLIC_URL"] == "https://mall.example.com"


@pytest.mark.parametrize("routed", [True, False])
def test_the_trials_issuer_admits_the_ingress_only_if_there_is_one(routed):
    peers = [{"namespaceSelector": {"matchLabels": {"role": "ingress"}}}]
    values = {"ingress": {"enabled": routed}, "networkPolicy": {"ingressFrom": peers}}
    [rule] = of_kind(render(helm(), values), "NetworkPolicy")["issuer"]["spec"]["ingress"]

    assert rule["from"][1:] == (peers if routed else [])


def test_timeouts_spare_the_same_imports_and_streams_as_on_the_local_stack():
    slow = {(f"mall-{name}", path) for name, paths in SLOW_PATHS.items() for path in paths}
    values = {
        "ingress": {"enabled": True, "nginxTimeouts": True, "annotations": {"mine": "kept"}},
        "httpRoute": EXTRAS["httpRoute"] | {"timeouts": True},
    }
    resources = render(helm(), values)
    ingresses, rules = of_kind(resources, "Ingress"), route_rules(resources)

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
        for r in rules
        for m in r["matches"]
    }
    assert {route for route, limit in timeouts.items() if limit == "0s"} == slow
    assert timeouts["mall-ordering", "/api/v1/orders"] == "9s"


def test_nginx_lets_the_largest_import_and_the_largest_cookies_through_unless_told_otherwise():
    def limits(**annotations):
        resources = render(helm(), {"ingress": {"annotations": annotations}})
        found = of_kind(resources, "Ingress")["api"]["metadata"]["annotations"]
        return {name.rpartition("/")[2]: value for name, value in found.items()}

    usual = limits()
    assert int(usual["proxy-body-size"].removesuffix("m")) * 2**20 > MAX_CSV_BYTES
    assert int(usual["proxy-buffer-size"].removesuffix("k")) >= 32
    assert limits(**{"nginx.ingress.kubernetes.io/proxy-body-size": "0"})["proxy-body-size"] == "0"
