from benchmarks.figures import Figures
from benchmarks.targets import checks


def verdicts(*rounds):
    figures = Figures()
    for subjects in rounds:
        for subject, samples in subjects.items():
            figures.add(subject, samples)
    return {check.measure: (check.ratio, check.met) for check in checks(figures)}


def burst(peak, timeouts=0):
    return {
        "CPU-ms an order": 20,
        "peak MB of the services": peak,
        "peak MB of the stack": 2000,
        "503s with Retry-After": 7,
        "time-outs": timeouts,
        "other failures": 0,
    }


def test_our_median_is_held_against_the_credited_rate_of_the_peers_that_ran():
    dbos = {"orders a second": 40, "orders a second, credited": 50}
    rounds = [{"saturated": {"orders a second": rate}, "dbos": dbos} for rate in (10, 90, 500)]

    assert verdicts(*rounds) == {"orders/s, to DBOS": (1.8, False)}


def test_each_round_is_compared_with_the_peers_round_beside_it():
    pairs = (90, 30), (60, 10), (30, 60)
    rounds = [
        {"saturated": {"orders a second": a}, "dbos": {"orders a second, credited": b}}
        for a, b in pairs
    ]

    assert verdicts(*rounds) == {"orders/s, to DBOS": (3, True)}


def test_one_bad_round_of_a_burst_is_not_hidden_by_the_median():
    first = {"usual burst": burst(500), "tenfold burst": burst(750, timeouts=1)}
    later = {"usual burst": burst(750), "tenfold burst": burst(750)}

    assert verdicts(first, later, later) == {
        "CPU-ms an order, to usual": (1, True),
        "peak MB of the services, to usual": (1.5, False),
        "peak MB of the stack, to usual": (1, True),
        "503s with Retry-After, all rounds": (None, True),
        "time-outs and errors, all rounds": (None, False),
    }


def test_search_is_judged_by_the_filter_that_slows_most():
    small = {"small, status, deep page": 10, "small, q, deep page": 2}
    large = {"large, status, deep page": 11, "large, q, deep page": 6}

    assert verdicts({"search": small | large}) == {"p95 ms, worst: q, deep page": (3, False)}


def test_a_query_for_each_line_is_a_miss():
    short = {"CPU-ms an order": 100, "statements": 200 + 67}
    long = {"CPU-ms an order": 1000, "statements": 200 + 670}

    assert verdicts({"67 lines": short, "670 lines": long}) == {
        "CPU-ms an order, to 67 lines": (10, True),
        "SQL statements, to 67 lines": (870 / 267, False),
    }


def test_the_journey_the_home_page_and_rest_are_held_against_the_previous_release():
    today = {"journey": {"CPU-ms an order": 35}, "home": {"CPU-ms a page": 8}, "rest": {"cores": 3}}
    previous = {
        "previous journey": {"CPU-ms an order": 70},
        "previous home": {"CPU-ms a page": 16},
        "previous rest": {"cores": 4},
    }

    assert verdicts(today) == {}
    assert verdicts(today | previous) == {
        "CPU-ms an order, to 0.2.0": (0.5, True),
        "CPU-ms a page, to 0.2.0": (0.5, False),
        "cores, to 0.2.0": (0.75, False),
    }


def test_restate_is_compared_with_the_saga_alone_and_not_with_everything_on():
    subjects = {
        "saturated": {"orders a second": 100, "CPU-ms an order": 9},
        "paused": {"orders a second": 300, "CPU-ms an order": 5},
        "restate": {"orders a second, credited": 150, "CPU-ms an order": 10},
    }

    assert verdicts(subjects) == {
        "orders/s, to Restate": (2, True),
        "CPU-ms, to Restate": (0.5, False),
    }


def test_our_time_to_approval_is_held_against_the_whole_of_dboss_saga():
    subjects = {"single": {"p50 ms": 40, "p50 ms to approval": 24}, "dbos": {"p50 ms": 20}}

    assert verdicts(subjects) == {"p50 ms to approval, to DBOS": (1.2, True)}


def test_product_search_is_judged_by_the_question_that_slows_most_in_the_median_round():
    rounds = [
        {"catalogue": {"small, a": 10, "large, a": a, "small, b": 2, "large, b": b}}
        for a, b in [(11, 6), (90, 5), (12, 7)]
    ]

    assert verdicts(*rounds) == {"ms, worst: b": (3, False)}
