"""The two sagas as conversations, with no database and no clock."""

from datetime import UTC, datetime, timedelta

import pytest

from mallbots_cosec.domain import Clock, PastThePivot, Saga
from mallbots_cosec.messages import (
    ApproveOrder,
    AuthorizeCustomer,
    CancelShoppingList,
    ConfirmPayment,
    CreateShoppingList,
    InitiateShopping,
    RejectOrder,
    ReleasePayment,
)
from mallbots_cosec.sagas import CANCEL_ORDER, CREATE_ORDER

START = datetime(2026, 1, 1, tzinfo=UTC)
DEADLINE = START + timedelta(minutes=15)


class Story:
    def __init__(self, plan):
        self._plan, self._moves = plan, {}
        self.clock = Clock(START, step_timeout=timedelta(seconds=30))
        self.saga = Saga("saga", plan.name, "order", {}, START, DEADLINE)
        self._turn(plan.start)

    def when_done(self, command):
        return self._turn(self._plan.succeeded, self._moves[command])

    def when_refused(self, command):
        return self._turn(self._plan.refused, self._moves[command], "some_reason", "Some detail.")

    def when_silent(self, until=None):
        self.clock = Clock(until or self.saga.due_at, self.clock.step_timeout)
        return self._turn(self._plan.timed_out)

    def when_aborted(self):
        return self._turn(self._plan.abort)

    def then_sends(self, *commands):
        assert self.sent == list(commands)

    def then_ends(self, status):
        assert (self.saga.status, self.sent) == (status, [])
        assert (self.saga.stuck, self.saga.due_at) == (False, None)

    def _turn(self, rule, *what):
        self.saga, moves = rule(self.saga, *what, self.clock)
        self.sent = [self._plan.command(move) for move in moves]
        self._moves.update(zip(self.sent, moves, strict=True))
        return self


def given(plan, awaiting):
    story = Story(plan)
    while story.sent != [awaiting]:
        story.when_done(story.sent[0])
    return story


def test_shopping_starts_only_after_the_order_is_approved():
    story = Story(CREATE_ORDER)
    story.then_sends(AuthorizeCustomer)
    story.when_done(AuthorizeCustomer).then_sends(CreateShoppingList)
    story.when_done(CreateShoppingList).then_sends(ConfirmPayment)
    story.when_done(ConfirmPayment).then_sends(ApproveOrder)
    story.when_done(ApproveOrder).then_sends(InitiateShopping)
    story.when_done(InitiateShopping).then_ends("completed")


@pytest.mark.parametrize(
    ("refused", "undoing"),
    [
        (AuthorizeCustomer, [RejectOrder]),
        (CreateShoppingList, [RejectOrder]),
        (ConfirmPayment, [CancelShoppingList, RejectOrder]),
        (ApproveOrder, [ReleasePayment, CancelShoppingList, RejectOrder]),
    ],
)
def test_a_refusal_undoes_the_earlier_steps_in_reverse(refused, undoing):
    story = given(CREATE_ORDER, awaiting=refused).when_refused(refused)
    for command in undoing:
        story.then_sends(command)
        story.when_done(command)
    story.then_ends("compensated")
    assert story.saga.reason == "some_reason"


def test_a_late_or_repeated_reply_changes_nothing():
    story = given(CREATE_ORDER, awaiting=ConfirmPayment)
    before = story.saga
    story.when_done(CreateShoppingList).then_sends()
    story.when_refused(AuthorizeCustomer).then_sends()
    assert story.saga == before


def test_an_unanswered_command_is_sent_again_with_backoff_until_the_deadline():
    story, seconds = Story(CREATE_ORDER), []
    while story.sent == [AuthorizeCustomer]:
        seconds.append((story.when_silent().clock.now - START).total_seconds())
    assert seconds == [30, 90, 210, 450, 690, 900]
    story.then_sends(RejectOrder)


def test_a_silent_payment_is_released_before_the_order_is_rejected():
    story = given(CREATE_ORDER, awaiting=ConfirmPayment)
    story.when_silent(until=DEADLINE).then_sends(ReleasePayment)
    story.when_done(ConfirmPayment).then_sends()
    story.when_done(ReleasePayment).then_sends(CancelShoppingList)
    story.when_done(CancelShoppingList).then_sends(RejectOrder)
    assert story.saga.reason == "timed_out"


@pytest.mark.parametrize("command", [ApproveOrder, InitiateShopping])
def test_from_the_pivot_on_neither_the_deadline_nor_an_operator_turns_it_back(command):
    story = given(CREATE_ORDER, awaiting=command)
    story.when_silent(until=DEADLINE + timedelta(days=1)).then_sends(command)
    assert story.saga.stuck
    with pytest.raises(PastThePivot):
        story.when_aborted()


def test_a_silent_compensation_stays_owed_without_holding_up_the_next():
    story = given(CREATE_ORDER, awaiting=ConfirmPayment)
    story.when_aborted().then_sends(ReleasePayment)
    story.when_silent().then_sends(ReleasePayment, CancelShoppingList)
    story.when_done(CancelShoppingList).then_sends(RejectOrder)
    story.when_done(RejectOrder).then_sends()
    assert (story.saga.status, story.saga.stuck) == ("compensating", True)
    story.when_silent().then_sends(ReleasePayment)
    story.when_done(ReleasePayment).then_ends("compensated")


def test_a_refused_compensation_stays_owed():
    story = Story(CREATE_ORDER).when_aborted()
    story.when_refused(RejectOrder).then_sends()
    assert story.saga.stuck
    story.when_silent().then_sends(RejectOrder)


def test_a_cancelled_order_gives_back_its_hold_and_then_its_stock():
    story = Story(CANCEL_ORDER)
    story.when_silent(until=DEADLINE).then_sends(ReleasePayment)
    story.when_done(ReleasePayment).then_sends(CancelShoppingList)
    story.when_done(CancelShoppingList).then_ends("completed")


@pytest.mark.parametrize("command", [ReleasePayment, CancelShoppingList])
def test_no_refusal_ends_a_cancellation_with_something_still_held(command):
    story = given(CANCEL_ORDER, awaiting=command).when_refused(command)
    assert (story.saga.status, story.saga.stuck) == ("running", True)
    story.when_silent().then_sends(command)
