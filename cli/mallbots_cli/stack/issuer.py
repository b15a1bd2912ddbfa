"""The local stack's token issuer."""

from mallbots_cli.issuer import Issuer, SignIn
from mallbots_cli.stack.home import Home, State
from mallbots_cli.stack.program import Program
from mallbots_cli.stack.tools import install_issuer


def of(home: Home, state: State) -> Issuer:
    return Issuer(
        state.url("issuer"),
        home.data("issuer") / "private.pem",
        state.settings.get("MALLBOTS_OIDC_AUDIENCE", Issuer.audience),
        state.settings.get("MALLBOTS_OIDC_ROLES_CLAIM", Issuer.roles_claim),
    )


def program(home: Home, state: State) -> Program:
    issuer, folder = of(home, state), home.data("issuer")
    issuer.create_key()
    console = state.url("ingress")
    sign_in = SignIn([console, console.replace("127.0.0.1", "localhost")])
    python, port = install_issuer(), state.ports["issuer"]
    command = issuer.configure(python, folder, "127.0.0.1", port, sign_in)
    return Program(command, str(folder), {"LC_ALL": "C.UTF-8"})
