import pytest
import stripe


def test_refunds_add_up_to_no_more_than_was_captured(intents, refunds, hold):
    intents.capture(hold, {"amount_to_capture": 700})
    refunds.create({"payment_intent": hold, "amount": 300})

    with pytest.raises(stripe.InvalidRequestError, match=r"unrefunded amount \(400\)"):
        refunds.create({"payment_intent": hold, "amount": 401})
    assert refunds.create({"payment_intent": hold}).amount == 400
    with pytest.raises(stripe.InvalidRequestError, match="already been refunded"):
        refunds.create({"payment_intent": hold, "amount": 1})


def test_a_hold_cannot_be_refunded(refunds, hold):
    with pytest.raises(stripe.InvalidRequestError, match="requires_capture"):
        refunds.create({"payment_intent": hold})


def test_a_refund_can_be_found_again_by_its_intent(intents, refunds, create):
    paid = [intents.capture(intents.confirm(create().id).id).id for _ in range(2)]
    made = [
        refunds.create({"payment_intent": paid[n % 2], "amount": 10, "metadata": {"n": str(n)}})
        for n in range(5)
    ]

    of_first = refunds.list({"payment_intent": paid[0], "limit": 2}).auto_paging_iter()

    assert [refund.metadata["n"] for refund in of_first] == ["4", "2", "0"]
    assert len(refunds.list().data) == 5
    assert refunds.retrieve(made[1].id).payment_intent == paid[1]
