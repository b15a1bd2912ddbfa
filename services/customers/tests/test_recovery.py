from dataclasses import fields

from mallbots_chassis.ids import id_of
from mallbots_customers.domain import Customer
from mallbots_customers.tables import CUSTOMERS
from tests.support.restoring import Remembered, as_record, beat, recover
from tests.support.rig import key


def test_customers_come_back_and_an_erasure_is_done_again(start_service, back_up):
    rig = start_service("customers")
    details = {"name": "Private Name", "email": "private@example.com"}
    rig.as_("gone").post("/customers", json=details, headers=key())
    backup = back_up(rig)
    rig.command("authorize-customer", order_id="order", customer_id=id_of("gone"))
    rig.as_("gone").delete("/customers/me")
    rig.as_("new").post("/customers", json={"name": "New", "email": "new@example.com"})

    restored = backup.restore()
    assert recover(restored) == {}

    for query in "SELECT * FROM authorizations", "SELECT id, name, version FROM customers":
        assert restored.sql(f"{query} ORDER BY id") == rig.sql(f"{query} ORDER BY id")
    kept = [restored.sql(f"SELECT * FROM {table}") for table in ("outbox", "idempotency_keys")]
    assert "private@" not in str(kept)


def test_the_events_that_an_erasure_has_deleted_do_not_count_as_forgotten(start_service):
    rig = start_service("customers")
    beat(rig)
    rig.as_("gone").post("/customers", json={"name": "Gone", "email": "gone@example.com"})
    in_kafka = [as_record(row) for row in rig.sql("SELECT * FROM outbox")]
    rig.as_("gone").delete("/customers/me")
    assert {each.id for each in in_kafka} - {row["id"] for row in rig.sql("SELECT id FROM outbox")}

    rig.service.detector.kafka_log = Remembered(in_kafka)
    assert rig.service.guard.look() is None


def test_every_field_of_a_customer_comes_back(start_service, back_up):
    rig = start_service("customers")
    backup = back_up(rig)
    details = {"name": "Ada", "email": "ada@example.com", "phone": "+44 20 7946 0000"}
    # No customer has every field at once: only an erased one has a timer, and they have no name.
    for subject, registers_again in ("back", True), ("gone", False):
        caller, admin = rig.as_(subject), rig.as_("admin", "admin")
        caller.post("/customers", json=details).raise_for_status()
        admin.post(f"/customers/{id_of(subject)}/disable").raise_for_status()
        caller.delete("/customers/me").raise_for_status()
        if registers_again:
            caller.post("/customers", json=details).raise_for_status()

    def customers_in(service):
        return service.database.run(
            lambda tx: CUSTOMERS.read_all(tx, [id_of("back"), id_of("gone")])
        )

    restored = backup.restore()
    assert recover(restored) == {}

    before = customers_in(rig.service)
    for field in fields(Customer):
        values = {getattr(customer, field.name) for customer in before.values()}
        assert values - {None, field.default}, f"Give {field.name} a value in this test."
    assert customers_in(restored.service) == before
