"""The development token issuer: nanoidp publishes a key, and `mallbots token` signs with it.

Run as a module, with nanoidp's Python and a folder to work in, it is the chart's issuer pod.
"""

import os
import secrets
import sys
import time
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

import jwt
import yaml
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import rsa

from mallbots_cli.failure import Failure
from mallbots_cli.private_files import write_private

KEY_ID = "local"
TOKEN_TTL = 30 * 24 * 3600
# Who can sign in to the console. Each but the customers has the role of its name, less any 2.
ACCOUNTS = {
    "customer": "Shops",
    "customer2": "Shops too",
    "merchant": "Owns the demo's bakery, grocer and stationer",
    "merchant2": "Owns its clothes and electronics stores",
    "staff": "Picks, and works the counter",
    "staff2": "Does the same, on another shift",
    "admin": "Does everything, and sees operations",
}
_PEM = serialization.Encoding.PEM


@dataclass(frozen=True)
class SignIn:
    """With no `origins`, the console may be anywhere. With no `password`, a click signs in."""

    origins: list[str]
    password: str | None = field(default=None, repr=False)

    @property
    def client(self) -> dict[str, object]:
        return {
            "client_id": "mallbots-console",
            "token_endpoint_auth_method": "none",
            "redirect_uris": [f"{origin}/sign-in/callback" for origin in self.origins],
        }

    @property
    def users(self) -> dict[str, object]:
        secret = {"password": self.password} if self.password else {}
        return {
            name: {"description": does, "roles": [*{name.rstrip("2")} - {"customer"}], **secret}
            for name, does in ACCOUNTS.items()
        }


@dataclass(frozen=True)
class Issuer:
    url: str
    key_file: Path
    audience: str = "mallbots"
    roles_claim: str = "roles"

    @classmethod
    def of_this_pod(cls) -> "Issuer | None":
        if "MALLBOTS_ISSUER_KEY_FILE" not in os.environ:
            return None
        return cls(
            os.environ["MALLBOTS_OIDC_ISSUER"],
            Path(os.environ["MALLBOTS_ISSUER_KEY_FILE"]),
            os.environ["MALLBOTS_OIDC_AUDIENCE"],
            os.environ["MALLBOTS_OIDC_ROLES_CLAIM"],
        )

    def sign(self, subject: str, roles: Iterable[str] = (), ttl: int = TOKEN_TTL) -> str:
        now = int(time.time())
        claims = {
            "iss": self.url,
            "aud": self.audience,
            "sub": subject,
            self.roles_claim: list(roles),
            "iat": now,
            "exp": now + ttl,
        }
        return jwt.encode(claims, self._key(), algorithm="RS256", headers={"kid": KEY_ID})

    def create_key(self) -> None:
        """Only once, so that tokens outlive a restart."""
        if not self.key_file.exists():
            key = rsa.generate_private_key(public_exponent=65537, key_size=2048)
            plain = serialization.NoEncryption()
            pem = key.private_bytes(_PEM, serialization.PrivateFormat.PKCS8, plain)
            write_private(self.key_file, pem.decode())

    def configure(
        self, python: Path, folder: Path, host: str, port: int, sign_in: SignIn
    ) -> list[str]:
        """Write nanoidp's files into `folder`, and return the command to run there."""
        public_format = serialization.PublicFormat.SubjectPublicKeyInfo
        public = self._key().public_key().public_bytes(_PEM, public_format)
        keys = {"private_key": str(self.key_file), "public_key": "public.pem", "kid": KEY_ID}
        settings = {
            "server": {"host": host, "port": port},
            "oauth": {"issuer": self.url, "audience": self.audience, "clients": [sign_in.client]},
            "login": {"mode": "password" if sign_in.password else "persona"},
            "jwt": {"external_keys": keys},
            # Secrets that nobody is told close the routes that add users and mint tokens.
            "session": {
                "secret_key": secrets.token_hex(32),
                "management_secret": secrets.token_hex(32),
                "require_ui_login": True,
            },
            "logging": {"level": "WARNING", "verbose_logging": False},
        }
        write_private(folder / "public.pem", public.decode())
        write_private(folder / "settings.yaml", yaml.safe_dump(settings))
        write_private(
            folder / "users.yaml", yaml.safe_dump({"users": sign_in.users}, sort_keys=False)
        )
        return [str(python), "-I", "-u", "-m", "nanoidp", "--config", ".", "--strict-config"]

    def _key(self) -> rsa.RSAPrivateKey:
        try:
            return _parse(self.key_file.read_bytes())
        except FileNotFoundError:
            raise Failure("the issuer has no key yet: run `mallbots up`") from None


@cache  # Parsing checks the key, which takes fifty times as long as signing.
def _parse(pem: bytes) -> rsa.RSAPrivateKey:
    key = serialization.load_pem_private_key(pem, password=None)
    assert isinstance(key, rsa.RSAPrivateKey)
    return key


if __name__ == "__main__":
    issuer = Issuer.of_this_pod() or sys.exit("set MALLBOTS_ISSUER_KEY_FILE")
    python, folder = map(Path, sys.argv[1:])
    origins = os.environ.get("MALLBOTS_PUBLIC_URL", "").split()
    sign_in = SignIn(origins, os.environ["MALLBOTS_ISSUER_PASSWORD"])
    command = issuer.configure(python, folder, os.environ["MALLBOTS_HOST"], 8000, sign_in)
    os.chdir(folder)
    os.execv(python, command)
