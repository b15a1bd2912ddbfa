"""Signed deliveries to each endpoint, of its own part alone. Nothing here leaves loopback."""

from services.notifications.tests.for_stores.conftest import ITEMS
from tests.contracts.market import BANK_ACCOUNT
from tests.support.rig import key
from tests.support.waiting import eventually


def test_a_stores_bank_account_is_neither_kept_nor_passed_on(news, register, receiver):
    register("mall")
    register("till", store_id="grocer")

    store = {"id": "grocer", "name": "Grocer", "owner_id": None, "version": 2}
    news.rig.event("stores", "store.bank-account-changed", bank_account=BANK_ACCOUNT, **store)
    news.order("approved", items=ITEMS)
    news.deliver()

    assert receiver.requests.keys() == {"mall", "till"}
    assert BANK_ACCOUNT["number"] not in str([receiver.requests, news.rig.sql("TABLE stores")])


def test_an_order_that_is_published_again_is_no_news_to_an_endpoint(news, register, receiver):
    news.order("approved", items=ITEMS)
    news.order("ready", items=ITEMS)
    hook = register("till", store_id="grocer")

    # As `mallbots republish ordering --from-state` does, which dates its events anew.
    news.order("ready", items=ITEMS)
    news.order("cancelled", items=ITEMS)
    news.deliver()

    assert [each["type"] for each in receiver.verified("till", hook["secret"])] == [
        "order.cancelled"
    ]


def test_an_old_open_order_that_changes_after_an_upgrade_is_news(news, register, receiver):
    old = {"items": ITEMS, "created_at": "2020-01-01T00:00:00Z"}
    news.order("ready", **old)
    # Release 0.2.0 kept no version here.
    news.rig.sql("UPDATE sellers SET version = 1")
    hook = register("till", store_id="grocer")

    news.order("cancelled", **old)
    news.deliver()

    [delivered] = receiver.verified("till", hook["secret"])
    assert delivered["type"] == "order.cancelled"


def test_a_stores_endpoint_gets_its_own_lines_and_stock_alone(news, register, receiver):
    hooks = {"mall": register("mall", ["mallbots.order.approved.v1"])}
    hooks |= {store: register(store, store_id=store) for store in ("grocer", "baker")}
    news.order("approved", items=ITEMS)
    news.refund("refund")
    news.rig.event("depot", "stock.moved", id="tea", store_id="grocer", on_hand=4, version=2)
    news.deliver()

    got = {name: receiver.verified(name, hook["secret"]) for name, hook in hooks.items()}

    assert [(each["type"], each["data"]["total"]) for each in got["mall"]] == [
        ("order.approved", 600)
    ]
    order, refund, stock = (each["data"] for each in got["grocer"])
    assert ([item["sku"] for item in order["items"]], order["total"]) == (["T-1"], 300)
    assert (refund["amount"], stock["sku"], stock["on_hand"]) == (None, "T-1", 4)
    assert "customer_id" not in order
    assert got["baker"] == []


def test_a_delivery_is_retried_given_up_and_sent_again_under_one_id(
    news, admin, register, receiver
):
    path = f"/webhooks/{register('erp')['id']}/deliveries"
    receiver.statuses["erp"] = 307
    for _ in "twice", "published":
        news.order("approved", items=ITEMS)

    def standing(**after):
        news.deliver(**after)
        [delivery] = admin.get(path).json()["items"]
        return delivery

    assert standing()["last_error"] == "It answered 307."
    failed = standing(days=4)
    assert failed["status"] == "failed"
    receiver.statuses.clear()
    admin.post(f"{path}/{failed['id']}/resend")

    assert standing()["status"] == "delivered"
    assert {headers["webhook-id"] for headers, _ in receiver.requests["erp"]} == {failed["id"]}
    assert receiver.requests["moved"] == []


def test_a_slow_endpoint_has_one_call_under_way_and_delays_nobody(news, register, receiver):
    register("slow"), register("quick")
    receiver.stalled.add("slow")
    for number in range(10):
        news.order("approved", items=ITEMS, id=f"order-{number}")
    [calls] = [loop for loop in news.rig.service.timers if loop.name.endswith("endpoints")]

    eventually(lambda: calls.step() and len(receiver.requests["quick"]) == 10)

    assert len(receiver.requests["slow"]) == 1
    receiver.stalled.clear()
    news.deliver()
    assert len(receiver.requests["slow"]) == 10


def test_a_removed_endpoint_gets_nothing_and_no_list_shows_a_secret(
    news, admin, register, receiver
):
    hook = register("erp")
    assert "whsec_" not in admin.get("/webhooks").text
    news.order("approved", items=ITEMS)

    admin.delete(f"/webhooks/{hook['id']}")
    news.deliver()

    assert (receiver.requests["erp"], admin.get("/webhooks").json()["items"]) == ([], [])


def test_a_repeat_with_no_key_does_not_register_an_endpoint_twice(admin, receiver):
    body = {"url": f"{receiver.url}/erp", "events": ["*"]}

    first, repeat = (admin.post("/webhooks", json=body) for _ in "ab")

    assert (repeat.status_code, repeat.json()["webhook_id"]) == (400, first.json()["id"])
    assert admin.post("/webhooks", json=body, headers=key()).status_code == 201


def test_a_twin_can_be_refused_whatever_its_key_while_a_repeat_is_answered(admin, receiver):
    body, same = {"url": f"{receiver.url}/erp", "events": ["*"], "unless_alike": True}, key()

    first, repeat, twin = (
        admin.post("/webhooks", json=body, headers=each).json() for each in (same, same, key())
    )

    assert (repeat, twin["code"], twin["webhook_id"]) == (first, "webhook_exists", first["id"])


def test_a_secret_is_read_again_only_if_that_was_asked_for_and_until_it_is_hidden(admin, register):
    def secret_of(hook):
        return admin.get(f"/webhooks/{hook['id']}").json()["secret"]

    usual, kept = register("usual"), register("kept", shows_secret=True)
    assert (secret_of(usual), secret_of(kept)) == (None, kept["secret"])
    assert "whsec_" not in admin.get("/webhooks").text

    admin.post(f"/webhooks/{kept['id']}/hide-secret").raise_for_status()

    assert secret_of(kept) is None


def test_a_webhook_is_failing_until_what_was_given_up_is_sent_again(
    news, admin, register, receiver
):
    def failing(**after):
        news.deliver(**after)
        listed = admin.get("/webhooks?failing=true").json()["items"]
        return [(each["id"], each["retrying"], each["given_up"]) for each in listed]

    hook = register("erp")["id"]
    register("sound")
    receiver.statuses["erp"] = 500
    news.order("approved", items=ITEMS)
    assert failing() == [(hook, 1, 0)]
    assert failing(days=4) == failing(days=1) == [(hook, 0, 1)]

    receiver.statuses.clear()
    admin.post(f"/webhooks/{hook}/resend").raise_for_status()

    assert failing() == []
    [delivery] = admin.get(f"/webhooks/{hook}/deliveries").json()["items"]
    assert (delivery["status"], delivery["data"]["items"][0]["sku"]) == ("delivered", "T-1")


def test_a_delivery_that_keeps_failing_does_not_hold_up_a_new_one(news, register, receiver):
    register("erp")
    receiver.statuses["erp"] = 400
    news.order("approved", items=ITEMS)
    news.deliver(hours=5)
    news.deliver(minutes=11)
    receiver.statuses.clear()

    news.order("ready", items=ITEMS)
    news.deliver(seconds=600)

    assert b"order.ready" in receiver.requests["erp"][-1][1]
