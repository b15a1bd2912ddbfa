from tests.chaos.run import run


def test_a_few_faults_under_load_break_no_promise(stack, mall, cards):
    result = run(stack, mall, cards, seed=5, orders=150, fault_count=4)

    assert result.breaches == []
    assert len(result.faults) >= 3
    assert result.outcomes.keys() >= {"completed", "cancelled", "rejected"}
