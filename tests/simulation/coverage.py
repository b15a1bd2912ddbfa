"""What some runs reached, beside all that there is to reach."""

import re
from collections import defaultdict
from importlib import import_module
from pathlib import Path

import psycopg

from mallbots_chassis.refusal import Refusal
from mallbots_cli import topology
from mallbots_cosec.cancel_order import CANCEL_ORDER
from mallbots_cosec.create_order import CREATE_ORDER
from mallbots_payments.domain.discrepancy import Kind
from tests.simulation.chance import ACTIONS, FAULTS

_CONTRACTS = Path(__file__).parents[2] / "contracts"
_TRANSITIONS = """SELECT DISTINCT concat_ws(' ', name, command, kind)
                  FROM saga_history JOIN sagas ON sagas.id = saga_id"""
# The other commands are never refused.
_REFUSABLE = (
    "AuthorizeCustomer",
    "ConfirmPayment",
    "CreateShoppingList",
    "ReserveSlot",
    "ApproveOrder",
)


def saga_transitions(cosec_url):
    with psycopg.connect(cosec_url) as connection:
        return {transition for (transition,) in connection.execute(_TRANSITIONS)}


class Reached:
    def __init__(self):
        self.by_kind = defaultdict(set)

    def add(self, reached):
        for kind, names in reached.items():
            self.by_kind[kind] |= names

    def missed(self, kind):
        return sorted(_all_there_is()[kind] - self.by_kind[kind])

    def report(self):
        for kind, possible in _all_there_is().items():
            yield f"\n{kind.capitalize()}: {len(self.by_kind[kind] & possible)} of {len(possible)}"
            yield f"  reached: {', '.join(sorted(self.by_kind[kind] & possible))}"
            yield f"  never: {', '.join(self.missed(kind)) or '-'}"


def _all_there_is():
    messages = (_CONTRACTS / "asyncapi.yaml").read_text()
    statuses = re.findall(r"name: mallbots\.([\w-]+\.[\w-]+)\.v1", messages)
    return {
        "saga transitions": set(_transitions()),
        "statuses and other messages": {
            s for s in statuses if not s.startswith(("reply", "pulse"))
        },
        "refusals": {refusal.code for refusal in _kinds_of_refusal()},
        "discrepancies": set(Kind),
        "faults": set(FAULTS),
        "actions": set(ACTIONS),
    }


def _transitions():
    yield f"{CREATE_ORDER.name} aborted"
    yield f"{CREATE_ORDER.name} retried"
    for plan in CREATE_ORDER, CANCEL_ORDER:
        for command in (each.__name__ for types in plan.commands.values() for each in types):
            for kind in "sent", "succeeded", "timed_out", "ignored":
                yield f"{plan.name} {command} {kind}"
            if command in _REFUSABLE:
                yield f"{plan.name} {command} refused"


def _kinds_of_refusal():
    """Those of the services' own rules, as opposed to the chassis's."""
    for name in topology.WITH_DATABASE:
        import_module(f"mallbots_{name}.app")
    return [kind for kind in Refusal.__subclasses__() if "chassis" not in kind.__module__]
