"""Each page passes axe, fits its window, and has every control within reach of the keyboard."""

import os
import tarfile
from pathlib import Path

import pytest

from mallbots_chassis.local.downloads import cached, from_conda
from mallbots_console.pages import PAGES
from tests.support.chart import run
from tests.support.console import buy, fill_basket

AXE = "4.14.1"
GTIN = "09501101530003"
NOT_PAGES = {"/orders/{order_id}/live", "/merchant/orders.csv"}
NOT_PAGES |= {"/merchant/stores/{store_id}/products.csv"}
NOT_PAGES |= {"/merchant/stores/{store_id}/statement.csv", "/ops/books/journal.csv"}
NOT_PAGES |= {"/merchant/stores/{store_id}/tax.csv", "/ops/payouts/bank-payouts.csv"}
SERIOUS = """async () => (await axe.run()).violations
  .filter(each => ["serious", "critical"].includes(each.impact))
  .map(each => `${each.id}: ${each.nodes[0].html}`)"""
# Of radio buttons Tab reaches the chosen one, and the arrows the rest.
NOTE_FOCUS = """() => {
  const controls = "a[href], button:enabled, summary, select, textarea, input:not([type=hidden])";
  window.unreached = new Set([...document.querySelectorAll(controls)]
    .filter(each => each.checkVisibility() && (each.type !== "radio" || each.checked)));
  addEventListener("focusin", ({target}) => {
    if (getComputedStyle(target).outlineStyle !== "none") unreached.delete(target);
  });
  return unreached.size;
}"""


@pytest.fixture(scope="session")
def axe():
    def fill(folder):
        node = from_conda("node", "Node.js", ["nodejs=24"])
        run(node / "node", node / "npm", "pack", f"axe-core@{AXE}", "--pack-destination", folder)
        with tarfile.open(folder / f"axe-core-{AXE}.tgz") as package:
            package.extract("package/axe.min.js", folder, filter="data")

    return (cached("axe", AXE, "axe-core", fill) / "package/axe.min.js").read_text()


def faults_of(page, axe):
    page.evaluate(axe)
    for scheme in "dark", "light":
        page.emulate_media(color_scheme=scheme)
        yield from page.evaluate(SERIOUS)
    if page.evaluate("document.documentElement.scrollWidth > innerWidth"):
        yield "it is wider than the window"
    if folder := os.environ.get("SCREENSHOTS"):
        name = f"{page.viewport_size['width']} {page.title()} {len(page.url)}.png"
        page.screenshot(path=Path(folder, name), full_page=True)
    for _ in range(2 * page.evaluate(NOTE_FOCUS) + 5):
        page.keyboard.press("Tab")
    yield from page.evaluate("[...unreached].map(each => `no focus: ${each.outerHTML}`)")


@pytest.mark.slow
def test_every_page(person, mall, axe, store, sell, webhook, commission_invoice):
    mall.admin.send("PUT", f"/stores/{store}/members/till-1", {"role": "till"}).raise_for_status()
    look = {"category": "Clothes > Hats", "group": "hat", "description": "Ribbed."}
    look["images"] = ["/static/pictures/beanie-red.svg", "/static/pictures/beanie-mustard.svg"]
    sell("Loaf"), sell("Tart", 0), sell("Hat - M", 0, options={"Size": "M"}, **look)
    product = sell("Hat - S", 2, options={"Size": "S"}, **look)
    admin = person("admin", bypass_csp=True)
    picked, waiting = buy(admin, store), buy(admin, store)
    mall.picker().pick(picked)
    mall.until(f"/search/orders/{picked}", "ready")
    mall.until(f"/shopping-lists/{waiting}", "available")
    mall.admin.post(f"/shopping-lists/{waiting}/assign", {"bot_id": "admin"}).raise_for_status()
    collected = buy(admin, store)
    mall.picker().pick(collected)
    mall.counter.hand_over(collected)
    mall.pay_out(store)
    fill_basket(admin, store, 2)
    ids = {"store_id": store, "product_id": product, "order_id": picked, "list_id": waiting}
    ids |= {"basket_id": "b", "payment_id": "p", "webhook_id": webhook}
    ids["line_id"] = mall.admin.read(f"/orders/{waiting}")["items"][0]["line_id"]
    cheese, buyer = sell("Brie", 900, unit="kg", barcode=GTIN), mall.customer()
    weighed = buyer.order({cheese: 500}, buyer.hold(250))
    mall.until(f"/shopping-lists/{weighed}", "available")
    routes = [route for each in PAGES for route in each.router.routes if "GET" in route.methods]
    paths = {route.path for route in routes} - NOT_PAGES - {"/depot/{list_id}/label"}

    faults = {}
    for path in [
        *sorted(paths),
        f"/counter/{collected}",
        f"/orders/{collected}/receipts",
        f"/depot/{weighed}/label?barcode=01{GTIN}",
        f"/depot/{weighed}/label?barcode=01{GTIN}3103004800",
        "/nothing",
    ]:
        query = "?version=1&total=900&amount=900" if "challenge" in path else ""
        query += "?picked=4800" if path.endswith("/weight") else ""
        status = admin.open(path.format(**ids) + query).status
        assert status == (404 if path == "/nothing" else 200), path
        faults[path] = list(faults_of(admin.page, axe))

    assert len(faults) > 20
    assert {path: found for path, found in faults.items() if found} == {}


def test_an_order_is_placed_by_keyboard_alone(newcomer, store, sell):
    def tab_to(text):
        for _ in range(200):
            keyboard.press("Tab")
            if newcomer.page.evaluate(focused).startswith(text):
                return
        pytest.fail(f"Tab never reaches {text}")

    sell("Loaf")
    keyboard = newcomer.page.keyboard
    focused = (
        "() => (it => it.ariaLabel ?? (it.labels?.[0] ?? it).innerText)(document.activeElement)"
    )
    newcomer.open(f"/stores/{store}")
    for control, then in ("Add Loaf", "View basket"), ("View basket", "Test card"):
        tab_to(control)
        keyboard.press("Enter")
        newcomer.sees(then)
    tab_to("Name")
    for typed, key in ("Ada", "Tab"), ("ada@example.com", "Enter"):
        keyboard.type(typed)
        keyboard.press(key)

    newcomer.sees("our pickers will fetch it")
