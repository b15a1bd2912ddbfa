"""Traefik, with the routes of the topology."""

from pathlib import Path
from typing import Any

import yaml

from mallbots_cli import topology
from mallbots_cli.private import write_private
from mallbots_cli.stack.home import Home, State
from mallbots_cli.stack.program import Program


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


def _routes(state: State) -> dict[str, Any]:
    # Traefik's own errors are plain text, so the console words them as problem+json.
    routers, middlewares, services = {}, {}, {}
    for name, prefixes in topology.ROUTES.items():
        routers[name] = {
            "rule": " || ".join(f"PathPrefix(`{prefix}`)" for prefix in prefixes),
            "service": name,
            "middlewares": [f"{name}-down"],
        }
        middlewares[f"{name}-down"] = {
            "errors": {
                "status": ["502", "504"],
                "statusRewrites": {"502": 503, "504": 503},
                "service": "console",
                "query": f"/errors/unavailable/{name}",
            }
        }
        services[name] = {"loadBalancer": {"servers": [{"url": state.url(name)}]}}
    return {"routers": routers, "middlewares": middlewares, "services": services}
