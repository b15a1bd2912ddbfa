"""The local OIDC issuer, nanoidp, and tokens signed with its key."""

import secrets
import time
from collections.abc import Iterable
from functools import cache
from pathlib import Path

import jwt
import yaml
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import rsa

from mallbots_cli.failure import Failure
from mallbots_cli.stack.home import Home, State, write_private
from mallbots_cli.stack.program import Program

KEY_ID = "local"
TOKEN_TTL = 30 * 24 * 3600


def audience(state: State) -> str:
    return state.settings.get("MALLBOTS_OIDC_AUDIENCE", "mallbots")


def program(python: Path, home: Home, state: State) -> Program:
    folder = home.data("issuer")
    _create_key(home)
    settings = {
        "server": {"host": "127.0.0.1", "port": state.ports["issuer"]},
        "oauth": {"issuer": state.url("issuer"), "audience": audience(state), "clients": []},
        "jwt": {
            "external_keys": {
                "private_key": "private.pem",
                "public_key": "public.pem",
                "kid": KEY_ID,
            }
        },
        # Secrets that nobody is told close the routes that add users and mint tokens.
        "session": {
            "secret_key": secrets.token_hex(32),
            "management_secret": secrets.token_hex(32),
            "require_ui_login": True,
        },
        "logging": {"level": "WARNING", "verbose_logging": False},
    }
    write_private(folder / "settings.yaml", yaml.safe_dump(settings))
    # Without this file, nanoidp makes up an admin whose password is "admin".
    write_private(folder / "users.yaml", yaml.safe_dump({"users": {}}))
    return Program(
        command=[str(python), "-I", "-u", "-m", "nanoidp", "--config", ".", "--strict-config"],
        folder=str(folder),
        environment={"LC_ALL": "C.UTF-8"},
    )


def _create_key(home: Home) -> None:
    """Make the key once, so that tokens outlive a restart."""
    folder = home.data("issuer")
    if (folder / "private.pem").exists():
        return
    key = rsa.generate_private_key(public_exponent=65537, key_size=2048)
    pem = serialization.Encoding.PEM
    public = key.public_key().public_bytes(pem, serialization.PublicFormat.SubjectPublicKeyInfo)
    private = key.private_bytes(
        pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    write_private(folder / "public.pem", public.decode())
    write_private(folder / "private.pem", private.decode())


def sign(home: Home, state: State, subject: str, roles: Iterable[str], ttl: int) -> str:
    now = int(time.time())
    claims = {
        "iss": state.url("issuer"),
        "aud": audience(state),
        "sub": subject,
        state.settings.get("MALLBOTS_OIDC_ROLES_CLAIM", "roles"): list(roles),
        "iat": now,
        "exp": now + ttl,
    }
    try:
        key = _parse((home.data("issuer") / "private.pem").read_bytes())
    except FileNotFoundError:
        raise Failure("the issuer has no key yet: run `mallbots up`") from None
    return jwt.encode(claims, key, algorithm="RS256", headers={"kid": KEY_ID})


@cache  # Parsing checks the key, which takes fifty times as long as signing.
def _parse(pem: bytes) -> rsa.RSAPrivateKey:
    key = serialization.load_pem_private_key(pem, password=None)
    assert isinstance(key, rsa.RSAPrivateKey)
    return key
