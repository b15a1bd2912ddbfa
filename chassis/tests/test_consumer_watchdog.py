"""The watchdog's rules. tests/drills/test_consumers.py runs it against a real broker."""

from itertools import cycle

from mallbots_chassis.messaging.consumer_watchdog import Watchdog
from mallbots_chassis.refusal import Unavailable

DOWN = Unavailable("Kafka does not answer.")


class Scripted:
    """Gives these answers, round and round."""

    def __init__(self, silent, missing):
        self._silent, self._missing = cycle(silent), cycle(missing)
        self.questions = self.replacements = 0

    def was_silent(self):
        return next(self._silent)

    def misses_a_record(self):
        self.questions += 1
        if (answer := next(self._missing)) is DOWN:
            raise answer
        return answer

    def replace(self):
        self.replacements += 1


def after_an_hour(silent, missing):
    consumer = Scripted(silent, missing)
    watchdog = Watchdog(consumer)
    for _ in range(720):
        watchdog.step()
    return consumer


def test_a_consumer_that_hears_only_its_pulses_costs_kafka_no_question():
    assert after_an_hour([False, True, True], [True]).questions == 0


def test_an_idle_replica_asks_four_times_a_minute_and_is_left_alone():
    consumer = after_an_hour([True], [False])
    assert (consumer.questions, consumer.replacements) == (240, 0)


def test_an_outage_of_kafka_replaces_nothing_however_long_it_lasts():
    assert after_an_hour([True], [DOWN]).replacements == 0


def test_a_consumer_gets_time_to_rejoin_after_each_outage():
    assert after_an_hour([True], [DOWN, True, True, True]).replacements == 0


def test_a_consumer_that_each_replacement_cures_never_fails_liveness():
    assert after_an_hour([True] * 7 + [False], [True]).replacements == 90
