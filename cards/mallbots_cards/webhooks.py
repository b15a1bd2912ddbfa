"""Sends the ledger's events to one endpoint, signed as Stripe signs them."""

import asyncio
import hmac
import logging
from collections.abc import Callable
from dataclasses import dataclass

import httpx

from mallbots_cards.funds import Funds
from mallbots_cards.ledger import Delivery, Ledger

AT_ONCE = 4
TIMEOUT_SECONDS = 10
IDLE_SECONDS = 0.2
LONGEST_BACKOFF_SECONDS = 60
GIVE_UP_SECONDS = 3 * 24 * 3600

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Webhooks:
    ledger: Ledger
    funds: Funds
    now: Callable[[], int]
    url: str
    secret: str

    async def send_for_ever(self) -> None:
        async with httpx.AsyncClient(timeout=TIMEOUT_SECONDS, trust_env=False) as client:
            while True:
                try:
                    delivered = await self._send_due(client)
                except Exception:
                    log.exception("Webhooks could not be sent.")
                    delivered = False
                # Also the pace at which an endpoint that is down is tried, whatever the backlog.
                if not delivered:
                    await asyncio.sleep(IDLE_SECONDS)

    async def _send_due(self, client: httpx.AsyncClient) -> bool:
        with self.ledger.transaction():
            self.funds.catch_up()
        due = self.ledger.deliveries(self.now(), AT_ONCE)
        accepted = await asyncio.gather(*(self._send(client, delivery) for delivery in due))
        with self.ledger.transaction():
            for delivery, done in zip(due, accepted, strict=True):
                self.ledger.attempted(delivery, None if done else self._next_attempt(delivery))
        return any(accepted)

    async def _send(self, client: httpx.AsyncClient, delivery: Delivery) -> bool:
        now = self.now()
        digest = hmac.digest(self.secret.encode(), f"{now}.{delivery.body}".encode(), "sha256")
        headers = {
            "Content-Type": "application/json; charset=utf-8",
            "Stripe-Signature": f"t={now},v1={digest.hex()}",
        }
        try:
            response = await client.post(self.url, content=delivery.body, headers=headers)
        except httpx.HTTPError:
            return False
        return response.is_success

    def _next_attempt(self, delivery: Delivery) -> int | None:
        if self.now() - delivery.created >= GIVE_UP_SECONDS:
            return None
        return self.now() + min(1 << delivery.attempts, LONGEST_BACKOFF_SECONDS)
