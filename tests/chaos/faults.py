"""What goes wrong. Each fault returns its description only if it really struck."""

import time
from contextlib import suppress

import httpx

from mallbots_cli import topology

DATABASES = [f"postgres-{service}" for service in topology.WITH_DATABASE]
# Every order needs Kafka and Connect, so each is struck as often as three other components.
TARGETS = [*topology.WITH_DATABASE, *DATABASES, "cards", "mail", "ingress"]
TARGETS += ["kafka", "connect"] * 3


def plan(chance, count):
    """A list of (function, arguments): the same for the same seed."""
    faults = []
    for kind in chance.choices([kill, outage, card_trouble], [6, 2, 2], k=count):
        if kind is card_trouble:
            operation = chance.choice(["create", "confirm", "capture", "cancel", "refund"])
            arguments = (
                operation,
                chance.choice(["fail", "fail_after", "drop"]),
                chance.randint(1, 8),
            )
        else:
            arguments = (
                chance.choice(TARGETS),
                *([chance.randint(1, 6)] if kind is outage else []),
            )
        faults.append((kind, arguments))
    return faults


def kill(stack, _cards, name):
    # It does not wait for the restart, so the next fault may well overlap this one.
    stack.wait_ready(name)
    stack.kill(name)
    return f"killed {name}"


def outage(stack, _cards, name, seconds):
    stack.wait_ready(name)
    stack.stop(name)
    time.sleep(seconds)
    stack.start(name)
    return f"stopped {name} for {seconds} s"


def card_trouble(stack, cards, operation, effect, times):
    stack.wait_ready("cards")
    cards.http.delete("/sandbox/faults")
    fault = {"operation": operation, "effect": effect, "times": times}
    cards.http.post("/sandbox/faults", json=fault).raise_for_status()
    for _ in range(40):
        with suppress(httpx.TransportError):
            if any(fault["struck"] for fault in cards.http.get("/sandbox/faults").json()):
                return f"made the card processor {effect} on {operation}"
        time.sleep(0.25)
    return None
