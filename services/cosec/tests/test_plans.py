"""The two sagas as conversations, with no database and no clock."""

from datetime import UTC, datetime, timedelta

import pytest

from mallbots_chassis.sagas import rules
from mallbots_chassis.sagas.plan import Failure
from mallbots_chassis.sagas.rules import Clock, PastThePivot
from mallbots_cosec.cancel_order import CANCEL_ORDER, CancelledOrder
from mallbots_cosec.create_order import CREATE_ORDER, PlacedOrder
from mallbots_cosec.messages import (
    ApproveOrder,
    AuthorizeCustomer,
    CancelShoppingList,
    ConfirmPayment,
    CreateShoppingList,
    HandBackPayment,
    InitiateShopping,
    RejectOrder,
    ReleasePayment,
)

START = datetime(2026, 1, 1, tzinfo=UTC)
DEADLINE = START + timedelta(minutes=15)
ORDER = {"customer_id": "me", "payment_id": "hold", "total": 600, "currency": "USD"}
CHECKS = [AuthorizeCustomer, ConfirmPayment]


class Story:
    def __init__(self, plan, **options):
        self._plan, self._moves = plan, {}
        self.clock = Clock(START, step_timeout=timedelta(seconds=30))
        placed = PlacedOrder(id="order", items=(), stores=(), **ORDER, **options)
        order = CancelledOrder(id="order") if plan is CANCEL_ORDER else placed
        self.saga = plan.new_saga(order, START, DEADLINE)
        self._turn(rules.start)

    def when_done(self, command):
        return self._turn(rules.succeeded, self._moves[command], {})

    def when_refused(self, command, reason="some_reason"):
        return self._turn(rules.refused, self._moves[command], Failure(reason, "Some detail."))

    def when_silent(self, until=None):
        self.clock = Clock(until or self.saga.due_at, self.clock.step_timeout)
        return self._turn(rules.timed_out)

    def when_aborted(self):
        return self._turn(rules.abort)

    def then_sends(self, *commands):
        assert self.sent == list(commands)

    def then_ends(self, status):
        assert (self.saga.status, self.sent) == (status, [])
        assert (self.saga.stuck, self.saga.due_at) == (False, None)

    def _turn(self, rule, *what):
        self.saga, commands = rule(self._plan, self.saga, *what, self.clock)
        self.sent = [type(command) for command in commands.values()]
        self._moves.update(zip(self.sent, commands, strict=True))
        return self


def given(plan, awaiting, **options):
    """Every earlier command has succeeded, and so has each that was sent with this one."""
    story = Story(plan, **options)
    while True:
        sent = story.sent
        for command in sent:
            if command is not awaiting:
                story.when_done(command)
        if awaiting in sent:
            return story


@pytest.mark.parametrize(("first", "second"), [CHECKS, CHECKS[::-1]])
def test_stock_is_reserved_only_after_both_checks_and_shopping_starts_after_approval(first, second):
    story = Story(CREATE_ORDER)
    story.then_sends(*CHECKS)
    story.when_done(first).then_sends()
    story.when_done(second).then_sends(CreateShoppingList)
    story.when_done(CreateShoppingList).then_sends(ApproveOrder)
    story.when_done(ApproveOrder).then_sends(InitiateShopping)
    story.when_done(InitiateShopping).then_ends("completed")


@pytest.mark.parametrize(
    ("refused", "undoing"),
    [
        (AuthorizeCustomer, [ReleasePayment, RejectOrder]),
        (CreateShoppingList, [ReleasePayment, RejectOrder]),
        (ApproveOrder, [CancelShoppingList, ReleasePayment, RejectOrder]),
    ],
)
def test_a_refusal_undoes_the_other_steps_in_reverse(refused, undoing):
    story = given(CREATE_ORDER, awaiting=refused).when_refused(refused)
    for command in undoing:
        story.then_sends(command)
        story.when_done(command)
    story.then_ends("compensated")
    assert story.saga.reason == "some_reason"


@pytest.mark.parametrize(("asked", "undo"), [(False, HandBackPayment), (True, ReleasePayment)])
@pytest.mark.parametrize(
    ("refused", "reason"),
    [(AuthorizeCustomer, "customer_not_authorized"), (CreateShoppingList, "out_of_stock")],
)
def test_a_hold_is_handed_back_before_the_rejection_unless_the_order_asked_for_its_release(
    refused, reason, asked, undo
):
    story = given(CREATE_ORDER, awaiting=refused, release_on_rejection=asked)
    story.when_refused(refused, reason).then_sends(undo)
    story.when_done(undo).then_sends(RejectOrder)


def test_a_refused_payment_leaves_nothing_to_undo_but_the_order():
    story = Story(CREATE_ORDER).when_refused(ConfirmPayment, "payment_refused")
    story.then_sends(RejectOrder)
    story.when_done(RejectOrder).then_ends("compensated")


def test_a_refused_customer_is_rejected_though_payments_is_silent():
    story = Story(CREATE_ORDER).when_refused(AuthorizeCustomer, "customer_not_authorized")
    story.then_sends(HandBackPayment)
    story.when_silent().then_sends(HandBackPayment, RejectOrder)


def test_a_late_or_repeated_reply_changes_nothing():
    story = given(CREATE_ORDER, awaiting=ApproveOrder)
    before = story.saga
    story.when_done(CreateShoppingList).then_sends()
    story.when_refused(AuthorizeCustomer).then_sends()
    assert story.saga == before


def test_an_unanswered_command_is_sent_again_with_backoff_until_the_deadline():
    story, seconds = Story(CREATE_ORDER), []
    while story.sent == CHECKS:
        seconds.append((story.when_silent().clock.now - START).total_seconds())
    assert seconds == [30, 90, 210, 450, 690, 900]
    story.then_sends(ReleasePayment)


def test_a_silent_payment_is_released_before_the_order_is_rejected():
    story = given(CREATE_ORDER, awaiting=ConfirmPayment)
    story.when_silent(until=DEADLINE).then_sends(ReleasePayment)
    story.when_done(ConfirmPayment).then_sends()
    story.when_done(ReleasePayment).then_sends(RejectOrder)
    assert story.saga.reason == "timed_out"


@pytest.mark.parametrize("command", [ApproveOrder, InitiateShopping])
def test_from_the_pivot_on_neither_the_deadline_nor_an_operator_turns_it_back(command):
    story = given(CREATE_ORDER, awaiting=command)
    story.when_silent(until=DEADLINE + timedelta(days=1)).then_sends(command)
    assert story.saga.stuck
    with pytest.raises(PastThePivot):
        story.when_aborted()


def test_a_silent_compensation_stays_owed_without_holding_up_the_next():
    story = given(CREATE_ORDER, awaiting=CreateShoppingList)
    story.when_aborted().then_sends(CancelShoppingList)
    story.when_silent().then_sends(CancelShoppingList, ReleasePayment)
    story.when_done(ReleasePayment).then_sends(RejectOrder)
    story.when_done(RejectOrder).then_sends()
    assert (story.saga.status, story.saga.stuck) == ("compensating", True)
    story.when_silent().then_sends(CancelShoppingList)
    story.when_done(CancelShoppingList).then_ends("compensated")


def test_a_refused_compensation_stays_owed():
    story = Story(CREATE_ORDER).when_refused(ConfirmPayment)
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
