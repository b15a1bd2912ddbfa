"""A large payload goes to an object store, and its message carries only the object's key."""

from datetime import timedelta
from typing import Any

import obstore
from obstore.exceptions import BaseError
from obstore.store import from_url

from mallbots_chassis.calls.breaker import Breaker
from mallbots_chassis.refusal import Unavailable
from mallbots_chassis.wiring import Provided

INLINE_BYTES = 256 * 1024
# Under Kafka's 1 MiB with room for headers. A larger record would stop the connector for good.
KAFKA_BYTES = 1_000_000

_REMOTE: dict[str, Any] = {
    "client_options": {
        "timeout": timedelta(seconds=10),
        "connect_timeout": timedelta(seconds=2),
        # Used only if AWS_ENDPOINT itself says http://.
        "allow_http": True,
    },
    # The caller tries again, later, and holds a lock meanwhile.
    "retry_config": {"max_retries": 1},
}


class ClaimCheck(Provided):
    """`url` is file:///folder or s3://bucket/prefix; S3 takes the usual AWS_* variables."""

    def __init__(self, url: str | None) -> None:
        options = {"mkdir": True} if url and url.startswith("file:") else _REMOTE
        self._store = from_url(url, **options) if url else None
        self._breaker = Breaker("The object store", [lambda e: isinstance(e, FileNotFoundError)])

    def can_carry(self, size: int) -> bool:
        return self._store is not None or size <= KAFKA_BYTES

    def put(self, key: str, payload: bytes) -> bool:
        """False if the payload is to stay in its message."""
        if not self.can_carry(len(payload)):
            raise ValueError(f"{len(payload):,} bytes are too large for Kafka, with no claim check")
        if self._store is None or len(payload) <= INLINE_BYTES:
            return False
        self.replace(key, payload)
        return True

    def replace(self, key: str, payload: bytes) -> None:
        """Write the object, however small it is, in place of any that has this key."""
        if self._store is None:
            raise LookupError(f"{key} cannot be written: MALLBOTS_CLAIM_CHECK_URL is not set")
        try:
            with self._breaker.calling():
                obstore.put(self._store, key, payload, use_multipart=False)
        except (BaseError, OSError) as error:
            raise Unavailable("The object store takes no writes.") from error

    def get(self, key: str) -> bytes:
        if self._store is None:
            raise LookupError(f"the payload is at {key}, but MALLBOTS_CLAIM_CHECK_URL is not set")
        try:
            with self._breaker.calling():
                return bytes(obstore.get(self._store, key).bytes())
        except FileNotFoundError:
            raise LookupError(f"the object store has no {key}") from None
        except (BaseError, OSError) as error:
            raise Unavailable("The object store does not answer.") from error
