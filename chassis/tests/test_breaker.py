from contextlib import suppress

import pytest

from mallbots_chassis.calls.breaker import Breaker
from mallbots_chassis.refusal import Unavailable
from tests.support.waiting import eventually


def call(breaker, error=None):
    with breaker.calling():
        if error:
            raise error


def trip(breaker):
    for _ in range(5):
        # Also the fifth, which opens it: that call was really made.
        with pytest.raises(OSError, match="down"):
            call(breaker, OSError("down"))


def test_after_five_failures_calls_are_not_made():
    breaker = Breaker("The peer", reset=3600)
    trip(breaker)

    with pytest.raises(Unavailable, match="The peer is not answering"):
        call(breaker, AssertionError("called"))


def test_a_refusal_shows_that_the_other_side_is_up():
    breaker = Breaker("The peer", [lambda error: isinstance(error, OSError)])
    trip(breaker)

    assert breaker.state == "closed"


def test_one_probe_at_a_time_closes_it_again():
    breaker = Breaker("The peer", reset=0.01)
    trip(breaker)

    def probe():
        with suppress(Unavailable), breaker.calling():
            with pytest.raises(Unavailable):
                call(breaker)
            return True

    eventually(probe)
    assert breaker.state == "closed"
