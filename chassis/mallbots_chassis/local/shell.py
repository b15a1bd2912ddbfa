"""Running a program to its end."""

import subprocess
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from mallbots_chassis.failure import Failure


def run(purpose: str, command: Sequence[str | Path], **options: Any) -> None:
    """Run quietly, but show the end of the output on failure. Takes subprocess's options."""
    result = subprocess.run(
        command,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
        **options,
    )
    if result.returncode != 0:
        ending = "\n".join(result.stdout.splitlines()[-20:])
        raise Failure(f"{purpose} failed with exit status {result.returncode}:\n{ending}")
