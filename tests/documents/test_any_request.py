import pytest

from mallbots_cards.app import create_app as create_cards
from mallbots_cli import topology
from tests.documents import records
from tests.documents.fuzzing import fuzz
from tests.documents.published import operations_of, published
from tests.support.servers import serving

KEY = "sk_test_documents"


@pytest.fixture
def cards_url(tmp_path, monkeypatch):
    monkeypatch.setenv("MALLBOTS_CARDS_LEDGER", str(tmp_path / "ledger.sqlite"))
    monkeypatch.setenv("MALLBOTS_STRIPE_KEY", KEY)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with serving(create_cards()) as url:
        yield url


@pytest.fixture
def fuzz_service(start_service, issuer, cards_url):
    def run(name, document):
        rig = start_service(name, stores_url=stores_url, stripe_url=cards_url, stripe_key=KEY)

        def new_records():
            return getattr(records, name)(rig, stores) | records.dead_letter(rig)

        with serving(rig.service) as url:
            return fuzz(document, url, issuer.token("admin", ["admin"]), new_records)

    stores = start_service("stores")
    with serving(stores.service) as stores_url:
        yield run


@pytest.mark.parametrize("service", topology.WITH_DATABASE)
def test_no_request_gets_a_500_or_an_answer_that_breaks_the_document(service, fuzz_service):
    document = published(f"openapi/{service}")

    findings = fuzz_service(service, document)

    assert not findings.faults, "\n\n".join(findings.faults)
    never_succeeded = operations_of(document).keys() - findings.succeeded
    assert not never_succeeded, "Add what these need to tests/documents/records.py."


def test_an_answer_that_lacks_a_promised_field_is_found(fuzz_service):
    document, path = published("openapi/customers"), "/api/v1/customers/{customer_id}"
    document["paths"] = {path: {"get": document["paths"][path]["get"]}}
    document["components"]["schemas"]["CustomerView"]["required"].append("nickname")

    findings = fuzz_service("customers", document)

    assert "nickname" in "".join(findings.faults)
