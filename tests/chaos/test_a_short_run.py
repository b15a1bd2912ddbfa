import pytest

from tests.chaos.run import run


@pytest.mark.slow
def test_a_fault_of_each_kind_under_load_breaks_no_promise(stack, mall, cards):
    result = run(stack, mall, cards, seed=5, orders=150, fault_count=7, meddling=0.4)

    assert result.breaches == []
    assert len({fault.split()[0] for fault in result.faults}) >= 5
    assert len(result.dashboard_acts) >= 8
    assert result.outcomes.keys() >= {"completed", "cancelled", "rejected"}
