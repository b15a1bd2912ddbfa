"""What a run has measured: for each name, one sample a round."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from statistics import median, quantiles

from mallbots_chassis.local.progress import step

Samples = Mapping[str, float]
# How to measure each subject once.
Round = dict[str, Callable[[], Samples]]


class Figures:
    def __init__(self) -> None:
        self.rounds: dict[str, list[float]] = defaultdict(list)

    def add(self, subject: str, samples: Samples) -> None:
        for name, value in samples.items():
            self.rounds[f"{subject}: {name}"].append(value)

    def take(self, measures: Round, rounds: int) -> None:
        """Every other round runs backwards, so that neither of a pair is always the first."""
        subjects = list(measures)
        for number in range(1, rounds + 1):
            for subject in subjects:
                with step(f"Round {number} of {rounds}: {subject}"):
                    self.add(subject, measures[subject]())
            subjects.reverse()

    def __contains__(self, name: str) -> bool:
        return name in self.rounds

    def __getitem__(self, name: str) -> float:
        return median(self.rounds[name])

    def under(self, prefix: str) -> dict[str, float]:
        """The medians whose names start with `prefix`, by the rest of the name."""
        return {n.removeprefix(prefix): self[n] for n in self.rounds if n.startswith(prefix)}


def p95(values: Sequence[float]) -> float:
    return quantiles(values, n=20, method="inclusive")[-1]
