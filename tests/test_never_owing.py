"""The console's overview does not ask some services what they owe."""

from mallbots_cli import topology
from mallbots_console.pages.admin.owed import NEVER_OWING


def test_they_are_those_that_never_call_the_outside(start_service):
    def may_owe(service):
        return (
            "mallbots_owed_calls"
            in start_service(service).as_(None).get("http://service/metrics").text
        )

    assert {service for service in topology.WITH_DATABASE if not may_owe(service)} == NEVER_OWING
