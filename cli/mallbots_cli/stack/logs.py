"""Reading the components' logs."""

import os
import time
from collections import deque
from collections.abc import Iterator, Mapping
from pathlib import Path


def last_lines(path: Path, count: int) -> list[str]:
    if not path.exists():
        return []
    with path.open(encoding="utf-8", errors="replace") as log:
        return [line.rstrip("\n") for line in deque(log, maxlen=count)]


def ending(path: Path) -> str:
    """The end of a log, worded for an error message."""
    return "\n".join([f"The end of {path}:", *(f"  {line}" for line in last_lines(path, 20))])


def follow(paths: Mapping[str, Path]) -> Iterator[tuple[str, str]]:
    """Yield (name, line) for each line that is written from now on."""
    positions = {name: path.stat().st_size if path.exists() else 0 for name, path in paths.items()}

    def lines() -> Iterator[tuple[str, str]]:
        while True:
            for name, path in paths.items():
                written, positions[name] = _whole_lines(path, positions[name])
                for line in written.splitlines():
                    yield name, line.decode(errors="replace")
            time.sleep(0.2)

    return lines()


def _whole_lines(path: Path, position: int) -> tuple[bytes, int]:
    try:
        with path.open("rb") as log:
            if log.seek(0, os.SEEK_END) < position:  # It was rotated.
                position = 0
            log.seek(position)
            written = log.read()
    except FileNotFoundError:
        return b"", 0
    end = written.rfind(b"\n") + 1
    return written[:end], position + end
