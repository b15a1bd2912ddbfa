import pytest

from mallbots_stores.importing import applying
from mallbots_stores.products.domain import Product
from tests.support.mall import answer, at_once

FILE = "sku,name,price,description,stock\nT-1,Tea,2.55,Green,4\nM-1,Mug,8,,\n"


def send(caller, store, text, query="", content_type="text/csv"):
    path = f"{store}/products/import{query}"
    return caller.post(path, content=text, headers={"Content-Type": content_type})


def counts(response):
    return [answer(response)[name] for name in ("created", "updated", "unchanged", "skipped")]


def on_sale(caller, store):
    items = caller.get(f"{store}/products").json()["items"]
    return {p["sku"]: (p["name"], p["price"], p["description"]) for p in items}


def test_a_file_is_imported_and_a_rerun_changes_nothing(stores, store, owner):
    stores.sent()
    first = send(owner, store, FILE)

    assert counts(first) == [2, 0, 0, 0]
    assert on_sale(owner, store) == {"T-1": ("Tea", 255, "Green"), "M-1": ("Mug", 800, None)}
    tea, _ = sent = stores.sent()
    assert [each.type for each in sent] == ["mallbots.product.added.v1"] * 2
    assert first.json()["rows"][0] == {
        "row": 2,
        "sku": "T-1",
        "name": "Tea",
        "price": 255,
        "outcome": "created",
        "product_id": tea.key,
        "unit": "each",
        "tax_rate": 0,
        "stock": 4,
        "tracked": False,
        "old_price": None,
        "note": None,
    }
    assert counts(send(owner, store, FILE)) == [0, 0, 2, 0]
    assert stores.sent() == []


def test_only_a_description_column_changes_descriptions(store, owner):
    send(owner, store, FILE)

    assert counts(send(owner, store, "sku,name,price\nT-1,Chai,3\nT-1,Chai,3")) == [0, 1, 0, 1]
    assert on_sale(owner, store) == {"T-1": ("Chai", 300, "Green"), "M-1": ("Mug", 800, None)}
    send(owner, store, "sku,name,price,description\nT-1,Chai,3,")
    assert on_sale(owner, store)["T-1"] == ("Chai", 300, None)


def test_a_removed_product_is_imported_as_a_new_one(store, owner):
    tea = answer(send(owner, store, FILE))["rows"][0]["product_id"]
    owner.delete(f"/products/{tea}")

    assert counts(send(owner, store, FILE)) == [1, 0, 1, 0]
    assert owner.get(f"/products/{tea}").status_code == 404


def test_a_dry_run_answers_the_same_and_changes_nothing(stores, store, owner):
    send(owner, store, "sku,name,price\nT-1,Tea,1")
    stores.sent()
    preview = send(owner, store, FILE, "?dry_run=true")

    assert preview.json()["rows"][1]["product_id"] is None
    assert (on_sale(owner, store), stores.sent()) == ({"T-1": ("Tea", 100, None)}, [])
    assert counts(preview) == counts(send(owner, store, FILE)) == [1, 1, 0, 0]


def test_bad_rows_are_all_named_and_keep_the_good_ones_out(store, owner):
    refused = answer(send(owner, store, FILE + "".join(f"{n},X,1.234\n" for n in range(150))), 422)

    assert [(e["row"], e["field"]) for e in refused["errors"]] == [
        (row, "price") for row in range(4, 154)
    ]
    assert on_sale(owner, store) == {}


def test_a_fault_in_a_later_batch_undoes_the_earlier_ones(store, owner, monkeypatch):
    ids = iter(["first"])
    monkeypatch.setattr(applying, "BATCH", 1)
    monkeypatch.setattr(applying, "new_id", lambda: next(ids))

    with pytest.raises(RuntimeError):
        send(owner, store, FILE)
    assert on_sale(owner, store) == {}


def test_a_products_changes_are_worked_out_once(store, owner, monkeypatch):
    send(owner, store, FILE)
    change, asked = Product.change, []
    monkeypatch.setattr(Product, "change", lambda p, **v: asked.append(p.sku) or change(p, **v))

    assert counts(send(owner, store, FILE.replace("2.55", "3"))) == [0, 1, 1, 0]
    assert asked == ["T-1"]


def test_a_product_that_changes_just_before_it_is_locked_is_compared_again(
    store, owner, monkeypatch
):
    tea = answer(send(owner, store, FILE))["rows"][0]["product_id"]
    among = applying.withdrawals.among

    def rename_first(tx, ids):
        answer(owner.patch(f"/products/{tea}", json={"name": "Coffee"}))
        return among(tx, ids)

    monkeypatch.setattr(applying.withdrawals, "among", rename_first)

    assert counts(send(owner, store, FILE.replace("2.55", "3"))) == [0, 1, 1, 0]
    assert on_sale(owner, store)["T-1"] == ("Tea", 300, "Green")


def test_of_imports_at_once_only_one_creates(start_service, stores, store, monkeypatch):
    url = stores.service.database.engine.url.set(drivername="postgresql").render_as_string(False)
    replicas = [start_service("stores", currency="GBP", database_url=url) for _ in range(4)]
    monkeypatch.setattr(applying, "BATCH", 7)
    rows = [f"{n},Tea,1\n" for n in range(30)]
    files = ["sku,name,price\n" + "".join(rows[::step]) for step in (1, -1, 1, -1)]

    outcomes = at_once(
        lambda n: counts(send(replicas[n].as_("owner", "merchant"), store, files[n])), range(4)
    )
    assert sorted(outcomes) == [[0, 0, 30, 0]] * 3 + [[30, 0, 0, 0]]


def test_only_the_owner_or_an_admin_imports(stores, store, rival, admin):
    callers = (stores.as_(None), stores.as_("owner"), rival, admin)

    assert [send(caller, store, FILE).status_code for caller in callers] == [401, 403, 404, 200]


def test_a_generated_client_may_send_the_file_as_plain_bytes(store, owner):
    assert counts(send(owner, store, FILE, content_type="application/octet-stream")) == [2, 0, 0, 0]


def test_the_charset_names_the_encoding(store, owner):
    file = "sku;name;price\nT-1;Thé;£2,55".encode("cp1252")

    assert "line 2 is not utf-8" in answer(send(owner, store, file), 422)["detail"]
    send(owner, store, file, content_type='text/csv; Charset="Windows-1252"')
    assert on_sale(owner, store) == {"T-1": ("Thé", 255, None)}


@pytest.mark.parametrize(
    ("file", "content_type"),
    [
        (b"sku,name,price\na,b\0,1", "text/csv"),
        (b"sku,name,price\na,\xed\xa0\x80,1", "text/csv"),
        (b"sku,name,price\na,+2AA-,1", "text/csv; charset=utf-7"),
        (b"sku,name,price\na,b,1", b"text/csv; charset=\xff"),
        (b"sku,name,price\na,b," + b"9" * 5000, "text/csv"),
        (b"{}", "application/json"),
        (b"", "text/csv"),
    ],
    ids=range(7),
)
def test_what_cannot_be_read_or_stored_is_a_422(store, owner, file, content_type):
    refused = answer(send(owner, store, file, content_type=content_type), 422)

    assert refused["code"] == "invalid_request"


def test_only_the_import_takes_twenty_mebibytes(store, owner):
    file = b"sku,name,price,notes\n" + b"".join(
        f"{n},b,1,".encode().ljust(2**20 - 3, b"x") + b"\n" for n in range(20)
    )
    file = file.ljust(20 * 2**20, b"\n")
    elsewhere = owner.post(
        f"{store}/products", content=file[: 2**20 + 1], headers={"Content-Type": "text/csv"}
    )

    assert counts(send(owner, store, file)) == [20, 0, 0, 0]
    assert send(owner, store, file + b"x").status_code == elsewhere.status_code == 413


def test_a_repeat_of_a_large_import_gets_the_first_answer(store, owner, monkeypatch):
    monkeypatch.setattr("mallbots_stores.importing.api._LARGE_ANSWER", 1)
    path, headers = f"{store}/products/import", {"Idempotency-Key": "large"}

    first, repeat = (owner.post(path, content=FILE, headers=headers) for _ in range(2))

    assert counts(first) == counts(repeat) == [2, 0, 0, 0]
