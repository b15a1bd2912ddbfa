from services.notifications.tests.for_stores.conftest import ITEMS


def hear_of_grocer(news, owner, version, **headers):
    store = {"id": "grocer", "name": "Grocer", "owner_id": owner, "version": version}
    topic, type_ = "mallbots.stores.events", "mallbots.store.owner-changed.v1"
    news.rig.handle(news.rig.envelope(topic, type_, store, **headers))


def registered(admin):
    return [each["url"].split("/")[-1] for each in admin.get("/webhooks").json()["items"]]


def test_a_stores_endpoints_end_with_its_owner(news, admin, register, receiver):
    hear_of_grocer(news, "old", version=1)
    old = register("old", store_id="grocer")
    register("mall")
    register("baker", store_id="baker")
    handed_over_at = news.rig.service.database.clock().isoformat()
    register("new", store_id="grocer")

    hear_of_grocer(news, "new", version=2, ce_time=handed_over_at)
    news.order("approved", items=ITEMS)
    news.deliver()

    assert registered(admin) == ["mall", "baker", "new"]
    assert receiver.verified("old", old["secret"]) == []


def test_a_first_owner_and_old_news_of_another_end_no_endpoint(news, admin, register):
    hear_of_grocer(news, None, version=2)
    register("erp", store_id="grocer")

    for owner, version in ("first", 3), ("first", 4), ("other", 1):
        hear_of_grocer(news, owner, version)

    assert registered(admin) == ["erp"]
