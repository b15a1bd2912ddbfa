"""The real card sandbox, at the far end of a bad line."""

import json
import os
from collections import Counter
from functools import partial
from pathlib import Path
from unittest.mock import patch
from urllib.parse import urlencode

import httpx
import stripe

from mallbots_cards import app
from mallbots_cards.disputes import Dispute
from mallbots_cards.domain import PaymentIntent
from mallbots_cards.ledger import Ledger
from mallbots_cards.transfers import Transfer
from tests.simulation.judge.counter import see_capture
from tests.simulation.network import serve
from tests.simulation.physical.pockets import PROCESSOR, lost_in
from tests.simulation.scheduler import HOUR, MINUTE

KEY, WEBHOOK_SECRET = "sk_test_simulation", "whsec_simulation"
# A call that has been on its way for longer never arrives.
_LONGEST_WAY = 2 * MINUTE
_EFFECTS = {
    "card error before acting": "fail",
    "card error after acting": "fail_after",
    "card rate limit": "rate_limit",
}


class Processor:
    def __init__(self, world, *, sends_webhooks):
        self._world, self._scheduler, self._chance = world, world.scheduler, world.chance
        self._sends_webhooks = sends_webhooks
        # It keeps every event for us to take, and its own sender never runs.
        self.ledger = Ledger(Path(":memory:"), gets_webhook=lambda: True)
        environment = {"MALLBOTS_CARDS_LEDGER": "unused", "MALLBOTS_STRIPE_KEY": KEY}
        with (
            patch.dict(os.environ, environment),
            patch.object(app, "Ledger", return_value=self.ledger),
        ):
            self._app = app.create_app(self._now, is_set_up=False)
        # By our hold's id, and back.
        self._intents, self._holds = {}, {}
        self._waiting_reads, self._overtaken = Counter(), set()
        self._at_the_bank = set()

    def intents_of(self, hold):
        return [self.ledger.intent(id_, self._now()) for id_ in self._intents.get(hold, [])]

    def disputes_of(self, hold):
        intents = self.intents_of(hold)
        return [dispute for intent in intents for dispute in self.ledger.page(Dispute, intent.id)]

    def by_hand(self, path, **fields):
        """What a person, a bank or a cardholder does there. It may not be possible just then."""
        if path.startswith("/v1"):
            return self._serve("POST", path, {}, urlencode(fields).encode()).is_success
        headers = {"Content-Type": "application/json"}
        return self._serve("POST", path, headers, json.dumps(fields).encode()).is_success

    def call(self, request):
        world, target = self._world, request.url.raw_path.decode()
        if not self._scheduler.task.hosts:
            return self._serve(request.method, target, dict(request.headers), request.read())
        name = self._scheduler.task.next_name("card call")
        hold = next((self._holds[part] for part in target.split("/") if part in self._holds), None)
        what = f"{request.method} {target.partition('?')[0]}"
        if hold:
            what = what.replace(self._intents[hold][-1], hold)
        strikes = partial(world.fault, where=name, what=what)
        if hold and request.method == "GET":
            self._perhaps_overtake(hold, strikes)
        sent_at, life = self._scheduler.now, partial(self._chance.between, name=name)

        def arrive():
            if self._scheduler.now - sent_at > _LONGEST_WAY:
                return None
            self._order_a_fault(strikes, target, hold)
            answer = self._serve(request.method, target, dict(request.headers), request.read())
            if target.endswith("/capture") and answer.is_success:
                see_capture(world.model, hold, answer.json()["amount_received"])
            return answer

        answer = None
        if strikes("late card call"):
            self._scheduler.spawn(name, arrive, after=life(8, MINUTE))
        elif not strikes("lost card call"):
            world.pause(life(0.02, 0.5))
            answer = arrive()
        is_overtaking = self._waiting_reads[hold] and strikes("lost answer while a read waits")
        if request.method == "POST" and hold in self._overtaken:
            self._overtaken.remove(hold)
            is_overtaking = True
        if answer is None or is_overtaking or strikes("lost card answer"):
            world.pause(8)
            raise httpx.ReadTimeout("No answer.")
        # The long wait stands for a process that froze with the answer in hand.
        world.pause(life(1, 5 * MINUTE) if strikes("late card answer") else life(0.02, 0.5))
        return answer

    def _perhaps_overtake(self, hold, strikes):
        if self._scheduler.task.name.startswith("webhook/") and strikes("overtaken webhook"):
            # The answer to the next change is lost, so only this old read brings the news.
            self._overtaken.add(hold)
        elif not strikes("overtaken read"):
            return
        self._wait_for_a_change(hold)

    def _wait_for_a_change(self, hold):
        """The caller freezes just before it asks, and wakes when the answer has changed."""
        before = self.intents_of(hold)[-1].status

        def has_changed():
            return self.intents_of(hold)[-1].status != before

        self._waiting_reads[hold] += 1
        try:
            with self._world.outside():
                self._world.wait_until(has_changed, about=hold, seconds=20 * MINUTE)
        finally:
            self._waiting_reads[hold] -= 1

    def _order_a_fault(self, strikes, target, hold):
        order = partial(self.by_hand, "/sandbox/faults", operation="*")
        if hold and target.endswith(("/capture", "/cancel")) and strikes("card refusal"):
            self._world.model.meddle_with(hold)
            order(effect="refuse", code="charge_invalid_parameter")
        elif target == "/v1/transfers" and strikes("error after a transfer"):
            order(effect="fail_after")
        elif effect := next((e for fault, e in _EFFECTS.items() if strikes(fault)), None):
            order(effect=effect)
        else:
            return
        # A replayed call takes no fault, and it must not be left for another's.
        self._scheduler.after(0, partial(self._request, "DELETE", "/sandbox/faults", {}, b""))

    def _serve(self, method, target, headers, body):
        answer = self._request(method, target, headers, body)
        if method == "POST" and target == "/v1/payment_intents":
            # Whatever it answered, it may have made one.
            for intent in self.ledger.page(PaymentIntent, limit=1):
                if intent.id not in self._holds:
                    self._holds[intent.id] = hold = intent.metadata["payment_id"]
                    self._intents.setdefault(hold, []).append(intent.id)
        if method == "POST" and target == "/v1/transfers":
            for made in self.ledger.page(Transfer, limit=1):
                self._world.model.pockets.pay(made.id, PROCESSOR, made.destination, made.amount)
        for delivery in self.ledger.deliveries(2**62, 100):
            self.ledger.attempted(delivery, None)
            self._take_event(delivery.body)
        return answer

    def _request(self, method, target, headers, body):
        headers = {name.lower(): value for name, value in headers.items()}
        return serve(self._app, method, target, headers | {"authorization": f"Bearer {KEY}"}, body)

    def _take_event(self, body):
        world, event = self._world, json.loads(body)
        thing = event["data"]["object"]
        hold = self._holds[thing.get("payment_intent") or thing["id"]]
        amount = thing.get("amount_received") or thing["amount"]
        what = f"{event['type']} of {amount} on {hold}"
        world.story.tell(f"the processor has {what}")
        self._move_coins(thing, hold)
        world.wake_watchers_of(hold)
        # The bank hears of a refund once the mall's balance has covered it.
        is_sent = thing["status"] == "succeeded" or thing.get("pending_reason") == "processing"
        if thing["object"] == "refund" and is_sent and thing["id"] not in self._at_the_bank:
            self._at_the_bank.add(thing["id"])
            self._scheduler.spawn(f"bank/{thing['id']}", partial(self._bank, thing, hold))
        name = f"webhook/{event['id']}"
        if self._sends_webhooks and not world.fault("lost webhook", name, what):
            for again in range(1 + world.fault("repeated webhook", name, what)):
                is_late = again or world.fault("late webhook", name, what)
                delay = self._chance.between(0.05, HOUR if is_late else 2, f"{name}/{again}")
                self._scheduler.spawn(f"{name}/{again}", partial(self._send, body), after=delay)

    def _move_coins(self, thing, hold):
        pockets = self._world.model.pockets
        customer = self._world.model.owners_of_holds.get(hold)
        if thing["object"] == "payment_intent":
            pockets.pay(thing["id"], customer, PROCESSOR, thing["amount_received"])
        elif thing["object"] == "refund":
            has_moved = thing["status"] == "succeeded"
            pockets.pay(thing["id"], PROCESSOR, customer, thing["amount"] * has_moved)
        else:
            pockets.pay(thing["id"], PROCESSOR, customer, lost_in(Dispute.model_validate(thing)))

    def _send(self, body):
        for pause in 5, MINUTE, HOUR:
            signature = stripe.WebhookSignature.generate_signature_header(body, WEBHOOK_SECRET)
            headers = {"Stripe-Signature": signature, "Content-Type": "application/json"}
            path = "/api/v1/payments/webhook"
            answer = self._world.network.send("POST", path, headers, body.encode())
            if answer and answer.is_success:
                return
            self._scheduler.sleep(pause)

    def _bank(self, refund, hold):
        is_returned = not self._chance.is_calm and self._chance.does(
            "return a refund", refund["id"]
        )
        if is_returned or refund["status"] == "pending":
            self._scheduler.sleep(self._chance.between(1, HOUR, refund["id"]))
            if is_returned:
                self._world.model.meddle_with(hold)
            self.by_hand(f"/sandbox/refunds/{refund['id']}/settle", succeeded=not is_returned)

    def _now(self):
        return int(self._scheduler.clock().timestamp())
