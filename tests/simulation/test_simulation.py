"""A few seeds keep the promises, a seed can be replayed, and broken code does not get through."""

from functools import partial

import pytest

from tests.simulation.catches import LIKELY_SEEDS
from tests.simulation.databases import Reusable
from tests.simulation.edits import EDITS, edited
from tests.simulation.run import run
from tests.simulation.shrinking import shrink
from tests.simulation.workers import in_a_process, run_all

# 3 is a day of races, and 18 a market day. Both remove a SKU and add it again.
SEEDS = [3, 18]
MONTH_SEEDS = [1, 6]
RUSH_SEEDS = [3003, 4011, 8213]
# Every edit must be caught by one of these.
HUNTING_SEEDS = range(1, 61)


@pytest.fixture(scope="module")
def reusable(databases):
    return Reusable(databases)


@pytest.mark.parametrize("seed", SEEDS)
def test_the_promises_hold(reusable, seed):
    result = run(reusable, seed)

    assert result.breach is None, f"make simulation SEEDS={seed}"
    assert result.orders >= 10
    assert result.faults.total() >= 10
    assert result.at_the_counter >= result.orders / 2


@pytest.mark.slow
@pytest.mark.timeout(900)
@pytest.mark.parametrize("seed", MONTH_SEEDS)
def test_a_month_pays_every_store_and_reconciles_each_night(reusable, seed):
    result = run(reusable, seed, visits=2, month=True)

    assert result.breach is None, f'make simulation SEEDS={seed} ARGS="--month --visits 2"'
    assert result.endings["completed"] >= 30


def test_a_seed_does_not_depend_on_the_callers_settings(databases, reusable, monkeypatch):
    usual = run(reusable, 3, visits=3)
    monkeypatch.setenv("MALLBOTS_CURRENCY", "GBP")
    monkeypatch.setenv("MALLBOTS_WEIGHT_TOLERANCE", "0")

    abroad = run(Reusable(databases), 3, visits=3)

    assert usual.at_the_counter > 0
    assert (abroad.breach, abroad.digest) == (None, usual.digest)


@pytest.mark.slow
@pytest.mark.parametrize("seed", RUSH_SEEDS)
def test_the_promises_hold_in_a_rush(reusable, seed):
    result = run(reusable, seed, visits=150, rush=True)

    assert result.breach is None, f'make simulation SEEDS={seed} ARGS="--rush --visits 150"'
    assert result.orders >= 10


@pytest.mark.slow
def test_a_seed_gives_the_same_history_in_any_process(reusable, monkeypatch):
    first, other = run(reusable, 2, visits=6), run(reusable, 3, visits=6)
    monkeypatch.setenv("PYTHONHASHSEED", "12345")

    again = in_a_process(None, run, reusable, 2, 6)

    assert first.faults.total() > 0
    assert again.story == first.story
    assert again.digest == first.digest != other.digest


@pytest.mark.parametrize("edit", EDITS)
def test_each_edit_still_fits_the_source(edit):
    for module, source in edited(EDITS[edit]).items():
        assert compile(source, module, "exec")


@pytest.mark.slow
@pytest.mark.timeout(1800)
@pytest.mark.parametrize("edit", EDITS)
def test_broken_code_is_caught(reusable, edit):
    seeds = sorted(HUNTING_SEEDS, key=lambda seed: seed != LIKELY_SEEDS.get(edit))
    results = run_all([reusable], run, seeds, edit)

    caught = next((result for result in results if result.breach), None)
    results.close()

    assert caught, f"it survived {len(HUNTING_SEEDS)} seeds"
    print(f"seed {caught.seed}: {caught.breach}")


@pytest.mark.slow
def test_a_failure_shrinks_to_a_short_story_that_can_be_replayed(reusable):
    broken = partial(in_a_process, "the whole hold is captured")
    failed = broken(run, reusable, 3)

    short = broken(shrink, reusable, failed, 25, 30)
    replayed = broken(run, reusable, 3, 25, set(short.took_part))

    assert short.rule == failed.rule == "a card is charged only at the counter, for what was picked"
    assert len(short.story) < len(failed.story) / 4
    assert (replayed.story, replayed.breach) == (short.story, short.breach)
