from tests.contracts.provider import SUBJECT, States

state = States()


@state("a store is open")
def open_store(rig):
    with rig.next_id("store-1"):
        body = {"name": "Grocer", "location": "Level 1", "owner": SUBJECT}
        rig.as_("ops", "admin").post("/stores", json=body)


@state("a product is on sale")
def add_product(rig):
    open_store(rig)
    with rig.next_id("product-1"):
        body = {"sku": "tea", "name": "Tea", "price": 300, "description": "Loose leaf."}
        rig.as_(SUBJECT, "merchant").post("/stores/store-1/products", json=body)
