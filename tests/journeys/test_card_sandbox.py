"""The card sandbox of the local stack is where docs/cards.md says that it is."""

import json

import httpx


def test_status_gives_its_address_and_only_the_state_file_its_key(mallbots, stack):
    status = mallbots("status", "--json").stdout
    state = stack.log_path("cards").parents[1] / "state.json"
    key = json.loads(state.read_text())["cards_key"]

    faults = httpx.get(
        f"{json.loads(status)['cards']}/sandbox/faults", headers={"Authorization": f"Bearer {key}"}
    )

    assert faults.status_code == 200
    assert key not in status
