import socket

import pytest

from mallbots_chassis.testing.servers import serving
from mallbots_cli import topology
from tests.contracts.api.ops import OWING
from tests.documents import records
from tests.documents.fuzzing import fuzz
from tests.documents.published import operations_of, published

# Or each made-up order id would be waited for, and each real one followed for minutes.
BRIEF_STREAMS = {"stream_wait": 0.3, "stream_lifetime": 0.01}
# No made-up request has a valid signature. Payments' own tests send some that do.
SIGNED = {"POST /api/v1/payments/webhook"}


@pytest.fixture
def fuzz_service(start_service, issuer, cards_settings, monkeypatch):
    # A webhook's made-up name is never looked up.
    resolve = socket.getaddrinfo
    monkeypatch.setattr(
        socket, "getaddrinfo", lambda _host, *rest, **named: resolve("127.0.0.1", *rest, **named)
    )
    settings = cards_settings | BRIEF_STREAMS | {"webhook_allow_private": True}

    def run(name, document, boundaries=False):
        rig = start_service(name, stores_url=stores_url, **settings)

        def new_records():
            return getattr(records, name)(rig, stores) | records.dead_letter(rig)

        with serving(rig.service) as url:
            token = issuer.token("admin", ["admin"])
            return fuzz(document, url, token, new_records, boundaries=boundaries)

    stores = start_service("stores")
    with serving(stores.service) as stores_url:
        yield run


@pytest.mark.parametrize(
    ("service", "boundaries"),
    [
        ("ordering", False),
        *(pytest.param(name, True, marks=pytest.mark.slow) for name in topology.WITH_DATABASE),
    ],
)
def test_no_request_gets_a_500_or_an_answer_that_breaks_the_document(
    service, boundaries, fuzz_service
):
    document = published(f"openapi/{service}")

    findings = fuzz_service(service, document, boundaries)

    assert not findings.faults, "\n\n".join(findings.faults)
    never_succeeded = operations_of(document).keys() - findings.succeeded - SIGNED
    if service not in OWING:
        never_succeeded.remove(f"POST /api/v1/ops/{service}/owed-calls/{{call_id}}/retry")
    assert not never_succeeded, "Add what these need to tests/documents/records.py."


def test_an_answer_that_lacks_a_promised_field_is_found(fuzz_service):
    document, path = published("openapi/customers"), "/api/v1/customers/{customer_id}"
    document["paths"] = {path: {"get": document["paths"][path]["get"]}}
    document["components"]["schemas"]["CustomerView"]["required"].append("nickname")

    findings = fuzz_service("customers", document)

    assert "nickname" in "".join(findings.faults)
