"""Admins, and the things that happen to a mall's machines."""

from tests.simulation.network import Person
from tests.simulation.physical.pockets import BANK
from tests.simulation.scheduler import DAY, HOUR, MINUTE
from tests.simulation.story import require
from tests.simulation.things import Changing, Store
from tests.support.labels import WEIGHT_LAYOUT

# The services whose clocks date a count, a collection, a commission or a sale.
_KEEP_DATES = "depot", "depot", "ordering", "ordering", "stores", "ledger"


def _admin(world):
    return Person(world, "admin", "admin")


def disable_for_a_while(world, customer):
    for action in "disable", "enable":
        world.linger(0.01, 30)
        _admin(world).post(f"{action}s {customer.name}", f"/customers/{customer.id}/{action}")


def set_up_stripe(world, top_up):
    """As the docs say."""
    world.processor.by_hand("/sandbox/account", payouts="manual")
    world.processor.by_hand("/sandbox/balance", amount=top_up, currency="usd")


def open_store(world, name, *, commission_rate, payout_account):
    body = {"name": name, "location": "Level 1", "owner": "merchant", "email": "shop@example.com"}
    body |= {"commission_rate": commission_rate, "payout_account": payout_account}
    body["scale_layouts"] = [WEIGHT_LAYOUT]
    id_ = _admin(world).post(None, "/stores", body)["id"]
    store = Store(id_, name, "merchant", Changing(commission_rate), Changing(payout_account))
    world.model.stores.append(store)
    world.story.names[id_] = name
    _add_till(world, store)
    return store


def set_commission(world, store, rate):
    if _change_store(world, store, commission_rate=rate):
        store.commission_rate.set(rate, world.clocks.now())


def change_owner(world, store):
    owner = world.chance.numbered("owner").replace(" #", "")
    if _change_store(world, store, owner=owner):
        store.owner = owner
        store.payout_account.set(None, world.clocks.now())
        team = _admin(world).list(f"/stores/{store.id}/members")
        require(not team, "a new owner starts with no team", store.name)
        _add_till(world, store)


def _add_till(world, store):
    with world.chance.calm():
        path = f"/stores/{store.id}/members/till"
        _admin(world).ask(None, "PUT", path, {"role": "till"}, tries=1)


def _change_store(world, store, **fields):
    """Returns whether it was changed. No fault strikes, so that the moment is known."""
    with world.chance.calm():
        doing = f"gives {store.name} {fields}"
        return _admin(world).ask(doing, "PATCH", f"/stores/{store.id}", fields, tries=1).ok


def pay_a_store(world, order):
    world.linger(0.05, 10 * MINUTE)
    me, store = _admin(world), world.draw().choice(order.packed).product.store
    if world.does("change the payout account"):
        account = world.chance.numbered("acct_new").replace(" #", "")
        if _change_store(world, store, payout_account=account):
            store.payout_account.set(account, world.clocks.now())
    if is_emptied := world.does("empty the balance"):
        world.processor.by_hand("/sandbox/balance", amount=-(10**9), currency="usd")
    sent_at = world.clocks.now()
    told = me.post(f"pays {store.name}", "/ledger/payouts", {"store_id": store.id})
    if told.ok:
        accounts = store.payout_account.between(sent_at, world.clocks.now())
        detail = f"{store.name} is paid at {told['account']}"
        require(told["account"] in accounts, "a store is paid where it banks now", detail)
    world.linger(0.05, MINUTE)
    if is_emptied:
        world.processor.by_hand("/sandbox/balance", amount=10**9, currency="usd")
    if told.ok and not told["account"]:
        world.model.pockets.pay(told["id"], BANK, store, told["amount"])
        me.post("marks it as paid", f"/ledger/payouts/{told['id']}/paid", {"reference": "BACS"})


def set_schedule(world):
    """Round the clock, with few places. No fault strikes, so that it is surely set."""
    draw, days = world.draw(), ["mon", "tue", "wed", "thu", "fri", "sat", "sun"]
    body = {
        "hours": {day: [["00:00", "24:00"]] for day in days},
        "slot_minutes": draw.choice([60, 120]),
        "capacity": draw.choice([2, 5, 20]) * (10 if world.rush else 1),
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
        world.clocks.set_wrong(host, skew)
    leap = draw.choices([40, 20 * MINUTE, 3 * HOUR, 25 * HOUR, 8 * DAY], [8, 4, 2, 1, 0.3])[0]
    if world.fault("clock leap", name, f"{leap} s"):
        world.scheduler.leap(leap)
    if world.does("change the schedule"):
        set_schedule(world)
    if world.fault("republish", name, host.name):
        host.republish()
    host, skew = world.hosts[draw.choice(_KEEP_DATES)], draw.choice([-3 * HOUR, 3 * HOUR])
    if world.fault("clock in another time zone", name, f"{host.name} by {skew} s"):
        world.clocks.set_wrong(host, skew)
        world.linger(10, 10 * MINUTE)
        world.story.tell(f"the clock of {host.name} is put right")
        world.clocks.set_wrong(host, 0)
