"""What people do at the console, on the way to what a test is about."""


def enter(someone, label, text):
    someone.fill(label, text)
    someone.page.keyboard.press("Enter")


def fill_basket(customer, store, units):
    customer.open(f"/stores/{store}")
    for count in range(1, units + 1):
        customer.button("Add ").press("Enter")
        customer.sees(f"View basket · {count} item")
    customer.follow("View basket")
    customer.sees("Test card")
    if customer.page.get_by_label("Email").count():
        customer.fill("Name", "A Customer")
        customer.fill("Email", "customer@example.com")


def placed(customer):
    customer.page.wait_for_url("**/orders/*")
    return customer.page.url.rpartition("/")[2]


def buy(customer, store, units=1):
    fill_basket(customer, store, units)
    customer.button("Place order").click()
    return placed(customer)
