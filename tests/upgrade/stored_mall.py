"""A mall that a release fills and today's code takes over."""

import traceback
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial

from tests.support.mall import CardProcessor, answer
from tests.support.waiting import eventually
from tests.upgrade import money_stories, stock_stories, stories
from tests.upgrade.answers import gist, market_paths_about, paths_about
from tests.upgrade.api import PATIENCE, Api, Request
from tests.upgrade.market_purchase import MarketPurchase
from tests.upgrade.outboxes import Outboxes
from tests.upgrade.purchase import COFFEE, Purchase, stock_a_store

# No saga sends a command again by itself, which would hide that the first was dropped.
SETTINGS = {"MALLBOTS_STEP_TIMEOUT": "3600", "MALLBOTS_SAGA_DEADLINE": "7200"}
UNTIL_LIFTED = 10_000
MARKET_STORIES = {
    story.__name__.replace("_", " "): story
    for story in stock_stories.STORIES + money_stories.STORIES
}


def in_parallel(act, arguments, threads=8):
    with ThreadPoolExecutor(threads) as pool:
        return list(pool.map(act, arguments))


class StoredMall:
    def __init__(self, release, stack):
        self.release, self.stack = release, stack
        self.api = self.cards = None
        self.purchases, self._stories = {}, {}
        # Slots, weights, marks, counts and the books came with 0.2.0.
        self._is_a_market = release.name != "0.1.0"
        self._at_rest = stories.AT_REST | (MARKET_STORIES if self._is_a_market else {})

    def fill(self):
        """Run the release, leave every story at its last `yield`, and take the stack down."""
        self.released_command("up", **SETTINGS, MALLBOTS_MAX_ATTEMPTS="3")
        self._connect()
        self.services = list(self.stack.databases)
        self.coffee_store, self.coffee = stock_a_store(self.api, "Coffee", COFFEE, 1000)
        if self._is_a_market:
            answer(
                self.api.send(Request("admin", "PUT", "/pickup/schedule", stock_stories.SCHEDULE))
            )
        everything = self._at_rest | stories.UNANSWERED | stories.UNSENT
        with Outboxes(self.stack) as self.outboxes:
            in_parallel(self._begin, everything.items())
        self._until_at_rest()
        self._paths = self._paths_at_rest()
        self.answers_before = self._answers()
        self._fail_outside()
        self.released_command("down")

    def upgrade(self):
        self.stack.up(SETTINGS)
        self._connect()
        for purchase in self.purchases.values():
            purchase.api = self.api
        # A service that newly reads a topic from its start must not change a figure either.
        self.api.until_caught_up(self.stack.databases)
        self.answers_after = self._answers()
        used = [pair for name in self._at_rest for pair in self.purchases[name].answered]
        self.repeats = in_parallel(self._repeat, used)

    def finish(self):
        """Run the rest of every story. Returns the traceback of each that failed."""

        def failure(name):
            try:
                assert next(self._stories[name], "ended") == "ended"
            except Exception:
                return f"{name}:\n{traceback.format_exc()}"

        # Enough threads that the stories which fail all wait at once.
        return list(filter(None, in_parallel(failure, self._stories, threads=24)))

    def unexcused(self, changes):
        """The changes to its answers that no story has said to be right."""
        excuses = [text for purchase in self.purchases.values() for text in purchase.may_change]
        # A saga's `step` counts the steps of today's plan.
        excuses.append("].step: ")
        return [change for change in changes if not any(text in change for text in excuses)]

    def released_command(self, *arguments, **environment):
        environment["MALLBOTS_HOME"] = str(self.stack.home)
        return self.release.mallbots(*arguments, environment=environment)

    def close(self):
        for client in filter(None, (self.api, self.cards)):
            client.close()

    def _connect(self):
        self.close()
        self.api = Api(self.stack)
        key = self.stack.environment("cards")["MALLBOTS_STRIPE_KEY"]
        self.cards = CardProcessor(self.stack.cards_url, key)

    def _begin(self, named_story):
        name, story = named_story
        is_at_the_market = name in MARKET_STORIES
        purchase = MarketPurchase(self.api) if is_at_the_market else Purchase(self.api, self.coffee)
        self.purchases[name], self._stories[name] = purchase, story(purchase, self)
        self._advance(name)

    def _advance(self, name):
        try:
            next(self._stories[name])
        except Exception as error:
            error.add_note(f"In the story {name!r}, on release {self.release.name}.")
            raise

    def _until_at_rest(self):
        def has_sent_its_mail(order):
            found = self.api.read(f"/notifications?order_id={order}")["items"]
            return all(notification["status"] != "pending" for notification in found)

        self.api.until_caught_up(self.services)
        for order in filter(None, (purchase.order for purchase in self.purchases.values())):
            eventually(partial(has_sent_its_mail, order), PATIENCE)

    def _fail_outside(self):
        self.released_command("stop", "mail")
        self._order_fault("retrieve", "fail")
        for operation in ("confirm", "capture", "cancel", "refund"):
            self._order_fault(operation, "fail_after")
        in_parallel(self._advance, stories.UNANSWERED)
        self._until_every_fault_has_struck(but="retrieve")
        self.released_command("stop", "cards")
        in_parallel(self._advance, stories.UNSENT)

    def _order_fault(self, operation, effect):
        fault = {"operation": operation, "effect": effect, "times": UNTIL_LIFTED}
        answer(self.cards.http.post("/sandbox/faults", json=fault), 201)

    def _until_every_fault_has_struck(self, but):
        def struck():
            faults = answer(self.cards.http.get("/sandbox/faults"))
            assert all(fault["struck"] for fault in faults if fault["operation"] != but), faults
            return True

        eventually(struck, PATIENCE)

    def _paths_at_rest(self):
        purchases = [self.purchases[name] for name in self._at_rest]
        paths = [path for purchase in purchases for path in paths_about(purchase)]
        if self._is_a_market:
            paths += [path for purchase in purchases for path in market_paths_about(purchase)]
            paths += ["/pickup/schedule"]
        paths += [f"/stores/{self.coffee_store}/{part}" for part in ("history", "products")]
        paths += [f"/products/{self.coffee}/history", "/products?q=coffee"]
        for listing in ("/customers", "/stores", "/products"):
            # A client may be between two pages when the upgrade comes.
            cursor = self.api.read(f"{listing}?limit=5")["next_cursor"]
            paths += [f"{listing}?limit=5", f"{listing}?limit=5&cursor={cursor}"]
        return paths

    def _answers(self):
        found = in_parallel(lambda path: gist(self.api.get(path)), self._paths)
        return dict(zip(self._paths, found, strict=True))

    def _repeat(self, used):
        """The request, its first answer, its answer today, and that to another body."""
        request, first = used
        other = None
        if "amount" in (request.body or {}):
            other = self.api.send(replace(request, body=request.body | {"amount": 77}))
        return request, first, self.api.send(request), other
