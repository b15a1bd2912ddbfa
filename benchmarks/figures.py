"""What a run has measured: for each name, one sample a round."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from statistics import median, quantiles

Samples = Mapping[str, float]


class Figures:
    def __init__(self) -> None:
        self.rounds: dict[str, list[float]] = defaultdict(list)

    def add(self, subject: str, samples: Samples) -> None:
        for name, value in samples.items():
            self.rounds[f"{subject}: {name}"].append(value)

    def __contains__(self, name: str) -> bool:
        return name in self.rounds

    def __getitem__(self, name: str) -> float:
        return median(self.rounds[name])

    def under(self, prefix: str) -> dict[str, float]:
        """The medians whose names start with `prefix`, by the rest of the name."""
        return {n.removeprefix(prefix): self[n] for n in self.rounds if n.startswith(prefix)}


def p95(values: Sequence[float]) -> float:
    return quantiles(values, n=20, method="inclusive")[-1]
