"""Reading server-sent events."""

import json


def changes(response):
    """Each event's data, as it arrives."""
    assert response.status_code == 200, response.read()
    for line in response.iter_lines():
        if line.startswith("data: "):
            yield json.loads(line.removeprefix("data: "))
