"""A rolling upgrade under load: old and new replicas share databases and consumer groups."""

from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing
from copy import deepcopy
from dataclasses import dataclass
from itertools import product

import httpx
import pytest

from tests.support.waiting import eventually
from tests.upgrade import books
from tests.upgrade.answers import changes, gist, in_common
from tests.upgrade.purchase import ON_HAND, TOTAL, Purchase
from tests.upgrade.releases import TODAY
from tests.upgrade.replicas import NEW, OLD, EitherApi, Replicas
from tests.upgrade.stored_mall import in_parallel

# These go first, so that for a while only old replicas read what new ones have made.
FIRST = ["stores", "ordering", "baskets"]
# Seconds that a stage may last. It ends sooner if its orders do, but they may need the next.
STAGE = 30


def short_pick_and_refund(purchase, cards):
    purchase.hold().place().assign().pick(loaves_missing=1).pay().refund(300)
    purchase.must_complete(cards, loaves_missing=1, refunded=300)


def basket(purchase, cards):
    purchase.fill_basket().hold().check_out().assign().pick().pay().must_complete(cards)


def cancelled_order(purchase, cards):
    purchase.hold().place().until_available().cancel()
    purchase.must_be_off(cards, "cancelled", "requested")


def cancelled_invoice(purchase, cards):
    purchase.hold().place().assign().pick(loaves_missing=2).cancel_invoice()
    purchase.must_be_off(cards, "cancelled", "requested", ON_HAND - 2)


def hold_too_small(purchase, cards):
    purchase.hold(TOTAL - 1).place().until_ended("rejected", "payment_refused")
    purchase.post(purchase.subject, f"/payments/{purchase.payment}/release")
    purchase.must_be_off(cards, "rejected", "payment_refused")


JOURNEYS = [short_pick_and_refund, basket, cancelled_order, cancelled_invoice, hold_too_small]


class Shopper(EitherApi):
    """Chooses who takes its order, and sends each POST to both ages, as a client's retry might."""

    def __init__(self, stack, replicas, seed, maker):
        super().__init__(stack, replicas, seed)
        self._maker = maker
        self.made_by = None

    def send(self, request, prefer=None):
        places_order = request.path == "/orders"
        response = super().send(request, self._maker if places_order else prefer)
        age = response.extensions["age"]
        if places_order:
            self.made_by = age
        is_final = response.status_code != 202 or request.path.endswith(("/orders", "/checkout"))
        if request.key and is_final:
            again = super().send(request, NEW if age == OLD else OLD)
            if changed := list(changes(gist(response), gist(again), request.path)):
                raise RuntimeError(f"a repeat of the {age} replica's answer differs: {changed}")
        return response


@dataclass(frozen=True)
class Rollout:
    replicas: Replicas
    # For each order: its journey, its Purchase, and the age of the replica that took it.
    orders: list
    consoles: dict


@pytest.fixture(scope="module")
def rollout(finished, tmp_path_factory):
    mall, stack = finished, finished.stack
    replicas, futures = Replicas(mall, tmp_path_factory.mktemp("replicas")), []

    def shop(journey, maker, seed):
        with closing(Shopper(stack, replicas, seed, maker)) as api:
            purchase = Purchase(api, mall.coffee)
            try:
                journey(purchase, mall.cards)
                eventually(lambda: api.read(f"/notifications?order_id={purchase.order}")["items"])
            except Exception as error:
                error.add_note(f"In {journey.__name__}: order {purchase.order}, by {api.made_by}.")
                raise
            return journey, purchase, api.made_by

    def send_shoppers(pool):
        for journey, maker in product(JOURNEYS, (NEW, OLD)):
            futures.append(pool.submit(shop, journey, maker, len(futures)))

    def let_them_shop(seconds):
        """Meanwhile, spare the parked messages their backoff. A dead letter stays dead."""
        with closing(EitherApi(stack, replicas, seed=0)) as operator:
            for _ in range(seconds // 2):
                if not wait(futures, timeout=2).not_done:
                    return
                for service in mall.services:
                    for letter in operator.letters(service, "parked"):
                        operator.post(f"/ops/{service}/dead-letters/{letter['id']}/replay")

    with ThreadPoolExecutor(40) as pool:
        try:
            # The old come first, since it is their consumer groups that the new must join.
            in_parallel(stack.stop, replicas.names, threads=10)
            replicas.start_old()
            replicas.until_consuming(members=1)
            in_parallel(replicas.start_new, FIRST)
            send_shoppers(pool)
            let_them_shop(STAGE)

            send_shoppers(pool)
            in_parallel(replicas.start_new, set(replicas.names) - set(FIRST))
            replicas.until_consuming(members=2)
            for operation in ("confirm", "capture", "cancel", "refund"):
                mall.order_fault(operation, "fail_after", times=1)
            send_shoppers(pool)
            let_them_shop(STAGE)
            consoles = {
                age: httpx.get(url, trust_env=False, follow_redirects=True, timeout=60)
                for age, url in replicas.urls["console"].items()
            }

            send_shoppers(pool)
            wait(futures[-2 * len(JOURNEYS) :], timeout=STAGE, return_when="FIRST_COMPLETED")
        finally:
            replicas.stop_old()
            in_parallel(replicas.start_new, replicas.names)
        let_them_shop(4 * STAGE)
    if failures := [future.exception() for future in futures if future.exception()]:
        raise ExceptionGroup(f"{len(failures)} of {len(futures)} orders went wrong", failures)
    mall.until_every_fault_has_struck()
    return Rollout(replicas, [future.result() for future in futures], consoles)


def test_replicas_of_both_ages_take_part(finished, rollout):
    assert rollout.replicas.served.keys() == set(product(finished.services, (OLD, NEW)))
    assert {age: page.status_code for age, page in rollout.consoles.items()} == {OLD: 200, NEW: 200}


def test_nothing_is_lost_and_no_dead_letter_remains(finished, rollout):
    books.must_be_in_order(finished, [purchase for _, purchase, _ in rollout.orders])


def test_an_old_replica_drops_nothing_from_an_order_of_a_new_one(finished, rollout):
    def among_the_new(journey):
        purchase = Purchase(finished.api, finished.coffee)
        journey(purchase, finished.cards)
        return purchase

    def views(purchase):
        order = purchase.order
        paths = {
            "order": f"/orders/{order}",
            "search": f"/search/orders/{order}",
            "list": f"/shopping-lists/{order}",
            "payment": f"/payments/{purchase.payment}",
            "invoice": f"/invoices/{order}",
            "refunds": f"/invoices/{order}/refunds",
        }
        return {name: gist(finished.api.get(path)) for name, path in paths.items()}

    # A basket's order is made by whichever replica reads the checkout, so its age is not known.
    orders = [(journey, purchase) for journey, purchase, age in rollout.orders if age == NEW]
    journeys = [journey for journey in JOURNEYS if journey is not basket]
    assert {journey for journey, _ in orders} == set(journeys)
    # A step of docs/upgrading.md, without which search lacks the SKUs.
    home = {"MALLBOTS_HOME": str(finished.stack.home)}
    TODAY.mallbots("republish", "stores", "--from-state", environment=home)
    twins = in_parallel(among_the_new, journeys * 2)
    finished.api.until_caught_up(finished.stack.databases)
    expected = {
        journey: in_common(views(one), views(other))
        for journey, one, other in zip(journeys, twins, twins[len(journeys) :], strict=False)
    }
    undone_list = {"status": 200, "body": {"status": "cancelled"}}

    dropped = []
    for journey, purchase in orders:
        found, place = views(purchase), f"{journey.__name__} {purchase.order}"
        purchase.api = finished.api  # Its own has been closed.
        history = purchase.sagas()["CreateOrder"]["history"]
        # An old cosec starts revision 1, which reserves the goods before the card is refused.
        reserved = any(entry["command"] == "CreateShoppingList" for entry in history)
        like = deepcopy(expected[journey])
        if journey is hold_too_small and reserved:
            like["list"] = undone_list
        # Three things that an old payments pod never records, as docs/upgrading.md says.
        if found["invoice"]["body"].get("lines") == []:
            like["invoice"]["body"]["lines"] = []
        if found["invoice"]["body"].get("status") == "paid":
            unrecorded = [n for n in ("paid_at", "hand_over") if not found["invoice"]["body"][n]]
            like["invoice"]["body"] |= dict.fromkeys(unrecorded)
        if [refund["made_by"] for refund in found["refunds"]["body"].get("items", [])] == [None]:
            like["refunds"]["body"]["items"][0]["made_by"] = None
        dropped += changes(like, found, place)
        dropped += changes(shared_with_search(found), found["search"]["body"], f"{place}.search")
    assert not dropped, "\n".join(dropped)


def shared_with_search(views):
    """An id differs from order to order, but not between an order and its copy."""
    order, copy = views["order"]["body"], views["search"]["body"]
    shared = {name: order[name] for name in order.keys() & copy}
    lines = zip(order["items"], copy["items"], strict=True)
    return shared | {"items": [{n: ours[n] for n in ours.keys() & its} for ours, its in lines]}
