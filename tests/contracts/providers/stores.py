from tests.contracts import market
from tests.contracts.provider import SUBJECT, States

state = States()


@state("a store is open")
def open_store(rig):
    with rig.next_id("store-1"):
        body = {"name": "Grocer", "location": "Level 1", "owner": SUBJECT}
        rig.as_("ops", "admin").post("/stores", json=body)


@state("a store has a team")
def add_team(rig):
    open_store(rig)
    owner = rig.as_(SUBJECT, "merchant")
    owner.patch("/stores/store-1", json={"email": "shop@example.com"})
    owner.patch("/stores/store-1", json={"bank_account": market.BANK_ACCOUNT})
    terms = {"commission_rate": 1250, "payout_account": "acct_1"}
    rig.as_("ops", "admin").patch("/stores/store-1", json=market.SELLER | terms | market.SCALE)
    owner.put("/stores/store-1/members/till-1", json={"role": "till"})


@state("a product is on sale")
def add_product(rig):
    open_store(rig)
    with rig.next_id("product-1"):
        body = {"sku": "tea", "name": "Tea", "price": 300, "description": "Loose leaf.", "stock": 5}
        rig.as_(SUBJECT, "merchant").post("/stores/store-1/products", json=body)


@state("a variant is on sale")
def add_variant(rig):
    add_product(rig)
    look = {"category": "Drinks", "images": ["https://pictures.example/tea.png"], "group": "teas"}
    body = look | {"options": {"Size": "Small"}}
    rig.as_(SUBJECT, "merchant").patch("/products/product-1", json=body)


@state("cheese has been removed and added again")
def add_cheese_again(rig):
    open_store(rig)
    merchant, body = (
        rig.as_(SUBJECT, "merchant"),
        {"sku": "c", "name": "C", "price": 1, "unit": "kg"},
    )
    removed = merchant.post("/stores/store-1/products", json=body).json()["id"]
    merchant.delete(f"/products/{removed}")
    merchant.post("/stores/store-1/products", json=body)


@state("cheese is sold by weight")
def add_cheese(rig):
    open_store(rig)
    with rig.next_id("product-1"):
        body = {"sku": "cheese", "name": "Cheese", "price": 2000} | market.PRODUCT_TERMS
        rig.as_(SUBJECT, "merchant").post("/stores/store-1/products", json=body)
