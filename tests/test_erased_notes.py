"""A customer's notes leave every service when they are erased, whatever arrives first."""

import json
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import pytest
import sqlalchemy as sa
from alembic import command

from mallbots_chassis.ids import id_of
from mallbots_chassis.schema import alembic_config, upgrade
from mallbots_chassis.settings import DatabaseSettings
from mallbots_cli.operator.audit.checks import notes
from mallbots_cli.operator.audit.queries import erasures
from tests.support.restoring import as_record, beat, recover
from tests.support.rig import REPLIES, key

OLD, NEW = "Ring Ada on 555-0100", "A ripe one, please"
STORE = {"id": "grocer", "name": "Grocer", "location": "A1", "participating": True, "version": 1}


def tables_holding(rig, text):
    tables = rig.sql("SELECT tablename FROM pg_tables WHERE schemaname = 'public'")
    # A bytea column is shown in hex.
    holding = "SELECT 1 FROM {} t WHERE strpos(t::text, :text) + strpos(t::text, :hex) > 0"
    return {
        row["tablename"]
        for row in tables
        if rig.sql(holding.format(row["tablename"]), text=text, hex=text.encode().hex())
    }


def records(rig):
    return [as_record(sent.row) for sent in rig.sent()]


def erasure(rig, who="me", *, name=None):
    """What customers says of somebody who is erased now. With a name, they have come back."""
    happening = "registered" if name else "erased"
    customer = {"id": id_of(who), "name": name, "erased_at": datetime.now(UTC).isoformat()}
    return rig.envelope("mallbots.customers.events", f"mallbots.customer.{happening}.v1", customer)


def with_a_catalogue(rig, products=("tea", "jam")):
    rig.event("stores", "store.created", **STORE, owner_id=None)
    for id_ in products:
        product = {"store_id": "grocer", "name": id_, "price": 300, "currency": "USD"}
        rig.event("stores", "product.added", id=id_, **product, removed=False, version=1)
    return rig


@pytest.fixture
def baskets(start_service):
    return with_a_catalogue(start_service("baskets"))


@pytest.fixture
def ordering(start_service):
    return with_a_catalogue(start_service("ordering"))


def order_with(ordering, note, *, by="me", headers=None):
    body = {"payment_id": "hold", "items": [{"product_id": "tea", "quantity": 1, "note": note}]}
    answer = ordering.as_(by).post("/orders", json=body, headers=headers or key())
    return answer.raise_for_status().json()


def notes_in(rig, path, by="me"):
    return [item["note"] for item in rig.as_(by).get(path).raise_for_status().json()["items"]]


def basket_with(baskets, note, *, by="me"):
    customer = baskets.as_(by)
    path = f"/baskets/{customer.post('/baskets').json()['id']}"
    customer.put(f"{path}/items/tea", json={"quantity": 1, "note": note}).raise_for_status()
    return path


def check_out(baskets, path):
    answer = baskets.as_("me").post(f"{path}/checkout", json={"payment_id": "hold"})
    return answer.raise_for_status().json()["order_id"]


def test_an_orders_notes_leave_its_history_its_messages_and_its_kept_answers(ordering):
    me, once = ordering.as_("me"), key()
    order = order_with(ordering, OLD, headers=once)
    others = order_with(ordering, NEW, by="other")
    wanted = {"items": [{"product_id": "tea", "quantity": 1, "note": OLD}]}
    me.post("/orders/quote", json=wanted, headers=key()).raise_for_status()
    ordering.as_("clerk", "counter").post(f"/orders/{order['id']}/cancel", headers=key())
    before = me.get(f"/orders/{order['id']}").json()
    ordering.sent()

    ordering.handle(erasure(ordering))

    assert tables_holding(ordering, OLD) == set()
    before["items"][0]["note"] = None
    assert me.get(f"/orders/{order['id']}").json() == before
    assert order_with(ordering, OLD, headers=once)["items"][0]["note"] is None
    assert notes_in(ordering, f"/orders/{others['id']}", by="other") == [NEW]
    [told] = ordering.sent()
    assert (told.type, told.data["version"]) == ("mallbots.order.notes-erased.v1", 2)


def test_an_erasure_that_arrives_late_spares_the_notes_written_since(ordering):
    old = order_with(ordering, OLD)
    # Compaction has left only the event that says that they are back.
    came_back = erasure(ordering, name="Me again")
    new = order_with(ordering, NEW)

    ordering.handle(came_back)

    assert notes_in(ordering, f"/orders/{old['id']}") == [None]
    assert notes_in(ordering, f"/orders/{new['id']}") == [NEW]


def test_an_erasure_by_an_earlier_release_counts_from_when_it_was_announced(ordering):
    old = order_with(ordering, OLD)
    erased = {"id": id_of("me"), "name": None}
    topic, type_ = "mallbots.customers.events", "mallbots.customer.erased.v1"
    announced = ordering.envelope(topic, type_, erased, ce_time=datetime.now(UTC).isoformat())
    new = order_with(ordering, NEW)

    ordering.handle(announced)

    assert notes_in(ordering, f"/orders/{old['id']}") == [None]
    assert notes_in(ordering, f"/orders/{new['id']}") == [NEW]


def test_a_customer_who_was_never_erased_keeps_their_notes(ordering):
    order = order_with(ordering, OLD)
    ordering.event("customers", "customer.changed", id=id_of("me"), name="Me")

    assert notes_in(ordering, f"/orders/{order['id']}") == [OLD]


def test_only_a_repeated_erasure_is_passed_on_again(ordering):
    order_with(ordering, OLD)
    order_with(ordering, None)
    ordering.handle(erasure(ordering))
    ordering.sent()

    ordering.handle(erasure(ordering, name="Me again"))
    assert ordering.sent() == []
    ordering.handle(erasure(ordering))
    assert [sent.type for sent in ordering.sent()] == ["mallbots.order.notes-erased.v1"]


def test_notes_leave_the_claim_check_after_the_outbox_is_pruned(start_service, tmp_path):
    ordering = start_service("ordering", claim_check_url=tmp_path.as_uri())
    line = {"store_id": "grocer", "name": "x" * 200, "unit_price": 1, "quantity": 1}
    items = [line | {"product_id": f"p{n}", "terms": {"note": OLD}} for n in range(600)]
    basket = {"customer_id": id_of("me"), "payment_id": "hold", "currency": "USD"}
    ordering.event("baskets", "basket.checked-out", id="big", items=items, stores=[STORE], **basket)
    [created] = [path for path in tmp_path.rglob("*") if path.is_file()]
    assert OLD in created.read_text()
    ordering.sql("DELETE FROM outbox")

    ordering.handle(erasure(ordering))

    assert not [path for path in tmp_path.rglob("*") if path.is_file() and OLD in path.read_text()]
    assert len(json.loads(created.read_text())["items"]) == 600


def test_notes_leave_open_deleted_and_checked_out_baskets_and_their_snapshots(baskets):
    me = baskets.as_("me")
    check_out(baskets, basket_with(baskets, OLD))
    me.delete(basket_with(baskets, OLD))
    others, current = basket_with(baskets, NEW, by="other"), basket_with(baskets, OLD)
    for quantity in range(2, 28):
        me.put(f"{current}/items/jam", json={"quantity": quantity})
    me.post("/baskets/current", headers=key())
    assert {"basket_streams", "idempotency_keys", "outbox"} <= tables_holding(baskets, OLD)
    baskets.sent()

    baskets.handle(erasure(baskets))

    assert tables_holding(baskets, OLD) == set()
    assert [item["quantity"] for item in me.get(current).json()["items"]] == [1, 27]
    assert notes_in(baskets, others, by="other") == [NEW]
    assert [sent.type for sent in baskets.sent()] == ["mallbots.basket.notes-erased.v1"]


def test_a_late_erasure_follows_an_old_note_into_later_changes_and_spares_a_new_one(baskets):
    me, path = baskets.as_("me"), basket_with(baskets, OLD)
    erased = erasure(baskets)
    me.put(f"{path}/items/tea", json={"quantity": 2})
    me.put(f"{path}/items/jam", json={"quantity": 1, "note": NEW})

    baskets.handle(erased)

    assert notes_in(baskets, path) == [None, NEW]
    assert tables_holding(baskets, OLD) == set()


@pytest.mark.parametrize("arrival", [(0, 1), (1, 0), (1,)])
def test_a_checkout_that_reaches_ordering_after_the_erasure_loses_its_notes(
    baskets, ordering, arrival
):
    order_id = check_out(baskets, basket_with(baskets, OLD))
    from_baskets = records(baskets)
    erased = erasure(baskets)
    ordering.handle(erased)
    baskets.handle(erased)
    from_baskets += records(baskets)

    for index in arrival:
        ordering.handle(from_baskets[index])

    assert notes_in(ordering, f"/orders/{order_id}") == [None]
    assert tables_holding(ordering, OLD) == set()


def test_a_restored_ordering_erases_again_what_it_takes_back(ordering, back_up):
    order_with(ordering, OLD)
    backup = back_up(ordering)
    order_with(ordering, OLD)
    ordering.handle(erasure(ordering))
    new = order_with(ordering, NEW)

    restored = backup.restore()
    assert recover(restored) == {}

    assert tables_holding(restored, OLD) == set()
    assert notes_in(restored, f"/orders/{new['id']}") == [NEW]


def test_a_restored_baskets_erases_again_what_it_takes_back(baskets, back_up):
    basket_with(baskets, OLD)
    backup = back_up(baskets)
    check_out(baskets, basket_with(baskets, OLD))
    in_kafka = records(baskets)
    baskets.handle(erasure(baskets))
    check_out(baskets, new := basket_with(baskets, NEW))

    restored = backup.restore()
    # The outbox is redacted, but Kafka has the checkout as it was sent.
    restored.service.detector.kafka_log.records[:0] = in_kafka
    assert recover(restored) == {}

    assert tables_holding(restored, OLD) == set()
    assert notes_in(restored, new) == [NEW]


@pytest.fixture
def created_and_erased(ordering):
    """The two records of an order whose customer is then erased."""
    order_with(ordering, OLD)
    [created] = records(ordering)
    ordering.handle(erasure(ordering))
    return [created, *records(ordering)]


@pytest.mark.parametrize("service", ["search", "cosec"])
@pytest.mark.parametrize("arrival", [(0, 1), (1, 0)])
def test_those_who_copy_an_order_drop_its_notes(
    start_service, created_and_erased, service, arrival
):
    rig = start_service(service)

    for index in arrival:
        rig.handle(created_and_erased[index])

    assert tables_holding(rig, OLD) == set()
    assert tables_holding(rig, "grocer") & {"orders", "sagas"}


@pytest.fixture
def depot(start_service):
    return with_a_catalogue(start_service("depot"))


@pytest.fixture
def create_list(start_service, created_and_erased):
    """The command with which cosec passes that order's notes on to depot."""
    cosec = start_service("cosec")
    cosec.handle(created_and_erased[0])
    for asked in cosec.sent():
        reply = {"context": asked.row["reply_context"]}
        cosec.handle(cosec.envelope(REPLIES, "mallbots.reply.succeeded.v1", reply))
    [create_shopping_list] = records(cosec)
    return create_shopping_list


def test_notes_leave_a_list_and_the_answers_kept_for_its_picker(
    depot, create_list, created_and_erased
):
    staff, path = depot.as_("staff", "staff"), f"/shopping-lists/{create_list.key}"
    depot.handle(create_list)
    depot.command("initiate-shopping", order_id=create_list.key)
    for step in "assign", "complete":
        staff.post(f"{path}/{step}", json={"bot_id": "bot"}, headers=key()).raise_for_status()
    assert tables_holding(depot, OLD) == {"shopping_lists", "idempotency_keys"}
    [completed] = depot.sent()

    depot.handle(created_and_erased[1])

    assert tables_holding(depot, OLD) == set()
    assert staff.get(path).json()["status"] == "completed"
    # It takes the place in Kafka of what release 0.2.0 published, which had the notes.
    [again] = depot.sent()
    assert (again.type, again.data) == ("mallbots.shopping-list.amended.v1", completed.data)


def test_a_list_that_is_made_after_the_erasure_has_no_notes_even_after_a_restore(
    depot, create_list, created_and_erased, back_up
):
    depot.handle(created_and_erased[1])
    backup = back_up(depot)
    depot.handle(create_list)
    beat(depot)
    restored = backup.restore()
    recover(restored)

    for rig in depot, restored:
        assert (tables_holding(rig, OLD), len(rig.sql("SELECT 1 FROM shopping_lists"))) == (
            set(),
            1,
        )


def audited(**rigs):
    """What the audit finds of notes, in the databases of these services."""
    records = {name: {} for queries in erasures.QUERIES.values() for name in queries}
    for service, rig in rigs.items():
        for name, query in erasures.QUERIES[service].items():
            records[name] = {row["id"]: SimpleNamespace(**row) for row in rig.sql(query)}
    checks = notes.no_note_outlives_its_customer, notes.no_copy_keeps_an_erased_note
    return {finding for check in checks for finding in check(SimpleNamespace(**records))}


def test_the_audit_names_the_notes_that_have_outlived_their_customer(
    start_service, baskets, ordering
):
    customers = start_service("customers")
    me, details = customers.as_("me"), {"name": "Me", "email": "me@example.com"}
    me.post("/customers", json=details)
    basket, order = basket_with(baskets, OLD).rpartition("/")[2], order_with(ordering, OLD)["id"]
    rigs = {"customers": customers, "baskets": baskets, "ordering": ordering}
    assert audited(**rigs) == set()
    me.delete("/customers/me")
    me.post("/customers", json=details)
    basket_with(baskets, NEW)
    order_with(ordering, NEW)

    detail = f"has a note of the erased customer {id_of('me')}"
    assert audited(**rigs) == {(f"basket {basket}", detail), (f"order {order}", detail)}
    *_, came_back = records(customers)
    for rig in baskets, ordering:
        rig.handle(came_back)
    assert audited(**rigs) == set()


@pytest.mark.parametrize("service", ["search", "cosec", "depot"])
def test_the_audit_names_a_copy_that_keeps_an_erased_note(
    start_service, ordering, depot, created_and_erased, create_list, service
):
    created, erased = created_and_erased
    rig = depot if service == "depot" else start_service(service)
    rig.handle(create_list if service == "depot" else created)

    detail = f"has a note in {service} that ordering has erased"
    assert audited(ordering=ordering, **{service: rig}) == {(f"order {created.key}", detail)}
    rig.handle(erased)
    assert audited(ordering=ordering, **{service: rig}) == set()


@pytest.mark.parametrize(
    ("service", "reads"),
    [
        ("search", "ready"),
        ("cosec", "created"),
        ("depot", "completed"),
        ("payments", "ready"),
        ("ledger", "completed"),
        ("notifications", "ready"),
    ],
)
def test_dead_letters_lose_the_notes_and_stay(start_service, created_and_erased, service, reads):
    rig, (created, erased) = start_service(service), created_and_erased

    def unreadable():
        order = json.loads(created.value)
        return rig.envelope(created.topic, f"mallbots.order.{reads}.v99", order)

    rig.receive(unreadable())
    assert tables_holding(rig, OLD) == {"parked_messages"}
    rig.handle(erased)
    rig.receive(unreadable())

    assert tables_holding(rig, OLD) == set()
    assert len(rig.sql("SELECT id FROM parked_messages WHERE status = 'dead'")) == 2


def test_a_new_ledger_books_a_sale_of_which_compaction_has_left_only_the_erasure(
    start_service, ordering
):
    id_ = order_with(ordering, OLD)["id"]
    ordering.command("approve-order", order_id=id_)
    picked = [{"product_id": "tea", "picked": 1}]
    ordering.event("depot", "shopping-list.completed", id=id_, items=picked)
    ordering.event("payments", "invoice.paid", id=id_)
    *_, completed = records(ordering)
    ordering.handle(erasure(ordering))
    from_the_start, late = start_service("ledger"), start_service("ledger")

    from_the_start.handle(completed)
    late.handle(*records(ordering))

    sold = 'SELECT id, "order", placed_at FROM sales'
    assert late.sql(sold) == from_the_start.sql(sold) != []


def test_customers_says_when_they_were_erased_also_once_they_are_back(start_service):
    customers = start_service("customers")
    me, details = customers.as_("me"), {"name": "Me", "email": "me@example.com"}
    me.post("/customers", json=details)
    assert customers.sent()[-1].data["erased_at"] is None
    me.delete("/customers/me")
    [erased] = customers.sent()
    customers.pass_time(days=1)
    me.post("/customers", json=details)

    [back] = customers.sent()
    assert back.data["erased_at"] == erased.data["erased_at"] is not None


def test_an_erasure_under_a_fast_clock_ends_when_the_customer_is_back(start_service):
    customers = start_service("customers")
    me, details = customers.as_("me"), {"name": "Me", "email": "me@example.com"}
    me.post("/customers", json=details)
    customers.pass_time(hours=3)
    me.delete("/customers/me")
    customers.pass_time(hours=-3)
    me.post("/customers", json=details)

    erased_at = datetime.fromisoformat(customers.sent()[-1].data["erased_at"])
    assert erased_at < datetime.now(UTC) + timedelta(minutes=1)


def test_a_customer_whom_an_earlier_release_erased_is_announced_after_the_upgrade(
    start_service, databases, ordering
):
    order = order_with(ordering, OLD)
    settings = DatabaseSettings(database_url=(url := databases.empty()))
    with alembic_config("mallbots_customers", settings) as config:
        command.upgrade(config, "customers_0001")
        erased = sa.text("INSERT INTO customers (id, enabled, version) VALUES (:id, true, 3)")
        config.attributes["connection"].execute(erased, {"id": id_of("me")})
    upgrade("mallbots_customers", settings)
    customers = start_service("customers", database_url=url)

    customers.pass_time(seconds=1)
    ordering.handle(*records(customers))

    assert notes_in(ordering, f"/orders/{order['id']}") == [None]
    assert customers.as_("me").get("/customers/me").headers["ETag"] == '"3"'
    # Once more after a week, and then never.
    for announcements in 1, 0:
        customers.pass_time(days=8)
        assert len(customers.sent()) == announcements
