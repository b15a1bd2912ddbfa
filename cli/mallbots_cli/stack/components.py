"""The processes of a stack: their names, how each is started, and when it is ready."""

import socket
from functools import cache

import httpx

from mallbots_cli import provision, topology
from mallbots_cli.failure import Failure
from mallbots_cli.stack import ingress, issuer, kafka, mail, postgres, services
from mallbots_cli.stack.home import Home, State
from mallbots_cli.stack.program import Program
from mallbots_cli.stack.tools import Tools

DATABASES = {f"postgres-{service}": service for service in topology.WITH_DATABASE}
# In the order of stopping: each tier needs the later ones to finish its work.
TIERS = [
    ["ingress", *topology.SERVICES, "connect", "connect-restarter"],
    ["cards", "mail", "issuer", "kafka", *DATABASES],
]
NAMES = [name for tier in TIERS for name in tier]
LISTENERS = [*(name for name in NAMES if name != "connect-restarter"), "kafka-controller", "smtp"]


def known(name: str) -> str:
    if name not in NAMES:
        raise Failure(f"{name!r} is not a component. Choose one of: {', '.join(NAMES)}")
    return name


def prepare(name: str, tools: Tools, home: Home, state: State) -> Program:
    """Write the component's configuration and, the first time, make its data."""
    if service := DATABASES.get(name):
        postgres.create(tools.programs, home.data(name), state.database_password, service)
        return postgres.program(tools.programs, home.data(name), state.ports[name])
    match name:
        case "kafka":
            return kafka.broker(tools, home, state)
        case "connect":
            return kafka.connect(tools, home, state)
        case "connect-restarter":
            return kafka.restarter(home, state)
        case "ingress":
            return ingress.program(tools.programs, home, state)
        case "issuer":
            return issuer.program(tools.issuer_python, home, state)
        case "mail":
            addresses = state.address("mail"), state.address("smtp")
            return mail.program(tools.programs, home.data(name), *addresses)
        case _:
            return services.program(name, home, state)


def is_ready(name: str, state: State) -> bool:
    if name not in LISTENERS:
        return True
    try:
        socket.create_connection(("127.0.0.1", state.ports[name]), timeout=2).close()
        if service := DATABASES.get(name):
            return postgres.is_ready(state.databases[service])
        match name:
            case "kafka":
                return provision.has_a_broker(
                    {"bootstrap.servers": state.address(name), "log_level": 0}
                )
            case "connect":
                return get(state, name, "/health").is_success
            case "ingress":  # It answers 404 to everything until it has read its routes.
                return get(state, name, "/docs").status_code != 404
            case "issuer":
                return get(state, name, "/.well-known/openid-configuration").is_success
            case _:
                return get(state, name, "/readyz").is_success
    except (OSError, httpx.TransportError):
        return False


def get(state: State, name: str, path: str) -> httpx.Response:
    return _client().get(state.url(name) + path)


@cache  # Making a client reads every trusted certificate.
def _client() -> httpx.Client:
    return httpx.Client(trust_env=False, limits=httpx.Limits(max_keepalive_connections=0))
