"""`make contracts`: run the tests, and tell the broker whether they passed."""

import os
import subprocess
import sys
from pathlib import Path

from tests.contracts import outcome
from tests.contracts.broker import Broker, BrokerError
from tests.contracts.deployments import DEPLOYABLES
from tests.contracts.parties import PACTS, parties_in
from tests.contracts.versions import current_version


def run_tests(arguments):
    command = [sys.executable, "-m", "pytest", Path(__file__).parent, *arguments]
    return subprocess.run(command, check=False).returncode


def main(arguments, run_tests=run_tests, pacts=PACTS):
    try:
        if not (broker := Broker.from_environment()):
            return run_tests(arguments)
        if arguments or os.environ.get("PYTEST_ADDOPTS"):
            print("Options for pytest may leave tests out, so this run cannot allow a deploy.")
            return run_tests(arguments)
        # First, so that a run that is killed has not passed.
        outcome.withdraw_pass(broker, DEPLOYABLES)
        before = current_version()
        if status := run_tests([]):
            return status
        if current_version() == before:
            outcome.record_pass(broker, parties_in(pacts))
        else:
            print("Pacts or other files changed during this run, so it cannot allow a deploy.")
        return 0
    except BrokerError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
