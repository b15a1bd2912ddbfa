"""How the services and the card sandbox are started."""

import json
import os
import sys

from mallbots_cli import topology
from mallbots_cli.stack import issuer
from mallbots_cli.stack.home import Home, State
from mallbots_cli.stack.program import Program

# Not the whole environment: a stray PGOPTIONS or the like would change what a service does.
INHERITED = ("PATH", "HOME", "LANG", "LC_", "TMPDIR", "PYTHON", "SSL_CERT_", "LD_LIBRARY_PATH")
# A killed consumer's partitions stay idle until its session ends, by default for 45 s.
# The broker imposes these times; a consumer on the classic protocol has to ask for them.
KAFKA_OPTIONS = {"session.timeout.ms": 6000, "heartbeat.interval.ms": 2000}
# glibc would keep a heap for each of a service's threads, though only one runs at a time.
MALLOC = {"MALLOC_ARENA_MAX": "1"}


def program(service: str, home: Home, state: State, command: str = "serve") -> Program:
    folder = home.data(service)
    folder.mkdir(exist_ok=True)
    arguments, environment = [command, service], inherited() | MALLOC
    wiring = _wiring(service, home, state)
    if project := state.project:
        arguments.append(f"--package={project.services[service].package}")
        paths = filter(None, [str(project.root), environment.get("PYTHONPATH")])
        environment["PYTHONPATH"] = os.pathsep.join(paths)
    else:
        wiring |= _wiring_of_the_mall(service, home, state)
    environment |= {f"MALLBOTS_{name}": value for name, value in wiring.items()}
    return Program(
        command=[sys.executable, "-m", "mallbots_cli", *arguments],
        folder=str(folder),
        environment=environment | state.settings,
    )


def _wiring(service: str, home: Home, state: State) -> dict[str, str]:
    wiring = {"HOST": "127.0.0.1", "PORT": str(state.ports[service])}
    if service in state.with_database:
        wiring |= {
            "DATABASE_URL": state.databases[service],
            "KAFKA_BOOTSTRAP": state.address("kafka"),
            "TOPICS": json.dumps(list(state.project.topics if state.project else topology.TOPICS)),
            "CLAIM_CHECK_URL": home.data("claim-check").as_uri(),
        }
    return wiring


def _wiring_of_the_mall(service: str, home: Home, state: State) -> dict[str, str]:
    wiring: dict[str, str] = {}
    if service in topology.WITH_DATABASE:
        wiring |= {
            "OIDC_ISSUER": state.url("issuer"),
            "OIDC_AUDIENCE": issuer.of(home, state).audience,
            "STORES_URL": state.url("stores"),
        }
    match service:
        case "payments":
            wiring |= {"STRIPE_URL": state.url("cards"), "STRIPE_KEY": state.cards_key}
            wiring |= {"STRIPE_WEBHOOK_SECRET": state.webhook_secret}
        case "notifications":
            wiring |= {"SMTP_URL": f"smtp://{state.address('smtp')}"}
            wiring |= {"PUBLIC_URL": state.url("ingress")}
        case "cards":
            ledger = home.data("cards") / "ledger.sqlite"
            wiring |= {"CARDS_LEDGER": str(ledger), "STRIPE_KEY": state.cards_key}
            wiring |= {"CARDS_WEBHOOK_URL": f"{state.url('payments')}/api/v1/payments/webhook"}
            wiring |= {"STRIPE_WEBHOOK_SECRET": state.webhook_secret}
        case "console":
            urls = {name: state.url(name) for name in topology.WITH_DATABASE}
            wiring |= {"SERVICE_URLS": json.dumps(urls), "SESSION_SECRET": state.session_secret}
            wiring |= {"OIDC_ISSUER": state.url("issuer")}
    return wiring


def inherited() -> dict[str, str]:
    environment = {
        name: value
        for name, value in os.environ.items()
        if name.startswith(INHERITED) or name.lower().endswith("_proxy")
    }
    # A proxy may be the way to a trace collector, but never to another component.
    direct = environment.get("no_proxy") or environment.get("NO_PROXY")
    if direct != "*":
        direct = ",".join(filter(None, ["127.0.0.1", "localhost", direct]))
    return environment | {"no_proxy": direct, "NO_PROXY": direct, "PYTHONUNBUFFERED": "1"}
