"""A merchant's edits are all stored, or are refused in words that are true."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import SMALLEST_PHONE, Person


@pytest.fixture
def window():
    return {"viewport": SMALLEST_PHONE}


@pytest.fixture
def merchant(person, network):
    return person("merchant", proxy=network.proxy)


@pytest.fixture
def stored(mall):
    return lambda product: mall.admin.read(f"/products/{product}")


def price_field(merchant, product):
    return merchant.page.locator(f"#product-{product}").get_by_label("Price")


def test_saving_another_row_does_not_let_an_old_edit_replace_a_newer_price(
    merchant, stack, store, sell, stored
):
    loaf, mug = sell("Loaf"), sell("Mug")
    second = Person(merchant.page.context, stack.url)
    for tab, price in (merchant, "5.00"), (second, "6.00"):
        tab.open(f"/merchant/stores/{store}")
        price_field(tab, loaf).fill(price)
    second.button("Save Loaf").click()
    second.sees("Saved.")
    price_field(merchant, mug).fill("7.00")
    merchant.button("Save Mug").click()
    merchant.sees("Changed elsewhere, to “6.00”")

    merchant.button("Save Loaf").click()

    merchant.has_in_view("this was changed elsewhere")
    merchant.does_not_see("Saved.")
    assert (stored(loaf)["price"], stored(mug)["price"]) == (600, 700)
    merchant.button("Save Loaf").click()
    merchant.has_in_view("Saved. The price is $5.00.")
    assert stored(loaf)["price"] == 500


def test_a_row_is_saved_twice_before_the_first_answer_comes(merchant, network, store, sell, stored):
    loaf = sell("Loaf")
    merchant.open(f"/merchant/stores/{store}")

    with network.holding_answers("POST /merchant/products"):
        merchant.page.get_by_label("Name ·").fill("Rye")
        for price in "5.00", "5.50":
            price_field(merchant, loaf).fill(price)
            merchant.button("Save Loaf").click()

    merchant.has_in_view("Saved. The price is $5.50.")
    assert (stored(loaf)["name"], stored(loaf)["price"]) == ("Rye", 550)


def test_a_save_whose_answer_was_lost_is_not_blamed_on_someone_else(merchant, network, store, sell):
    loaf = sell("Loaf")
    merchant.open(f"/merchant/stores/{store}")
    network.lose_next_answer("POST /merchant/products")
    price_field(merchant, loaf).fill("5.00")
    merchant.button("Save Loaf").click()
    merchant.has_in_view("did not answer")

    merchant.button("Save Loaf").click()

    merchant.has_in_view("Saved. The price is $5.00.")


def test_one_save_stores_all_the_details_and_does_not_stay_beside_a_later_error(
    merchant, sell, stored
):
    wine = sell("Wine")
    merchant.open(f"/merchant/products/{wine}/details")
    for label, text in {"Description": "Red.", "Tax included": "20", "Least age": "18"}.items():
        merchant.fill(label, text)

    merchant.button("Save").click()

    merchant.has_in_view("Saved.")
    kept = stored(wine)
    assert (kept["description"], kept["tax_rate"], kept["min_age"]) == ("Red.", 2000, 18)
    merchant.fill("Barcode", "no spaces")
    merchant.button("Save").click()
    merchant.has_in_view("A barcode has at most")
    merchant.does_not_see("Saved.")


def test_a_product_goes_off_sale_and_back_and_a_typed_price_stays(merchant, store, sell, stored):
    loaf = sell("Loaf")
    merchant.open(f"/merchant/stores/{store}")
    price_field(merchant, loaf).fill("5.00")

    merchant.button("Take off sale").click()
    merchant.has_in_view("Loaf is off sale")
    assert (stored(loaf)["on_sale"], stored(loaf)["price"]) == (False, 450)
    merchant.button("Put on sale").click()
    merchant.has_in_view("Loaf is on sale")
    merchant.button("Save Loaf").click()

    merchant.has_in_view("Saved.")
    assert (stored(loaf)["on_sale"], stored(loaf)["price"]) == (True, 500)


def test_deleting_says_that_it_is_for_good_and_takes_only_what_was_shown(
    merchant, network, mall, sell
):
    loaf, asked = sell("Loaf"), []
    merchant.page.on("dialog", lambda dialog: (asked.append(dialog.message), dialog.accept()))
    merchant.open(f"/merchant/products/{loaf}/details")
    mall.admin.send("PATCH", f"/products/{loaf}", {"description": "Rye."}).raise_for_status()
    merchant.button("Delete for good").click()
    merchant.has_in_view("Not deleted")
    expect(merchant.page.get_by_label("Description")).to_have_value("Rye.")
    network.lose_next_answer("POST .*/delete")
    merchant.button("Delete for good").click()
    merchant.has_in_view("did not answer")

    merchant.button("Delete for good").click()

    merchant.has_in_view("The product is deleted.")
    assert asked[0] == "Delete Loaf for good? This cannot be undone."
    assert mall.admin.send("GET", f"/products/{loaf}").status_code == 404


def test_a_new_member_does_not_make_the_typed_settings_stale(merchant, network, mall, store):
    merchant.open(f"/merchant/stores/{store}/settings")
    merchant.fill("Tax number", "GB1")
    merchant.fill("Sign-in id", "nephew")
    merchant.button("Add to the team").click()
    merchant.sees("nephew")

    with network.holding_answers("POST .*/settings"):
        for address in "1 High Street", "2 High Street":
            merchant.fill("Address", address)
            merchant.button("Save these details").click()

    expect(merchant.page.locator("[data-edited]")).to_have_count(0)
    merchant.has_in_view("details are saved")
    kept = mall.admin.read(f"/stores/{store}")
    assert (kept["tax_number"], kept["address"]) == ("GB1", "2 High Street")


def test_a_count_that_leaves_an_order_short_stays_as_a_warning(merchant, mall, store, sell):
    loaf, shopper = sell("Loaf"), mall.customer()
    mall.until_order(shopper.order({loaf: 3}, shopper.hold(1350)), "approved")
    merchant.open(f"/merchant/stores/{store}")
    merchant.fill("On the shelf", "1")
    merchant.button("Count Loaf").click()
    merchant.sees("1 on hand")

    price_field(merchant, loaf).fill("5.00")

    merchant.has_in_view("Open orders that are now short: 1.")


def test_without_javascript_a_preview_keeps_its_choices_and_goods_go_off_sale(
    person, store, sell, stored
):
    loaf, merchant = sell("Loaf", sku="loaf"), person("merchant", java_script_enabled=False)
    file = {"name": "shelf.csv", "mimeType": "text/csv", "buffer": b"sku,price\nloaf,5.00\n"}
    merchant.open(f"/merchant/stores/{store}/import")
    merchant.page.get_by_label("stock figures").select_option("shelf")

    for button, shown in ("Preview", "Importing would"), ("Import", "Imported"):
        merchant.page.get_by_label("File", exact=True).set_input_files(file)
        merchant.button(button).press("Enter")
        merchant.sees(shown)
    merchant.button("Take off sale").press("Enter")

    merchant.sees("Loaf is off sale")
    assert (stored(loaf)["on_sale"], stored(loaf)["price"]) == (False, 500)


class TestImporting:
    @pytest.fixture
    def choose(self, merchant, store):
        def choose(rows):
            file = {"name": "shelf.csv", "mimeType": "text/csv", "buffer": rows.encode()}
            merchant.page.get_by_label("File", exact=True).set_input_files(file)

        merchant.open(f"/merchant/stores/{store}/import")
        return choose

    @pytest.mark.parametrize("other", ["file", "choice"])
    def test_only_what_the_preview_was_for_is_imported(self, merchant, choose, sell, stored, other):
        loaf = sell("Loaf", sku="loaf")
        choose("sku,price\nloaf,5.00\n")
        merchant.button("Preview").click()
        merchant.has_in_view("The preview is under the form")
        if other == "file":
            choose("sku,price\nloaf,50.00\n")
        else:
            merchant.page.get_by_label("stock figures").select_option("shelf")

        merchant.button("Import").click()

        merchant.has_in_view("the preview was for another file or other choices")
        expect(merchant.page.locator("#result")).to_be_empty()
        assert stored(loaf)["price"] == 450

    def test_a_files_faults_are_announced_in_view(self, merchant, choose):
        choose("sku,name,price\nloaf,Loaf,dear\n")

        merchant.button("Import").click()

        merchant.has_in_view("Nothing was imported. The file's faults")

    def test_orders_that_it_leaves_short_stay_as_a_warning(self, merchant, choose, mall, sell):
        loaf, shopper = sell("Loaf", sku="loaf"), mall.customer()
        mall.until_order(shopper.order({loaf: 3}, shopper.hold(1350)), "approved")
        choose("sku,stock\nloaf,1\n")
        merchant.button("Preview").click()
        merchant.sees("leave 1 open order short")
        merchant.button("Import").click()
        merchant.sees("1 on hand")

        price_field(merchant, loaf).fill("5.00")
        merchant.page.reload()

        merchant.has_in_view("Open orders that are now short: 1.")
