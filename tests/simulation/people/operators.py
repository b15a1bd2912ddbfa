"""Admins, and the things that happen to a mall's machines."""

from tests.simulation.network import Person
from tests.simulation.scheduler import DAY, HOUR, MINUTE


def _admin(world):
    return Person(world, "admin", "admin")


def disable_for_a_while(world, customer):
    for action in "disable", "enable":
        world.linger(0.01, 30)
        _admin(world).post(f"{action}s {customer.name}", f"/customers/{customer.id}/{action}")


def pay_a_store(world, order):
    world.linger(0.05, 10 * MINUTE)
    me, body = _admin(world), {"store_id": world.draw().choice(order.packed).product.store}
    if is_emptied := world.does("empty the balance"):
        world.processor.by_hand("/sandbox/balance", amount=-(10**9), currency="usd")
    told = me.post("pays a store", "/ledger/payouts", body)
    world.linger(0.05, MINUTE)
    if is_emptied:
        world.processor.by_hand("/sandbox/balance", amount=10**9, currency="usd")
    if told.ok and not told["account"]:
        me.post("marks it as paid", f"/ledger/payouts/{told['id']}/paid", {"reference": "BACS"})


def set_schedule(world):
    """Round the clock, with few places. No fault strikes, so that it is surely set."""
    draw, days = world.draw(), ["mon", "tue", "wed", "thu", "fri", "sat", "sun"]
    body = {
        "hours": {day: [["00:00", "24:00"]] for day in days},
        "slot_minutes": draw.choice([60, 120]),
        "capacity": draw.choice([1, 2, 5])
        * (20 if world.rush or world.chance.is_a_good_day else 1),
        "lead_minutes": draw.choice([0, 30]),
    }
    world.model.capacity = max(world.model.capacity, body["capacity"])
    with world.chance.calm():
        _admin(world).ask("sets the pickup schedule", "PUT", "/pickup/schedule", body)


def steer_saga(world, order, action):
    world.linger(0.05, 5)
    path = f"/sagas/CreateOrder-{order.id}/{action}"
    _admin(world).post(f"tells the saga of {order.id} to {action}", path)


def discrepancies(world, status="open"):
    return _admin(world).get(f"/payments/discrepancies?status={status}&limit=200")["items"]


def resolve_discrepancies(world, order):
    for listed in discrepancies(world):
        if listed["order_id"] == order.id:
            order.may_be_waived = True
            path = f"/payments/discrepancies/{listed['id']}/resolve"
            _admin(world).post(f"waives {listed['kind']} of {order.id}", path, {"waive": True})


def trouble(world):
    name, draw = world.scheduler.task.name, world.draw()
    host = draw.choice(list(world.hosts.values()))
    skew = draw.choice([-10 * MINUTE, -20, 20, 10 * MINUTE])
    if world.fault("clock skew", name, f"{host.name} by {skew} s"):
        host.set_skew(skew)
    leap = draw.choices([40, 20 * MINUTE, 3 * HOUR, 25 * HOUR, 8 * DAY], [8, 4, 2, 1, 0.3])[0]
    if world.fault("clock leap", name, f"{leap} s"):
        world.scheduler.leap(leap)
    if world.does("change the schedule"):
        set_schedule(world)
    if world.fault("republish", name, host.name):
        host.republish()
