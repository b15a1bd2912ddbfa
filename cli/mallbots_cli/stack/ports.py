"""Choosing ports that stay ours.

A stack takes a block of ports, and its supervisor listens on the first for as long as it runs.
That keeps other stacks out of the whole block, even while a component is stopped or restarting.
Blocks lie below the range that outgoing connections draw from, so those cannot take a port either.
"""

import random
from collections.abc import Iterator, Mapping, Sequence

from mallbots_chassis.local.ports import is_free
from mallbots_cli.failure import Failure

BLOCK_SIZE = 50
BLOCKS = range(20000, 32000, BLOCK_SIZE)
# Goes with the first block, so that two stacks never both find it free and count on it.
FAVOURITE_INGRESS = 8080


def free_blocks(previous: int | None) -> Iterator[int]:
    """The first port of each block that no stack holds, best first."""
    wanted = [previous] if previous else []
    if is_free(FAVOURITE_INGRESS):
        wanted.append(BLOCKS[0])
    return filter(is_free, [*wanted, *random.sample(BLOCKS[1:], len(BLOCKS) - 1)])


def assign(names: Sequence[str], block: int, previous: Mapping[str, int]) -> dict[str, int]:
    """Give each name a free port of the block: the one it had, if it can."""
    free = [port for port in range(block + 1, block + BLOCK_SIZE) if is_free(port)]
    ports = {name: previous[name] for name in names if previous.get(name) in free}
    if block == BLOCKS[0] and "ingress" not in ports and is_free(FAVOURITE_INGRESS):
        ports["ingress"] = FAVOURITE_INGRESS
    spare = [port for port in free if port not in ports.values()]
    waiting = [name for name in names if name not in ports]
    if len(spare) < len(waiting):
        raise Failure(f"too few of the ports {block} to {block + BLOCK_SIZE - 1} are free")
    return ports | dict(zip(waiting, spare, strict=False))
