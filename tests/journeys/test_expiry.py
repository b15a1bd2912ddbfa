"""Nothing waits for ever: each deadline, shortened to a few seconds."""

from tests.support.mall import answer


def test_an_unused_hold_is_released_and_backs_no_order(mall, cards, shorten):
    tea, customer = mall.product(300), mall.customer()
    shorten("payments", unused_hold_ttl=4)

    hold = customer.hold(300)

    mall.until(f"/payments/{hold}", "released")
    cards.until_voided(hold)
    assert mall.until_decided(customer.order({tea: 1}, hold))["reason"] == "payment_refused"


def test_a_list_whose_lease_ends_goes_to_another_bot(mall, shorten):
    tea, customer = mall.product(300, on_hand=5), mall.customer()
    silent, other = mall.picker(), mall.picker()
    order = customer.order({tea: 2}, customer.hold(600))
    shorten("depot", bot_lease=3)

    silent.take(order)

    assert mall.until(f"/shopping-lists/{order}", "available")["bot_id"] is None
    assert answer(silent.try_complete(order), 409)["code"] == "wrong_state"
    assert other.pick(order)["bot_id"] == other.subject
    mall.until_order(order, "ready")
    assert mall.stock(tea) == {"on_hand": 3, "reserved": 0}


def test_an_order_that_nobody_picks_is_cancelled(mall, cards, shorten):
    tea, customer = mall.product(300, on_hand=5), mall.customer()
    hold = customer.hold(600)
    shorten("ordering", picking_deadline=1)

    order = customer.order({tea: 2}, hold)

    assert mall.until_off(order, "cancelled")["reason"] == "not_picked"
    assert mall.stock(tea) == {"on_hand": 5, "reserved": 0}
    cards.until_voided(hold)


def test_an_order_that_nobody_collects_is_cancelled_and_its_goods_return(mall, cards, shorten):
    tea, customer = mall.product(300, on_hand=5), mall.customer()
    hold = customer.hold(600)
    order = customer.order({tea: 2}, hold)
    shorten("payments", pickup_window=1)

    mall.picker().pick(order)

    assert mall.until_off(order, "cancelled")["reason"] == "not_collected"
    assert customer.read(f"/invoices/{order}")["status"] == "cancelled"
    assert mall.stock(tea) == {"on_hand": 5, "reserved": 0}
    cards.until_voided(hold)
