import asyncio

import pytest

from mallbots_cli import topology
from mallbots_console.api_docs.fetching import describe


@pytest.mark.parametrize("service", topology.WITH_DATABASE)
def test_it_reads_each_services_own_document(consumer, service):
    path = f"/api/v1/ops/{service}/status"
    document = {"paths": {path: {"get": {"operationId": f"{service}_get_status"}}}}
    with consumer.calls(
        describe, service, "it is running", "GET /openapi.json", answer=document
    ) as url:
        merged = asyncio.run(describe({service: url}))

    assert merged["paths"].keys() == {path}
