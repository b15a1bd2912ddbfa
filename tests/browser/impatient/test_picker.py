"""A list is finished with the marks that the screen showed, and each scan counts once."""

import re

BOTTLES, LOAVES = 12, 6


def test_a_hurried_picker_finishes_with_the_marks_that_they_saw(hurried, mall, sell):
    wine, loaf = sell("Wine", 99, barcode="501"), sell("Loaf", 99)
    brie, buyer = sell("Brie", 9000, unit="kg", price=1000), mall.customer()
    order = buyer.order({wine: BOTTLES, loaf: LOAVES, brie: 500}, buyer.hold(8650))
    path = f"/shopping-lists/{order}"
    mall.until(path, "available")
    assert mall.admin.post(f"{path}/assign", {"bot_id": "staff"}).is_success
    me = hurried("staff", f"/depot/{order}")

    def scans():
        # Only the first tab has the scanner, so that the count is known.
        for code in me.draw.choice([["501"], ["999", "501"], ["501"] * 3]):
            if me.number == 0 and scanned() < BOTTLES:
                me.type(me.tab.get_by_label("Barcode"), code, "Enter")

    def marks():
        me.type(me.tab.get_by_label("Missing Loaf"), str(me.draw.randint(0, LOAVES)))

    def weighs():
        me.type(me.tab.get_by_label("Grams of Brie"), str(me.draw.randint(300, 700)))

    def taps_done():
        me.tap("Done with Loaf")

    def finishes():
        is_asked = "/unfound" in me.tab.url
        me.tap("Yes, finish" if is_asked else "Finish picking")

    def goes_back():
        if "/unfound" in me.tab.url:
            me.tab.get_by_role("link", name="No, keep picking").click(no_wait_after=True)

    def scanned(screens=None):
        screens = me.screens_at("Add one") if screens is None else screens
        return sum(x["button"] == "Add one" and x["fields"]["barcode"] == "501" for x in screens)

    def is_finished():
        return mall.admin.read(path)["status"] == "completed"

    def finishes_properly():
        if "/unfound" in me.tab.url:
            me.tap("Yes, finish")
            me.tab.wait_for_timeout(1000)
            goes_back()
        else:
            me.tap("Finish picking")

    scans(), marks(), weighs()
    deeds = {scans: 5, marks: 5, weighs: 3, taps_done: 1, finishes: 3, goes_back: 2}
    me.rush(deeds, until=is_finished)
    me.insist(finishes_properly, until=is_finished)

    def marks_on(screen):
        fields = screen["fields"]
        so_far = re.search(r"(\d+) so far", screen["rows"][f"line-{wine}"])
        shown = int(so_far[1]) if so_far else BOTTLES * ("found" in screen["rows"][f"line-{wine}"])
        until_then = me.presses[: next(n for n, x in enumerate(me.presses) if x is screen)]
        return {
            wine: scanned(until_then) if screen["tab"] == 0 else shown,
            loaf: LOAVES - int(fields[f"line-{loaf} missing"] or 0),
            brie: int(fields[f"line-{brie} picked"] or 0),
        }

    [stop] = mall.admin.read(path)["stops"]
    picked = {line["product_id"]: line["picked"] for line in stop["items"]}
    seen = [marks_on(screen) for screen in me.screens_that_may_have_done_it("Finish picking")]
    assert picked in seen, me.tell("picked:", picked, "seen:", *seen)
