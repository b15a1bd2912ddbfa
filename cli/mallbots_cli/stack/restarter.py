"""Restarts failed connectors, as Strimzi's `autoRestart` does in a cluster.

Kafka Connect never does. Debezium rides out a database crash while it streams,
but fails for good if the crash comes while it is starting.
"""

import sys
import time
from contextlib import suppress
from datetime import UTC, datetime

import httpx

EVERY_SECONDS = 3


def restart_failed(connect: httpx.Client) -> None:
    connectors = connect.get("/connectors?expand=status").raise_for_status().json()
    for name, connector in connectors.items():
        parts = [connector["status"]["connector"], *connector["status"]["tasks"]]
        if failed := [part for part in parts if part["state"] == "FAILED"]:
            cause = failed[0].get("trace", "").partition("\n")[0]
            print(f"{datetime.now(UTC):%FT%TZ} restarting {name}: {cause}")
            connect.post(f"/connectors/{name}/restart?includeTasks=true&onlyFailed=true")


if __name__ == "__main__":
    with httpx.Client(base_url=sys.argv[1], trust_env=False) as client:
        while True:
            with suppress(httpx.HTTPError):  # Connect is down, and its supervisor sees to that.
                restart_failed(client)
            time.sleep(EVERY_SECONDS)
