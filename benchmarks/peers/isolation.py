"""Running a module in a new network namespace, from which nothing but loopback can be reached."""

import fcntl
import os
import socket
import struct
import subprocess
import sys
from pathlib import Path

import psutil

from mallbots_cli.failure import Failure

_SIOCSIFFLAGS, _IFF_UP = 0x8914, 1


def require_namespaces() -> None:
    try:
        trial = subprocess.run([*_unshare(), "true"], capture_output=True, text=True)
        cause = trial.returncode and (trial.stderr.strip() or "unshare failed")
    except OSError as error:
        cause = str(error)
    if cause:
        raise Failure(
            "Restate calls out when it starts, so it runs only in a network namespace of its own, "
            f"and none can be made here ({cause}). Run as root, allow user namespaces, or leave "
            "restate out of --only."
        )


def output_of(module: str, *arguments: str) -> str:
    """The module must begin with `raise_loopback`, and end what it has started on SIGTERM."""
    with subprocess.Popen(
        [*_unshare(), sys.executable, "-m", module, *arguments],
        cwd=Path(__file__).parents[2],
        stdout=subprocess.PIPE,
        text=True,
        start_new_session=True,  # Or Ctrl-C would interrupt it a second time, as it tidies up.
    ) as process:
        try:
            output, _ = process.communicate()
        except BaseException:
            process.terminate()
            process.wait()
            raise
    if process.returncode != 0:
        raise Failure(f"{module} failed in its network namespace")
    return output


def raise_loopback() -> None:
    """A new namespace has it down. Refuses in a namespace that has any other way out."""
    if others := sorted(n for n, link in psutil.net_if_stats().items() if link.isup and n != "lo"):
        raise Failure(f"this network namespace has more than loopback: {', '.join(others)}")
    with socket.socket() as handle:
        fcntl.ioctl(handle, _SIOCSIFFLAGS, struct.pack("16sH22x", b"lo", _IFF_UP))


def _unshare() -> list[str]:
    # Any other user stays who they are, since Postgres refuses to run as root.
    as_user = [] if os.geteuid() == 0 else ["--map-current-user", "--keep-caps"]
    return ["unshare", "--net", *as_user]
