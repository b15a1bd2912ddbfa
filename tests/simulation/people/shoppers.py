"""Customers: they register, hold a card, order and change their minds."""

from collections import Counter

from mallbots_chassis.ids import id_of
from tests.simulation.network import Person
from tests.simulation.people import counter, dashboard, operators, pickers, stocktakers
from tests.simulation.physical.units import SHELF
from tests.simulation.scheduler import HOUR, MINUTE
from tests.simulation.story import require
from tests.simulation.things import OFF, Customer, Wish

_HOLD_IS_HANDED_BACK = "out_of_stock", "slot_full", "customer_not_authorized"
_CARDS = {
    "declined card": "pm_card_visa_chargeDeclined",
    "3-D Secure card": "pm_card_threeDSecure2Required",
    "slow refund card": "pm_card_pendingRefund",
}


def visit(world, name):
    customer = world.model.customers[id_of(name)] = Customer(id_of(name), name)
    me = Person(world, name)
    if not world.does("stay unregistered"):
        me.post("registers", "/customers", {"name": name, "email": f"{name}@example.com"})
        customer.is_reachable = True
        if world.does("be disabled"):
            world.send_in(f"{name}/disabled", operators.disable_for_a_while, customer)
        if world.does("be erased"):
            world.send_in(f"{name}/erased", _ask_for_erasure, me, customer)
    hold, is_good, is_handed_back = None, False, False
    for _ in range(4):
        began, lines = world.scheduler.now, _choose(world)
        if not lines:
            return
        if not (is_handed_back and world.does("reuse a hold")):
            hold, is_good = _find_hold(world, me, customer, lines)
        if hold is None:
            return
        if world.does("order twice with one hold"):
            is_good = False
            twin = world.scheduler.task.next_name("twin")
            world.send_in(twin, _order, me, customer, _choose(world) or lines, hold, False)
        if world.does("release the hold"):
            is_good = False
            world.send_in(world.scheduler.task.next_name("release"), _release, me, hold)
        release = world.does("release on rejection")
        order = _order(world, me, customer, lines, hold, release)
        if order is None or not world.does("order again"):
            return
        world.wait_until(lambda o=order: o.status != "pending", about=order.id, seconds=MINUTE)
        is_quiet = world.last_fault_at < began and not customer.is_meddled_with
        if is_good and is_quiet and order.reason in _HOLD_IS_HANDED_BACK:
            _check_hand_back(me, hold, order)
        is_good, is_handed_back = False, order.reason in _HOLD_IS_HANDED_BACK and not release


def _choose(world):
    """Mostly from what the storefront shows as in stock."""
    draw, products = world.draw(), [each for each in world.model.catalogue if each.is_listed]
    chosen = draw.sample(products, min(len(products), draw.randint(1, 3)))
    if not world.does("ignore what is sold out"):
        query = "&".join(f"product_id={each.id}" for each in chosen)
        levels = Person(world, "anyone").list(f"/stock/availability?{query}") if chosen else []
        sold_out = {each["product_id"] for each in levels if each["level"] == "out"}
        chosen = [each for each in chosen if each.id not in sold_out]
    if not chosen:
        return []
    if world.does("order a crumb"):
        return [(chosen[0], 1)]
    if world.does("repeat a product"):
        chosen.append(chosen[0])
    lines = [(each, draw.randint(each.portion, 4 * each.portion)) for each in chosen]
    if world.does("ask for all that is left"):
        lines[0] = chosen[0], max(1, chosen[0].units.lying_in(SHELF))
    return _no_more_than_is_left(world, lines) if world.does("check the stock") else lines


def _no_more_than_is_left(world, lines):
    items = [{"product_id": product.id, "quantity": quantity} for product, quantity in lines]
    told = Person(world, "anyone").post(None, "/stock/check", {"items": items})
    left = {each["product_id"]: each["available"] for each in told["short"]}
    # A product that is short gets one line, also if it had two.
    short = {
        product.id: (product, left[product.id]) for product, _ in lines if left.get(product.id)
    }
    return [*short.values(), *(line for line in lines if line[0].id not in left)]


def _find_hold(world, me, customer, lines):
    """A hold, and whether it is surely theirs to use."""
    if world.does("use another's hold"):
        others = [h for c in world.model.customers.values() if c is not customer for h in c.holds]
        return others[-1] if others else "made-up", False
    # Lines of one product are rounded as one, which may come to a penny more.
    amount = sum(p.most(max(p.prices), quantity) + (p.unit == "kg") for p, quantity in lines)
    if world.does("hold too little"):
        return hold_card(world, customer, max(1, amount // 2)), False
    for _ in range(3):
        hold = hold_card(world, customer, amount)
        is_authorized = hold and me.get(f"/payments/{hold}")["status"] == "authorized"
        if is_authorized or world.does("order with a card that failed"):
            return hold, True
    return None, False


def hold_card(world, customer, amount):
    """Its id, whatever has become of it."""
    card = next((card for action, card in _CARDS.items() if world.does(action)), "pm_card_visa")
    me, body = Person(world, customer.name), {"amount": amount, "payment_method": card}
    if world.does("ask for a hold again"):
        body["reference"] = world.chance.bytes(world.scheduler.task.next_name("for"), 8).hex()
    told = me.post(f"holds {amount} on {card}", "/payments", body)
    hold = told.body.get("id") or told.body.get("payment_id")
    if hold is None:
        return None
    world.model.add_hold(customer, hold)
    if "reference" in body and told.body["status"] == "authorized":
        hold = _hold_again(world, me, customer, body, hold)
    world.send_in(world.scheduler.task.next_name("dashboard"), dashboard.meddle, hold)
    if told.body["status"] == "requires_action" and (outcome := world.draw().random()) < 0.8:
        intent = world.processor.intents_of(hold)[-1]
        path = f"/sandbox/payment_intents/{intent.id}/authenticate"
        world.processor.by_hand(path, passed=outcome < 0.6)
        me.get(f"/payments/{hold}")
    return hold


def _hold_again(world, me, customer, body, first):
    """As after a reload, under another key."""
    told = me.post(f"asks for {first} again", "/payments", body)
    second = told.body.get("id") or told.body.get("payment_id") or first
    world.model.add_hold(customer, second)
    is_over = second == first or me.get(f"/payments/{first}")["status"] == "released"
    require(is_over, "a reference has one hold", f"{first} stands beside {second}")
    return second


def _order(world, me, customer, lines, hold, release):
    body = {"payment_id": hold, "release_on_rejection": release}
    if world.does("choose a slot"):
        slots = me.get("/pickup/slots?limit=2")["items"]
        if not world.does("ignore what is sold out"):
            slots = [slot for slot in slots if slot["remaining"]]
        body["slot_id"] = world.draw().choice(slots)["id"] if slots else None
    wish, asks = Counter(), {"substitutes": world.does("allow substitutes")}
    for product, quantity in lines:
        wish[product.id] += quantity
    if world.does("use a basket"):
        if (basket := _fill_basket(world, me, wish, asks)) is None:
            return None
        path = f"/baskets/{basket}/checkout"
        if world.does("change the basket in another tab"):
            _order_what_has_changed(me, basket, wish, body)
    else:
        path = "/orders"
        body["items"] = [{"product_id": p.id, "quantity": n} | asks for p, n in lines]
    customer.wishes.append(Wish(wish, world.clocks.now()))
    goods = " and ".join(f"{quantity} {product.name}" for product, quantity in lines)
    doing, key = f"orders {goods} with {hold}", world.scheduler.task.next_name("order")
    if world.does("double click"):
        world.send_in(f"{key}/again", lambda _: me.post(doing, path, body, key=key))
    patience = {"tries": 1} if world.does("give up waiting") else {}
    told = me.post(doing, path, body, key=key, **patience)
    if not told.ok:
        return None
    id_ = told.body.get("order_id") or told["id"]
    arrives = world.wait_until(lambda: id_ in world.model.orders, about=id_, seconds=30 * 24 * HOUR)
    require(arrives, "no accepted order is lost", id_)
    order = world.model.orders[id_]
    world.send_in(f"{key}/picker", pickers.pick, order)
    world.send_in(f"{key}/clerk", counter.hand_over, order, hold_card)
    if world.does("count what an order is moving"):
        world.send_in(f"{key}/stocktaker", stocktakers.count_beside, order)
    if world.does("second picker"):
        world.send_in(f"{key}/second picker", pickers.pick, order)
    if world.does("second clerk"):
        world.send_in(f"{key}/second clerk", counter.hand_over, order, hold_card)
    if world.does("cancel"):
        world.send_in(f"{key}/cancel", _cancel, me, order)
    for action in "abort", "retry":
        if world.does(f"{action} the saga"):
            world.send_in(f"{key}/{action}", operators.steer_saga, order, action)
    return order


def _fill_basket(world, me, wish, asks):
    basket = me.post("starts a basket", "/baskets")["id"]
    if world.does("shop on two devices"):
        # Another tab may have started a newer one, but this one must not be passed over.
        found = me.post("looks on another device", "/baskets/current")
        is_open = me.get(f"/baskets/{basket}")["status"] == "open"
        require(found.status == 200 or not is_open, "a customer's open basket is found", basket)
    for product, quantity in wish.items():
        path, doing = f"/baskets/{basket}/items/{product}", f"puts {product} in the basket"
        if not me.ask(doing, "PUT", path, {"quantity": quantity} | asks).ok:
            return None
    if world.does("abandon a basket"):
        if world.draw().random() < 0.5:
            me.ask("takes a line out", "DELETE", path)
            me.ask("throws the basket away", "DELETE", f"/baskets/{basket}")
        else:
            world.linger(HOUR / 2, 2 * HOUR)
    world.linger(0.01, 10)
    return basket


def _order_what_has_changed(me, basket, wish, body):
    seen, (product, quantity) = me.get(f"/baskets/{basket}"), next(iter(wish.items()))
    line = f"/baskets/{basket}/items/{product}"
    if me.ask("adds one in another tab", "PUT", line, {"quantity": quantity + 1}).ok:
        stale = body | {"expected_version": seen["version"]}
        told = me.post("orders what the first tab shows", f"/baskets/{basket}/checkout", stale)
        require(not told.ok, "an order is of what was shown", basket)
        if me.ask("takes it out again", "PUT", line, {"quantity": quantity}).ok:
            return
    me.ask("throws the basket away", "DELETE", f"/baskets/{basket}")


def _cancel(world, me, order):
    if world.draw().random() < 0.4:
        world.wait_until(lambda: order.status in ("ready", *OFF), about=order.id, seconds=HOUR)
    world.linger(0.01, 20)
    told = me.post(f"cancels {order.id}", f"/orders/{order.id}/cancel")
    if told.code == "not_cancellable":
        told = me.post(f"cancels the invoice of {order.id}", f"/invoices/{order.id}/cancel")
    counter.note_cancel(order, told)


def _release(world, me, hold):
    world.linger(0.01, 5)
    me.post(f"releases {hold}", f"/payments/{hold}/release")


def _ask_for_erasure(world, me, customer):
    world.linger(0.1, 10 * MINUTE)
    customer.is_reachable = False
    me.ask("asks to be erased", "DELETE", "/customers/me")


def _check_hand_back(me, hold, order):
    status = me.get(f"/payments/{hold}")["status"]
    require(
        status != "confirmed",
        "a rejected order has let go of its hold",
        f"{hold} is {status} after {order.id}",
    )
