from mallbots_chassis.ids import id_of


def test_it_authorizes_a_customer(consumer, start_service):
    customers = start_service("customers")
    customers.as_("me").post("/customers", json={"name": "Me", "email": "me@example.com"})
    consumer.receives(
        customers,
        "cosec",
        "a saga has reached AuthorizeCustomer",
        "customers.commands",
        "customers.authorize-customer.v1",
        {"order_id": "order-1", "customer_id": id_of("me")},
    )

    assert customers.sql("SELECT * FROM authorizations") == [{"id": "order-1", "refusal": None}]
