"""The console in real Chromium, signed in through the real issuer."""

from functools import partial

import httpx
import psycopg
import pytest
from playwright.sync_api import expect

from mallbots_cli.stack.mail import letters_to
from tests.support.browser import PHONE
from tests.support.console import buy, fill_basket
from tests.support.jamming import failing_to_reserve
from tests.support.mall import answer, at_once
from tests.support.rig import key
from tests.support.waiting import eventually

HOSTILE = "<script>alert(1)</script><img src=x onerror=alert(2)>"


def test_an_order_goes_from_sign_in_to_collected(person, mall, cards, store, sell):
    loaf = sell("Sourdough loaf")
    customer, staff = person("customer"), person("staff", viewport=PHONE)
    order = buy(customer, store, units=3)
    customer.sees("our pickers will fetch it")
    code = customer.page.locator("h1 .code").inner_text()

    mall.until(f"/shopping-lists/{order}", "available")
    staff.open(f"/depot/{order}")
    staff.button("Take this list").click()
    staff.fill("Missing Sourdough loaf", "1")
    staff.button("Finish picking").click()
    customer.sees(f"Give the code {code} at the counter")
    customer.sees("1 not found")

    staff.follow("Counter")
    staff.search(code)
    staff.follow(code)
    staff.button("Charge $9.00 and hand over").click()
    staff.sees("The goods may go")
    customer.sees("You have collected it")

    assert cards.charged(mall.admin.read(f"/orders/{order}")["payment_id"]) == 900
    assert mall.stock(loaf)["reserved"] == 0
    assert staff.page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    customer.follow("My orders")
    customer.sees(code)


def test_a_double_click_holds_orders_and_refunds_once(person, stack, mall, cards, store, sell):
    def click_twice(someone, selector, **typed):
        """Sends the form twice at once, as a browser with no script would."""
        form = someone.page.locator(selector)
        inputs = form.locator("input").all()
        fields = {each.get_attribute("name"): each.input_value() for each in inputs} | typed
        cookies = {each["name"]: each["value"] for each in someone.page.context.cookies()}
        with httpx.Client(base_url=stack.url, cookies=cookies, timeout=60, trust_env=False) as http:
            posts = at_once(partial(http.post, data=fields), [form.get_attribute("action")] * 2)
        return {response.headers["location"] for response in posts}

    def holds():
        latest = answer(cards.http.get("/v1/payment_intents", params={"limit": 5}))["data"]
        return {intent["id"] for intent in latest}

    tea, earlier = sell("Tea"), holds()
    customer = person("customer", java_script_enabled=False)
    fill_basket(customer, store, units=1)
    [page] = click_twice(customer, "#checkout", card="pm_card_visa")

    order = page.rpartition("/")[2]
    mall.until_order(order, "approved")
    assert mall.stock(tea)["reserved"] == 1
    assert len(holds() - earlier) == 1

    mall.picker().pick(order)
    mall.counter.hand_over(order)
    staff = person("staff")
    staff.open(f"/counter/{order}")
    click_twice(staff, "form[id^=refund]", amount="1.50", reason="Stale")
    assert mall.admin.read(f"/invoices/{order}")["refunded"] == 150


def test_a_declined_card_and_a_rejection_each_leave_a_way_to_try_again(
    person, mall, api_as, store, sell
):
    loaf = sell("Last loaf", on_hand=2)
    customer, api = person("customer"), api_as("customer")
    fill_basket(customer, store, units=2)
    customer.page.get_by_label("Visa that is declined").check()
    customer.button("Place order").click()
    customer.sees("Your card was declined.")

    # The console checks the stock first, so only a program or a race gets as far as a rejection.
    answer(mall.admin.send("PUT", f"/stock/{loaf}", {"on_hand": 1}))
    card = {"amount": 900, "payment_method": "pm_card_visa"}
    hold = answer(api.post("/payments", json=card, headers=key()), 201)["id"]
    basket = api.get("/baskets/current").json()["id"]
    answer(api.post(f"/baskets/{basket}/checkout", json={"payment_id": hold}), 202)
    customer.open(f"/orders/{basket}")
    customer.sees("It was rejected.")
    customer.button("Put these back in my basket").click()
    customer.button("One less Last loaf").click()
    expect(customer.page.locator(".sum")).to_contain_text("$4.50")
    customer.page.get_by_label("Visa that is accepted").check()
    customer.button("Place order").click()
    customer.sees("our pickers will fetch it")

    customer.page.on("dialog", lambda dialog: dialog.accept())
    customer.button("Cancel order").click()
    customer.sees("It was cancelled.")


@pytest.mark.slow
def test_a_dead_letter_is_found_and_replayed(person, stack, mall, shorten):
    shorten("depot", retry_delay=0.01)
    admin, customer = person("admin"), mall.customer()
    jammed = mall.product(300, on_hand=1)
    with failing_to_reserve(stack, jammed):
        order = customer.order({jammed: 1}, customer.hold(300))
        admin.follow("Operations")
        admin.page.get_by_role("row", name="depot").get_by_role("link").click()
        admin.sees("the shelf is jammed")

    letter = admin.page.get_by_role("article").filter(has_text=order)
    letter.get_by_role("button", name="Replay").click()
    admin.sees("No dead letters")

    code = mall.until_order(order, "approved")["code"]
    mall.until(f"/search/orders/{order}", "approved")
    admin.page.get_by_role("link", name="Orders", exact=True).click()
    admin.search(code)
    admin.follow(code)
    for step in ("order created", "CreateShoppingList", "ConfirmPayment", "order approved"):
        expect(admin.page.locator("svg.sequence")).to_contain_text(step)


def entry(admin, order):
    return admin.page.get_by_role("listitem").filter(has_text=order)


def until_owed(mallbots, order):
    """The line of `mallbots owed` that names the order."""
    [line] = eventually(lambda: [x for x in mallbots("owed").stdout.splitlines() if order in x])
    return line


@pytest.mark.slow
def test_a_void_that_keeps_failing_is_listed_with_its_order_and_error(
    person, mall, cards, mallbots
):
    admin, customer = person("admin"), mall.customer()
    hold = customer.hold(300)
    order = customer.order({mall.product(300): 1}, hold)
    mall.until_order(order, "approved")
    fault = {"operation": "cancel", "effect": "fail", "times": 10_000}
    cards.http.post("/sandbox/faults", json=fault).raise_for_status()
    try:
        admin.follow("Operations")
        customer.cancel(order)
        expect(entry(admin, order)).to_contain_text("Release a card")
        expect(entry(admin, order)).to_contain_text("500")
        service, call, kind, *_ = until_owed(mallbots, order).split()
        assert (service, kind) == ("payments", "void")
        assert mallbots("owed", "retry", service, call).returncode == 0
        entry(admin, order).get_by_role("button", name="Try now").click()
        admin.sees("It is being tried again")
        assert cards.held(hold) == 300
    finally:
        cards.http.delete("/sandbox/faults").raise_for_status()

    cards.until_voided(hold)
    expect(entry(admin, order)).to_have_count(0)


@pytest.mark.slow
def test_a_short_capture_keeps_the_goods_until_it_is_waived_and_a_dispute_stops_refunds(
    person, mall, cards, mallbots
):
    admin, staff, customer = person("admin", viewport=PHONE), person("staff"), mall.customer()
    hold = customer.hold(900)
    order = customer.order({mall.product(900): 1}, hold)
    mall.picker().pick(order)
    mall.until(f"/invoices/{order}", "open")
    [intent] = [each["id"] for each in cards.intents(hold)]
    answer(
        cards.http.post(f"/v1/payment_intents/{intent}/capture", data={"amount_to_capture": 700})
    )

    staff.open(f"/counter/{order}")
    staff.button("Charge $9.00").click()
    staff.sees("Not paid: keep the goods.")
    assert "undercharged" in until_owed(mallbots, order)

    admin.open("/ops/owed")
    assert admin.page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    admin.page.on("dialog", lambda dialog: dialog.accept())
    entry(admin, order).get_by_label("What was done").fill("Our mistake")
    entry(admin, order).get_by_role("button", name="Waive the rest").click()
    expect(entry(admin, order).filter(has_text="still at the counter")).to_be_visible()
    assert "Our mistake" in mallbots("discrepancies", "--status", "resolved").stdout

    staff.page.reload()
    staff.sees("An admin waived what could not be charged")
    staff.button("Hand over").click()
    staff.sees("The goods may go")
    expect(entry(admin, order)).to_have_count(0)
    answer(cards.http.post("/v1/refunds", data={"payment_intent": intent, "amount": 100}))
    staff.sees("dashboard")
    dispute = answer(cards.http.post(f"/sandbox/payment_intents/{intent}/dispute"))
    staff.sees("The customer disputes")
    expect(staff.button("Refund")).to_have_count(0)
    expect(entry(admin, order)).to_contain_text("Dispute")

    answer(cards.http.post(f"/sandbox/disputes/{dispute['id']}/close", json={"won": True}))
    expect(staff.button("Refund")).to_be_visible()


@pytest.mark.slow
def test_a_failed_email_is_resent_once_the_address_is_corrected(person, stack, mall, mallbots):
    def address_is(email):
        with psycopg.connect(stack.databases["notifications"]) as database:
            change = "UPDATE contacts SET email = %s WHERE id = %s"
            return database.execute(change, [email, customer.id]).rowcount

    admin, customer = person("admin"), mall.customer()
    # The API refuses such an address, but release 0.1.0 may have stored one.
    eventually(lambda: address_is("me at home"))
    order = customer.order({mall.product(300): 1}, customer.hold(300))
    assert "approved" in until_owed(mallbots, order)

    address_is(customer.email)
    admin.open(f"/ops/orders/{order}")
    entry(admin, order).get_by_role("button", name="Resend").click()

    [letter] = eventually(lambda: letters_to(customer.email, stack.mail_url))
    assert "is confirmed" in letter["Subject"]
    expect(entry(admin, order)).to_have_count(0)


def test_a_product_named_as_a_script_shows_as_text_on_every_page(person, mall, store, sell):
    sell(HOSTILE)
    # With the policy off, only escaping stands in the script's way.
    admin = person("admin", bypass_csp=True)
    admin.page.on("dialog", lambda dialog: pytest.fail(f"a script ran: {dialog.message}"))
    order = buy(admin, store)
    mall.until(f"/search/orders/{order}", "approved")

    pages = [f"/stores/{store}", f"/?q={HOSTILE}", "/orders", "/merchant/orders", "/ops/orders"]
    for path in [*pages, f"/orders/{order}", f"/depot/{order}", f"/counter/{order}"]:
        admin.open(path)
        admin.sees(HOSTILE)
        expect(admin.page.locator("main :is(script, img)")).to_have_count(0)
    admin.open(f"/merchant/stores/{store}")
    expect(admin.page.get_by_role("textbox", name="Name").first).to_have_value(HOSTILE)


def test_a_merchant_previews_a_file_imports_it_and_changes_a_price(person, mall, store):
    def choose(text):
        file = {"name": "shelf.csv", "mimeType": "text/csv", "buffer": text.encode("utf-8-sig")}
        merchant.page.get_by_label("File", exact=True).set_input_files(file)

    def on_sale():
        return mall.admin.read(f"/stores/{store}/products")["items"]

    merchant = person("merchant")
    merchant.open(f"/merchant/stores/{store}")
    merchant.sees("No products yet")
    merchant.follow("Import a file")
    choose("sku;name;price\nB-1;Brötchen;0,555\n")
    merchant.button("Preview").click()
    merchant.sees("Row 2")

    choose("sku;name;price;stock\nB-1;Brötchen;2,55;40\n")
    merchant.button("Preview").click()
    merchant.sees("Importing would add 1")
    assert on_sale() == []
    merchant.button("Import").click()
    merchant.sees("Imported: 1 new")
    [product] = on_sale()
    assert (product["price"], mall.stock(product["id"])["on_hand"]) == (255, 40)

    merchant.page.get_by_label("Price").first.fill("2.95")
    merchant.button("Save Brötchen").click()
    merchant.sees("Saved.")
    assert on_sale()[0]["price"] == 295
    assert merchant.open("/ops").status == 403


@pytest.mark.slow
def test_a_page_whose_service_is_down_says_so_and_comes_back_by_itself(person, stopped):
    admin = person("admin")
    with stopped("depot"):
        admin.open("/ops")
        expect(admin.page.get_by_role("row", name="depot")).to_contain_text("down")
        assert admin.open("/depot").status == 503
        admin.sees("The depot service is not answering.")
    admin.sees("Claim the next list")


@pytest.mark.slow
def test_simulate_takes_orders_to_their_end(mall, mallbots):
    def completed():
        found = mall.admin.read("/search/orders?q=Shopper&status=completed")["items"]
        return {order["id"] for order in found}

    def run_once():
        run = mallbots("simulate", "--seconds", "4", "--rate", "3", "--seed", "1")
        assert run.returncode == 0, run.stderr
        return completed()

    assert eventually(run_once)
