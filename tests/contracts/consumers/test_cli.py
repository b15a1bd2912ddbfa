import httpx
import pytest

from mallbots_cli import topology
from mallbots_cli.container.cluster import delivery_fault


@pytest.mark.parametrize("service", topology.WITH_DATABASE)
def test_it_sees_that_a_service_delivers(consumer, service):
    with (
        consumer.calls(delivery_fault, service, "a pulse has come back", "GET /deliveryz") as url,
        httpx.Client(trust_env=False) as http,
    ):
        assert delivery_fault(http, url, wait=0) is None
