"""A month's trade on a new account at the processor, with the books checked each night.

The account begins empty. The admin adds to it only what the reconciliation asks for.
"""

from collections import Counter
from datetime import timedelta
from fractions import Fraction
from functools import partial

from mallbots_cards.disputes import Dispute
from mallbots_cards.transfers import Transfer
from tests.simulation.judge.balance import judge_balance, unsettled_orders
from tests.simulation.network import Person
from tests.simulation.people import merchants, operators, shoppers
from tests.simulation.people.dashboard import DISPUTES
from tests.simulation.physical.pockets import BANK, PROCESSOR
from tests.simulation.scheduler import DAY, HOUR, MINUTE, START
from tests.simulation.story import require
from tests.simulation.things import half_up

DAYS = 31
# For the last sales to settle, the last disputes to end, and a payout day to come.
_QUIET_DAYS = 8
_PAYOUT_DAYS = {"payout_days": ["mon", "thu"], "payout_day_of_month": 6}
# In seconds after the mall opens, at 09:00. By then the day before has closed.
_NIGHT = 17 * HOUR


def trade_for_a_month(world, visits):
    scheduler, admin = world.scheduler, Person(world, "admin", "admin")
    with world.chance.calm():
        world.processor.by_hand("/sandbox/account", payouts="manual")
        merchants.open_stores(world, visits * DAYS)
        operators.set_schedule(world)
        admin.ask("sets the payout days", "PATCH", "/ledger/calendar", _PAYOUT_DAYS)
    for host in world.hosts.values():
        host.boot()
    endings = list(DISPUTES)
    for day in range(DAYS + _QUIET_DAYS):
        scheduler.sleep(max(0, day * DAY - scheduler.now))
        if day < DAYS:
            _trade(world, day, visits, endings)
        scheduler.sleep(day * DAY + _NIGHT - scheduler.now)
        with world.chance.calm():
            _close_the_day(world, admin, day)
    require(not endings, "the month has disputes of every ending", f"not {endings}")


def judge_month(world):
    admin = Person(world, "admin", "admin")
    payouts = admin.list("/ledger/payouts")
    stages = Counter(each["stage"] for each in payouts)
    require(set(stages) == {"paid"}, "every payout is paid", f"{stages}")
    invoices = admin.list("/ledger/commission-invoices?month=2024-01-01")
    numbers = sorted(each["number"] for each in invoices)
    require(numbers == [1, 2], "each store has one invoice for the month", f"{numbers}")
    for store in world.model.stores:
        owed = admin.get(f"/ledger/stores/{store.id}")["balance"]
        require(owed <= 0, "every store is paid all that it is owed", f"{store.name}: {owed}")
        [invoice] = (each for each in invoices if each["store_id"] == store.id)
        _judge_reports(admin, store, invoice)


def _trade(world, day, visits, endings):
    for number in range(day * visits + 1, (day + 1) * visits + 1):
        world.send_in(f"visit {number}", shoppers.visit, f"customer{number}")
        world.send_in(f"merchant {number}", merchants.keep_shop)
        world.linger(MINUTE, 20 * MINUTE)
    if endings and (intent := _undisputed_charge(world)):
        world.scheduler.spawn(f"dispute {day}", partial(_dispute, world, intent, *endings.pop()))
    if day == 12:
        world.scheduler.spawn("onboarding", partial(_set_up_an_account, world))
    if day == 20:
        _reverse_a_transfer(world)


def _undisputed_charge(world):
    """One that has paid for goods, of which none have come back."""
    for order in world.model.orders.values():
        if order.is_handed_over and not (order.refunds or order.customer.is_meddled_with):
            charged = (x for hold in order.holds for x in world.processor.intents_of(hold))
            if intent := next((each for each in charged if each.amount_received), None):
                order.customer.is_meddled_with = True
                return intent
    return None


def _dispute(world, intent, opening, *then):
    processor = world.processor
    processor.by_hand(f"/sandbox/payment_intents/{intent.id}/dispute", **opening)
    [dispute] = processor.ledger.page(Dispute, intent.id)
    for status in then:
        world.scheduler.sleep(DAY)
        processor.by_hand(f"/sandbox/disputes/{dispute.id}/move", status=status)


def _set_up_an_account(world):
    """The owner of the store that is paid by bank does so, and the review takes a day."""
    [store] = (each for each in world.model.stores if each.name == "Kiosk")
    owner, path = Person(world, store.owner, "merchant"), f"/payments/stores/{store.id}/account"
    owner.post("sets up an account", f"{path}/onboarding", {"return_url": "https://mall.example"})
    account = owner.get(path)["account"]
    for stage in "under_review", "ready":
        world.processor.by_hand(f"/sandbox/accounts/{account}", stage=stage)
        world.scheduler.sleep(DAY)
    store.payout_account.set(account, world.clocks.now())
    in_use = owner.get(f"/stores/{store.id}/settings")["payout_account"]
    require(in_use == account, "a store gets the account that its owner set up", f"{in_use}")


def _reverse_a_transfer(world):
    [made] = world.processor.ledger.page(Transfer, limit=1)
    part = max(1, made.amount // 3)
    world.processor.by_hand(f"/v1/transfers/{made.id}/reversals", amount=part)
    world.model.pockets.pay(f"reversal of {made.id}", made.destination, PROCESSOR, part)


def _close_the_day(world, admin, day):
    admin.post(None, "/payments/balance/read", tries=1)
    world.scheduler.sleep(HOUR)
    today = START.date() + timedelta(days=day + 1)
    judge_balance(world, admin, day=today - timedelta(days=1))
    claims = judge_balance(world, admin)["claims"]
    _judge_what_was_left_unpaid(world, admin, today)
    if claims["own"] < 0:
        world.story.tell(f"admin adds {-claims['own']} to the balance")
        world.processor.by_hand("/sandbox/balance", amount=-claims["own"], currency="usd")
    stores = {store.id: store for store in world.model.stores}
    for payout in admin.list("/ledger/payouts?status=pending"):
        if payout["stage"] == "to_send":
            world.model.pockets.pay(
                payout["id"], BANK, stores[payout["store_id"]], payout["amount"]
            )
            path = f"/ledger/payouts/{payout['id']}/paid"
            admin.post("pays from the bank", path, {"reference": "BACS"})


def _judge_what_was_left_unpaid(world, admin, today):
    """After a payout, a store is still owed just what it earned on sales that have not settled."""
    unsettled = unsettled_orders(world)
    for store in world.model.stores:
        entries = admin.list(f"/ledger/stores/{store.id}/statement")
        if not any((x["kind"], x["day"]) == ("payout", str(today)) for x in entries):
            continue
        earned = (x for x in entries if x["order_id"] in unsettled and x["day"] < str(today))
        due = sum(x["gross"] - x["commission"] - x["held"] for x in earned)
        # A refund that waited for the night's money is booked after the payout.
        since = (x for x in entries if x["order_id"] and x["day"] == str(today))
        later = sum(x["gross"] - x["commission"] - x["held"] for x in since)
        left = admin.get(f"/ledger/stores/{store.id}")["balance"]
        require(
            min(0, later) <= left - max(0, due) <= max(0, later),
            "a scheduled payout takes what has settled, and no more",
            f"{store.name} has {left} left on {today}, and {due} has yet to settle",
        )


def _judge_reports(admin, store, invoice):
    days, taxes = "first=2024-01-01&last=2024-01-31", Counter()
    for receipt in admin.list(f"/ledger/receipts?store_id={store.id}"):
        sign = (receipt["issued_at"] < "2024-02") * (1 if receipt["kind"] == "receipt" else -1)
        for part in receipt["taxes"]:
            taxes.update({(part["rate"], x): sign * part[x] for x in ("gross", "tax")})
    rates = admin.get(f"/ledger/stores/{store.id}/tax?{days}")["rates"]
    reported = Counter({(each["rate"], x): each[x] for each in rates for x in ("gross", "tax")})
    require(reported == taxes, "a tax report is the sum of its receipts", f"{reported}, {taxes}")
    entries = admin.list(f"/ledger/stores/{store.id}/statement?{days}")
    commission = sum(each["commission"] for each in entries)
    require(
        (invoice["gross"], invoice["tax"]) == (commission, half_up(Fraction(commission, 6))),
        "an invoice is for the month's commission, which includes the mall's tax",
        f"{store.name} has paid {commission}, and its invoice is {invoice}",
    )
