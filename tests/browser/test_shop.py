"""Finding and choosing goods, in the console and from a storefront of one's own."""

from fastapi import FastAPI
from fastapi.responses import HTMLResponse
from playwright.sync_api import expect

from mallbots_chassis.testing.servers import serving
from tests.support.mall import unique

STOREFRONT = """async ([api, token, product]) => {
  const call = (method, path, body, headers) => fetch(api + path, {
    method, body: body && JSON.stringify(body),
    headers: {Authorization: `Bearer ${token}`, "Content-Type": "application/json", ...headers},
  });
  const tag = (await call("GET", `/products/${product}`)).headers.get("ETag");
  const changed = await call("PATCH", `/products/${product}`, {name: "Free"}, {"If-Match": tag});
  const order = {items: [{product_id: product, quantity: 1}]};
  const key = {"Idempotency-Key": crypto.randomUUID()};
  const placed = await call("POST", "/orders", order, key);
  const again = await call("POST", "/orders", order, key);
  const path = placed.headers.get("Location").replace("/api/v1", "");
  const stream = await call("GET", `${path}/events`, undefined, {"Last-Event-ID": "1"});
  const reader = stream.body.pipeThrough(new TextDecoderStream()).getReader();
  let events = "";
  while (!events.includes("id: ")) events += (await reader.read()).value;
  await reader.cancel();
  return [changed.status, again.headers.get("Idempotent-Replayed"), events.match(/id: \\d/)[0]];
}"""
STATUS = "url => fetch(url).then(answer => answer.status, () => 'blocked')"


def test_a_shirt_is_one_tile_with_its_sizes_and_colours_to_choose(customer, store, sell):
    for colour, size, on_hand in ("Red", "S", 9), ("Red", "M", 0), ("Blue", "M", 2):
        look = {"category": "Shirts", "images": ["/static/pictures/shirt-blue.svg"]}
        options = {"Colour": colour, "Size": size}
        sell(f"Chemise d\u2019été - {colour} / {size}", on_hand, group="g", options=options, **look)
    sell("Mug")
    customer.open(f"/stores/{store}")

    customer.search("D'ETE chemise")
    expect(customer.page.locator(".product h2")).to_have_text(["Chemise d\u2019été"])
    customer.follow("Choose")
    customer.sees("In stock")
    customer.page.get_by_role("link", name="sold out").click()
    expect(customer.button("Sold out")).to_be_disabled()
    customer.follow("Blue")
    customer.sees("Few left")
    customer.button("Add to basket").click()
    customer.follow("View basket")

    customer.sees("Blue / M")
    customer.page.wait_for_function("() => document.querySelector('main img').naturalWidth > 0")


def test_a_merchant_gives_a_product_its_category_and_picture(person, store, sell):
    sell("Loaf")
    merchant, category = person("merchant"), unique("Bread")
    merchant.open(f"/merchant/stores/{store}")
    merchant.follow("Details of Loaf")
    merchant.fill("Category", category)
    merchant.fill("Pictures", "loaf.png")
    merchant.button("Save").click()
    merchant.sees("each starting with https://")

    merchant.fill("Pictures", "https://pictures.example/loaf.png")
    merchant.button("Save").click()

    merchant.sees("a site that this mall does not allow")
    merchant.follow("See it in the shop")
    merchant.follow(category)
    expect(merchant.page.locator(".product h2")).to_have_text(["Loaf"])


def test_no_button_of_a_tile_wraps(customer, person, store, sell):
    sell("Loaf")
    stranger = person(None)
    for visitor in customer, stranger:
        visitor.open(f"/stores/{store}")
    customer.button("Add Loaf").click()
    customer.sees("1 item")

    for visitor in customer, stranger:
        buy = visitor.page.locator(".buy")
        assert buy.bounding_box()["height"] < 50
        assert buy.evaluate("it => it.scrollWidth <= it.clientWidth")


def test_only_a_listed_origin_can_order_and_follow(browser, stack, sell, shorten, stopped):
    site, api = FastAPI(), f"{stack.url}/api/v1"
    site.get("/")(lambda: HTMLResponse("<title>Storefront</title>"))
    with serving(site) as listed, serving(site) as other, browser.new_context() as context:
        for service in "stores", "ordering", "console":
            shorten(service, cors_origins=listed)
        page, token = context.new_page(), stack.token("merchant", roles=["merchant"])

        page.goto(listed)
        told = page.evaluate(STOREFRONT, [api, token, sell("Leaflet", price=0)])
        assert told == [200, "true", "id: 2"]
        with stopped("stores"):
            assert page.evaluate(STATUS, f"{api}/products") == 503

        page.goto(other)
        assert page.evaluate(STATUS, f"{api}/products") == "blocked"
