import pytest

from tests.support.rig import key

DETAILS = {"name": "Private Name", "email": "private@example.com", "phone": "+44 20 7946 0123"}


@pytest.fixture
def customers(start_service):
    return start_service("customers")


def everything_stored(rig):
    tables = [
        row["tablename"] for row in rig.sql("SELECT * FROM pg_tables WHERE schemaname = 'public'")
    ]
    return str([rig.sql(f"SELECT * FROM {table}") for table in tables])


def test_the_details_leave_every_table_and_a_repeat_does_not_bring_them_back(customers):
    me, admin, once = customers.as_("me"), customers.as_("admin", "admin"), key()
    id_ = me.post("/customers", json=DETAILS, headers=once).json()["id"]
    admin.post(f"/customers/{id_}/enable", headers=key())
    assert everything_stored(customers).count(DETAILS["email"]) == 4

    assert [me.delete("/customers/me").status_code for _ in range(2)] == [204, 204]

    assert not [value for value in DETAILS.values() if value in everything_stored(customers)]
    [erased] = customers.sent()
    assert (erased.type, erased.data["version"]) == ("mallbots.customer.erased.v1", 3)
    assert me.post("/customers", json=DETAILS, headers=once).json()["name"] is None
    assert me.patch("/customers/me", json={"name": "A"}).json()["code"] == "erased"
    reply = customers.command("authorize-customer", order_id="order", customer_id=id_)
    assert reply.data["reason"] == "customer_not_authorized"


def test_a_disabled_customer_who_registers_again_is_still_disabled(customers):
    me = customers.as_("me")
    id_ = me.post("/customers", json=DETAILS).json()["id"]
    customers.as_("admin", "admin").post(f"/customers/{id_}/disable")
    me.delete("/customers/me")
    again = me.post("/customers", json=DETAILS)

    assert again.status_code == 201
    assert again.json() == DETAILS | {"id": id_, "enabled": False, "version": 4}


def test_an_erasure_is_announced_once_more_after_a_week(customers):
    customers.as_("me").post("/customers", json=DETAILS)
    customers.as_("me").delete("/customers/me")
    customers.sent()
    for _ in range(2):
        customers.pass_time(days=8)

    assert [(sent.type, sent.data["name"]) for sent in customers.sent()] == [
        ("mallbots.customer.erased.v1", None)
    ]
