from contextlib import contextmanager

import pytest
from pact import Pact, match

from mallbots_cli.client import ApiError, Client
from tests.contracts.consumer import JSON, PACTS, exactly, shaped_like

pytestmark = pytest.mark.usefixtures("consumer")


@contextmanager
def stores(case, file, status, answer):
    """Not `Consumer.calls`, whose requests are JSON."""
    state = "a store is open"
    pact = Pact("cli", "stores").with_specification("V4")
    (
        pact.upon_receiving(f"{Client.import_products.__qualname__} of {case} once {state}")
        .given(state)
        .with_request("POST", "/api/v1/stores/store-1/products/import")
        .with_query_parameter("dry_run", "false")
        .with_header("Authorization", match.regex("Bearer t", regex="^Bearer .+"))
        .with_header("Idempotency-Key", match.like(f"key-{status}"))
        .with_body(file, "text/csv; charset=utf-8")
        .will_respond_with(status)
        .with_body(shaped_like(answer), JSON if status < 400 else "application/problem+json")
    )
    with pact.serve("127.0.0.1") as server, Client(str(server.url), "token", patience=0) as client:
        yield client
    pact.write_file(PACTS)


def test_it_imports_a_file():
    file = "sku,name,price,stock,shelf\ntea,Tea,3,-1,top\n"
    row = {"row": 2, "sku": "tea", "product_id": "product-1", "stock": 0, "note": "Read as 0"}
    answer = {"created": 1, "updated": 0, "unchanged": 0, "skipped": 0} | {
        "layout": exactly("plain"),
        "ignored_columns": ["shelf"],
        "rows": [row | {"outcome": exactly("created")}],
    }

    with stores("a good file", file, 200, answer) as client:
        imported = client.import_products("store-1", file.encode(), "utf-8")
    assert (imported.rows[0].product_id, imported.rows[0].stock) == ("product-1", 0)


def test_it_learns_which_rows_are_bad():
    file = "sku,name,price\ntea,,3\n"
    errors = [{"row": 2, "message": "the name is blank"}]
    answer = {"code": "invalid_request", "detail": "row 2: the name is blank", "errors": errors}

    with stores("a bad file", file, 422, answer) as client, pytest.raises(ApiError) as refusal:
        client.import_products("store-1", file.encode(), "utf-8")
    assert [fault.model_dump() for fault in refusal.value.errors] == errors
