def test_it_takes_the_account_that_an_owner_has_set_up(consumer, start_service):
    stores = start_service("stores")
    with stores.next_id("store-1"):
        stores.as_("ops", "admin").post("/stores", json={"name": "Grocer", "location": "Level 1"})
    account = {"id": "account-1", "store_id": "store-1", "account": "acct_1"}
    consumer.receives(
        stores,
        "payments",
        "a store has set up its account",
        "payments.events",
        "connected-account.changed.v1",
        account | {"can_be_paid": True, "store_version": 1},
    )

    assert stores.sql("SELECT payout_account FROM stores") == [{"payout_account": "acct_1"}]
