"""Small real servers on loopback, for a service under test to talk to."""

import socket
import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

import jwt
import uvicorn
from cryptography.hazmat.primitives.asymmetric import rsa
from fastapi import FastAPI
from starlette.types import ASGIApp


@contextmanager
def serving(app: ASGIApp) -> Iterator[str]:
    """Yields the app's URL. Its lifespan does not run, so a service here consumes nothing."""
    config = uvicorn.Config(app, lifespan="off", log_level="critical", timeout_graceful_shutdown=1)
    server = uvicorn.Server(config)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        while thread.is_alive() and not server.started:
            time.sleep(0.01)
        try:
            yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        finally:
            server.should_exit = True
            thread.join()


class Issuer:
    """Publishes a key as an OIDC issuer does, and signs whatever a test asks for."""

    def __init__(self) -> None:
        self.url = ""
        self.key_id = 0
        self.rotate()
        self.app = FastAPI()
        self.app.get("/.well-known/openid-configuration")(lambda: {"jwks_uri": f"{self.url}/jwks"})
        self.app.get("/jwks")(self._jwks)

    def rotate(self) -> None:
        self.key_id += 1
        self.key = rsa.generate_private_key(public_exponent=65537, key_size=2048)

    def token(self, subject: str, roles: Iterable[str] = (), **claims: object) -> str:
        usual = {"iss": self.url, "aud": "mallbots", "exp": time.time() + 3600}
        claims = usual | {"sub": subject, "roles": list(roles)} | claims
        claims = {name: value for name, value in claims.items() if value is not None}
        return jwt.encode(claims, self.key, "RS256", {"kid": str(self.key_id)})

    def _jwks(self) -> dict[str, Any]:
        public = jwt.algorithms.RSAAlgorithm.to_jwk(self.key.public_key(), as_dict=True)
        return {"keys": [public | {"kid": str(self.key_id), "alg": "RS256"}]}
