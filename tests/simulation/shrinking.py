"""Leave out people and faults for as long as the same rule is still broken."""

from tests.simulation.run import run


def shrink(databases, failed, visits, runs, rush=False):
    """The smallest failing run that this many runs can find."""
    best, parts = failed, 2
    while runs > 0:
        kept = list(dict.fromkeys(best.took_part))
        size = max(1, len(kept) // parts)
        # From the end, since what came last is the least likely to have led up to the breach.
        for end in range(len(kept), 0, -size):
            still = set(best.took_part)
            fewer = still - set(kept[max(0, end - size) : end])
            if fewer != still and runs > 0:
                runs -= 1
                if (tried := run(databases, failed.seed, visits, fewer, rush)).rule == failed.rule:
                    best = tried
        if size == 1:
            break
        parts = max(2, len(set(best.took_part)) * 2 // size)
    return best
