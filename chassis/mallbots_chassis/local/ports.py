"""Finding a free port on loopback."""

import random
import socket

# Below the local stack's blocks, and below the range that outgoing connections draw from.
_SINGLES = range(11_000, 19_000)


def is_free(port: int) -> bool:
    try:
        socket.create_server(("127.0.0.1", port)).close()
    except OSError:
        return False
    return True


def any_free() -> int:
    """One that no outgoing connection can take before it is listened on."""
    return next(port for port in random.SystemRandom().sample(_SINGLES, 1000) if is_free(port))
