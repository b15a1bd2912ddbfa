"""What an operator is told has happened is what has happened."""

from playwright.sync_api import expect

from tests.support.jamming import failing_to_reserve
from tests.support.waiting import eventually


def test_a_failed_replay_says_so_and_an_archived_letter_can_be_seen(person, stack, mall, shorten):
    shorten("depot", retry_delay=0.01, max_attempts=1)
    admin, shopper, jammed = person("admin"), mall.customer(), mall.product(300, on_hand=1)
    with failing_to_reserve(stack, jammed):
        order = shopper.order({jammed: 1}, shopper.hold(300))
        eventually(lambda: mall.admin.read("/ops/depot/dead-letters")["items"])
        admin.open("/ops/dead-letters")
        letter = admin.page.get_by_role("article").filter(has_text=order).first
        letter.get_by_role("button", name="Replay").click()
        admin.sees("The replay failed too")
        letter.get_by_label("Why it is not needed").fill("Looked into")
        letter.get_by_role("button", name="Archive").click()
        admin.sees("It is archived")

    admin.follow("Archived")
    admin.sees("Archived: Looked into")
    letter.get_by_role("button", name="Replay").click()
    admin.sees("The replay worked")
    code = mall.until(f"/search/orders/{order}", "approved")["code"]
    admin.open(f"/ops/orders?q={order}")
    admin.sees(code)
    # On a slow machine the saga has sent its command again, and the next test would find that.
    for left in mall.admin.read("/ops/depot/dead-letters")["items"]:
        mall.admin.post(f"/ops/depot/dead-letters/{left['id']}/archive", {"reason": "A repeat"})


def test_stuck_sagas_are_counted_and_a_refused_abort_freezes_nothing(
    person, mall, shorten, stopped
):
    shorten("cosec", step_timeout=1)
    admin, shoppers, tea = person("admin"), [mall.customer() for _ in range(11)], mall.product(0)
    with stopped("depot"):
        orders = [shopper.order({tea: 1}, None) for shopper in shoppers]
        admin.open("/ops")
        admin.sees("Stuck sagas: 11")
        admin.follow("See them all")
        admin.follow(mall.admin.read(f"/orders/{orders[-1]}")["code"])
        admin.page.on("dialog", lambda dialog: dialog.accept())
        refusal = {"status": 409, "json": {"done": False, "warning": "It can only go forward."}}
        admin.page.route("**/abort", lambda route: route.fulfill(**refusal))
        admin.button("Abort").click()
        admin.sees("It can only go forward.")

    expect(admin.page.locator("#timeline")).to_contain_text("order approved")
