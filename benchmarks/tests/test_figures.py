from functools import partial

from benchmarks.figures import Figures


def test_the_two_of_a_pair_take_turns_to_go_first():
    taken = []

    def measure(subject):
        taken.append(subject)
        return {"turn": len(taken)}

    figures = Figures()
    figures.take({subject: partial(measure, subject) for subject in ("ours", "theirs")}, 3)

    assert figures.rounds == {"ours: turn": [1, 4, 5], "theirs: turn": [2, 3, 6]}
