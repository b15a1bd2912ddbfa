from dataclasses import dataclass

import pytest

from mallbots_chassis.storage.stored import Stored, only_gained_defaults


@dataclass(frozen=True)
class Weighed:
    grams: int
    tare: int = 0


def in_grams(weighed):
    return weighed | {"grams": weighed["kilos"] * 1000}


WEIGHED = Stored("weighed", Weighed, in_grams, only_gained_defaults)


def test_each_revision_goes_through_just_the_upcasters_that_came_after_it():
    assert WEIGHED.read({"kilos": 2}, 1) == Weighed(2000)
    assert WEIGHED.read({"grams": 2500}, 2) == Weighed(2500)
    assert WEIGHED.read({"grams": 2500, "tare": 20}, 3) == Weighed(2500, 20)


def test_a_revision_that_this_code_does_not_know_is_not_read_as_the_latest():
    with pytest.raises(LookupError, match="'weighed' is stored in revision 4"):
        WEIGHED.read({"grams": 2500}, 4)
