"""`make can-i-deploy` and `make record-deployment`."""

import json
import os
import sys
from pathlib import Path

from mallbots_cli import topology
from tests.contracts.broker import Broker, BrokerError

PACTS = Path(__file__).parents[2] / "contracts/pacts"
DEPLOYABLES = [*topology.SERVICES, "cli"]


def can_i_deploy(broker, names, environment):
    # One question for all: services that consume each other could never go first one by one.
    print(broker.require_deployable(names, environment))


def record_deployment(broker, names, environment):
    for name in names:
        print(broker.record_deployment(name, environment))


COMMANDS = {"can-i-deploy": can_i_deploy, "record-deployment": record_deployment}


def main(command, pacts=PACTS):
    try:
        chosen, environment = _chosen(), _required("ENVIRONMENT", "such as test or production")
        _required("PACT_BROKER_BASE_URL", "the address of the Pact Broker")
        # The broker has never heard of a service that is in no pact, and would refuse it.
        if names := sorted(chosen & _parties(pacts)):
            COMMANDS[command](Broker.from_environment(), names, environment)
        else:
            print(f"No pact names {' or '.join(sorted(chosen))}, so the broker is not asked.")
    except BrokerError as error:
        sys.exit(str(error))


def _chosen():
    choices = f"all, or some of {' '.join(DEPLOYABLES)}"
    names = set(_required("SERVICE", choices).split())
    if names == {"all"}:
        return set(DEPLOYABLES)
    if unknown := sorted(names.difference(DEPLOYABLES)):
        raise BrokerError(f"there is no service {' or '.join(unknown)}: choose {choices}")
    return names


def _required(name, hint):
    if not (value := os.environ.get(name, "").strip()):
        raise BrokerError(f"set {name}: {hint}")
    return value


def _parties(folder):
    if not (pacts := [json.loads(path.read_bytes()) for path in folder.glob("*.json")]):
        raise BrokerError(f"{folder} holds no pacts")
    return {pact[role]["name"] for pact in pacts for role in ("consumer", "provider")}


if __name__ == "__main__":
    main(sys.argv[1])
