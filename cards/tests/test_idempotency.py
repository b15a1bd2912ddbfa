import subprocess
import sys
from contextlib import contextmanager

import pytest
import stripe


def test_a_repeat_gets_the_first_answer_even_after_the_intent_has_moved_on(intents, create):
    first = create(key="k")
    intents.confirm(first.id)

    repeat = create(key="k")

    assert (repeat.id, repeat.status) == (first.id, "requires_confirmation")
    assert repeat.last_response.headers["Idempotent-Replayed"] == "true"
    assert len(intents.list().data) == 1


def test_a_key_cannot_be_used_with_other_parameters(create):
    create(key="k")
    with pytest.raises(stripe.IdempotencyError):
        create(key="k", amount=2000)


def test_a_key_cannot_be_used_on_another_intent(intents, create):
    intents.confirm(create().id, options={"idempotency_key": "k"})
    with pytest.raises(stripe.IdempotencyError):
        intents.confirm(create().id, options={"idempotency_key": "k"})


def test_parameters_that_fail_validation_leave_the_key_unused(create):
    with pytest.raises(stripe.InvalidRequestError):
        create(key="k", colour="red")
    assert create(key="k").status == "requires_confirmation"


def test_a_key_is_forgotten_after_a_day(create, clock):
    first = create(key="k")
    clock.advance(hours=24, seconds=-1)
    assert create(key="k").id == first.id

    clock.advance(seconds=1)

    assert create(key="k").id != first.id


@contextmanager
def process_that_ends_by_sigkill(listener):
    command = [sys.executable, "-m", "uvicorn", "--factory", "mallbots_cards.app:create_app"]
    fd = listener.fileno()
    with subprocess.Popen([*command, "--fd", str(fd)], pass_fds=[fd]) as process:
        try:
            yield
        finally:
            process.kill()


def test_intents_and_keys_outlive_sigkill(listener, connect):
    params = {"amount": 1000, "currency": "usd", "capture_method": "manual"}
    with process_that_ends_by_sigkill(listener):
        intents = connect().payment_intents
        first = intents.create(params, {"idempotency_key": "k"})
        intents.confirm(first.id, {"payment_method": "pm_card_visa"})

    with process_that_ends_by_sigkill(listener):
        intents = connect().payment_intents
        assert intents.create(params, {"idempotency_key": "k"}).id == first.id
        assert intents.retrieve(first.id).status == "requires_capture"
