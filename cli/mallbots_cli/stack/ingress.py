"""Traefik, with the routes of the topology."""

from pathlib import Path
from typing import Any

import yaml

from mallbots_cli import topology
from mallbots_cli.private_files import write_private
from mallbots_cli.stack.home import Home, State
from mallbots_cli.stack.program import Program

# How long a service may take to begin its answer. A payment may wait 8 s for the card processor.
_TIMEOUTS = {"usual": "9s", "patient": "300s", "hasty": "500ms"}
# Imports and streams, which have limits of their own. The chart's ingress.yaml has the same list.
SLOW_PATHS = {
    "stores": ["/api/v1/stores/[^/]+/products/import"],
    "ordering": ["/api/v1/orders/[^/]+/events"],
    "console": ["/merchant/stores/[^/]+/import", "/orders/[^/]+/live", "/merchant/orders[.]csv"],
    "search": ["/api/v1/search/orders[.]csv"],
}


def program(programs: Path, home: Home, state: State) -> Program:
    folder = home.data("ingress")
    static = {
        "global": {"checkNewVersion": False, "sendAnonymousUsage": False},
        "log": {"level": "WARN", "noColor": True},
        "entryPoints": {
            "web": {
                "address": state.address("ingress"),
                "transport": {"lifeCycle": {"graceTimeOut": "3s"}},
            }
        },
        "providers": {"file": {"filename": "routes.yaml", "watch": False}},
    }
    write_private(folder / "traefik.yaml", yaml.safe_dump(static))
    write_private(folder / "routes.yaml", yaml.safe_dump({"http": _routes(state)}))
    return Program([str(programs / "traefik"), "--configFile=traefik.yaml"], str(folder))


def has_todays_routes(home: Home, state: State) -> bool:
    written = yaml.safe_load((home.data("ingress") / "routes.yaml").read_bytes())
    return bool(written == {"http": _routes(state)})


def _routes(state: State) -> dict[str, Any]:
    # Traefik's own errors are plain text, so the console words them as problem+json.
    routers: dict[str, Any] = {}
    middlewares, services = {}, {}
    for name, prefixes in topology.ROUTES.items():
        routers[name] = {
            "rule": " || ".join(f"PathPrefix(`{prefix}`)" for prefix in prefixes),
            "service": name,
            "middlewares": [f"{name}-down"],
        }
        if name in SLOW_PATHS:
            routers[f"{name}-patient"] = routers[name] | {
                "rule": " || ".join(f"PathRegexp(`^{path}$`)" for path in SLOW_PATHS[name]),
                "service": f"{name}-patient",
                "priority": 10_000,
            }
            services[f"{name}-patient"] = _service(state, name, "patient")
        middlewares[f"{name}-down"] = {
            "errors": {
                "status": ["502", "504"],
                "statusRewrites": {"502": 503, "504": 503},
                # A frozen console must not be waited for twice.
                "service": "console-hasty" if name == "console" else "console",
                "query": f"/errors/unavailable/{name}",
            }
        }
        services[name] = _service(state, name, "usual")
    services["console-hasty"] = _service(state, "console", "hasty")
    transports = {
        name: {
            "forwardingTimeouts": {"dialTimeout": "5s", "responseHeaderTimeout": timeout},
            # As Traefik's own transport has. Without it, most requests would dial afresh.
            "maxIdleConnsPerHost": 200,
        }
        for name, timeout in _TIMEOUTS.items()
    }
    return {
        "routers": routers,
        "middlewares": middlewares,
        "services": services,
        "serversTransports": transports,
    }


def _service(state: State, name: str, transport: str) -> dict[str, Any]:
    return {"loadBalancer": {"servers": [{"url": state.url(name)}], "serversTransport": transport}}
