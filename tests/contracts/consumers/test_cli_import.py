from contextlib import contextmanager
from datetime import UTC, datetime

import pytest

from mallbots_cli.client import ApiError, Client
from tests.contracts.consumer import Text, exactly


@pytest.fixture
def stores(consumer):
    @contextmanager
    def expect(case, file, status, answer):
        request = "POST /api/v1/stores/store-1/products/import?dry_run=false"
        state, body = "a store is open", Text(file, "text/csv; charset=utf-8")
        expected = {"case": case, "body": body, "status": status, "answer": answer}
        with (
            consumer.calls(Client.import_products, "stores", state, request, **expected) as url,
            Client(url, "token", patience=0) as client,
        ):
            yield client

    return expect


def test_it_imports_a_file(stores):
    file = "sku,name,price,stock,shelf\ntea,Tea,3,-1,top\n"
    row = {"row": 2, "sku": "tea", "product_id": "product-1", "stock": 0, "note": "Read as 0"}
    row["tracked"] = False
    answer = {"created": 1, "updated": 0, "unchanged": 0, "skipped": 0} | {
        "layout": exactly("plain"),
        "ignored_columns": ["shelf"],
        "added_again": [],
        "rows": [row | {"outcome": exactly("created")}],
    }

    with stores("a good file", file, 200, answer) as client:
        imported = client.import_products("store-1", file.encode(), "utf-8")
    assert (imported.rows[0].product_id, imported.rows[0].stock) == ("product-1", 0)


def test_it_learns_which_rows_are_bad(stores):
    file = "sku,name,price\ntea,,3\n"
    errors = [{"row": 2, "message": "the name is blank"}]
    answer = {"code": "invalid_request", "detail": "row 2: the name is blank", "errors": errors}

    with stores("a bad file", file, 422, answer) as client, pytest.raises(ApiError) as refusal:
        client.import_products("store-1", file.encode(), "utf-8")
    assert [fault.model_dump() for fault in refusal.value.errors] == errors


def test_it_counts_many_products(consumer):
    options = {"basis": "unsold", "only_uncounted": False, "dry_run": False}
    body = {"store_id": "store-1", "counts": [{"sku": "tea", "quantity": 1}]} | options
    counted = {"sku": "tea", "outcome": exactly("updated"), "before": 5, "on_hand": 1}
    expected = {"body": body, "answer": {"short_orders": ["order-1"], "counts": [counted]}}
    state, request = "stores knows a reserved product", "POST /api/v1/stock/counts"

    with (
        consumer.calls(Client.count, "depot", state, request, **expected) as url,
        Client(url, "token", patience=0) as client,
    ):
        assert client.count("store-1", {"tea": 1}, **options).short_orders == ["order-1"]


def test_it_learns_that_a_backdated_count_is_stale(consumer):
    as_of = datetime(2020, 1, 31, 9, tzinfo=UTC)
    body = {"store_id": "store-1", "counts": [{"sku": "tea", "quantity": 1}], "basis": "unsold"}
    counted = {"sku": "tea", "outcome": exactly("stale"), "before": 5, "on_hand": 5}
    expected = {"case": "backdated", "body": body | {"as_of": as_of.isoformat()}}
    expected["answer"] = {"short_orders": [], "counts": [counted]}
    state, request = "stores knows a reserved product", "POST /api/v1/stock/counts"

    with (
        consumer.calls(Client.count, "depot", state, request, **expected) as url,
        Client(url, "token", patience=0) as client,
    ):
        [tea] = client.count("store-1", {"tea": 1}, as_of=as_of, basis="unsold").counts
    assert tea.outcome == "stale"
