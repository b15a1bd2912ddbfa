"""Starts the two services on the local stack, and asks them for three trips."""

import os
import shlex
from pathlib import Path
from typing import Any

import httpx
import platformdirs
from mallbots_cli.client import wait_for
from mallbots_cli.failure import explained
from mallbots_cli.stack import Stack


def main() -> None:
    home = os.environ.get("MALLBOTS_HOME") or platformdirs.user_data_path("mallbots-trip")
    stack = Stack(Path(home))
    stack.up(topology=Path(__file__).with_name("topology.yaml"))
    with httpx.Client(base_url=f"{stack.url}/api/v1", trust_env=False) as api:
        for city in "Lisbon", "Atlantis", "Atlantis":
            trip = travel_to(city, api)
            ending = trip["hotel"] or trip["reason"]
            print(f"{city:<10}{trip['status']:<13}seat {trip['seat']}, {ending}")
    print("\nThe services are still running. To reach them, or to stop them:")
    print(f"  export MALLBOTS_HOME={shlex.quote(str(stack.home))} TRIPS={stack.url}/api/v1/trips")
    print("  .venv/bin/mallbots down")


def travel_to(city: str, api: httpx.Client) -> dict[str, Any]:
    trip_id = api.post("/trips", json={"city": city}).raise_for_status().json()["id"]

    def ended() -> dict[str, Any] | None:
        trip: dict[str, Any] = api.get(f"/trips/{trip_id}").raise_for_status().json()
        return trip if trip["status"] in ("completed", "compensated") else None

    return wait_for(f"the trip to {city}", ended)


if __name__ == "__main__":
    with explained():
        main()
