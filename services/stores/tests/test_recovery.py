from dataclasses import replace

from mallbots_stores.tables import PRODUCT_LISTINGS, PRODUCTS, STORE_LISTINGS, STORES
from tests.support.restoring import recover
from tests.support.taking_back import unfilled

# Events name people by id, which does not give their subject. `recover` says that they are lost.
NOT_RESTORED = {"owner": None, "members": {}}


def read(rig, repository, id_):
    return rig.service.database.run(lambda tx: repository.read(tx, id_))


def test_stores_and_products_come_back_at_their_versions_and_a_lost_owner_is_named(
    start_service, back_up
):
    rig = start_service("stores")
    admin = rig.as_("admin", "admin")

    def create(path, **body):
        return admin.post(path, json=body).raise_for_status().json()["id"]

    old = create("/stores", name="Old", location="A1", owner="owner")
    tea = create(f"/stores/{old}/products", sku="A", name="Tea", price=1)
    jam = create(f"/stores/{old}/products", sku="B", name="Jam", price=1)
    backup = back_up(rig)
    for price in 2, 3, 4:
        admin.patch(f"/products/{tea}", json={"price": price}).raise_for_status()
    admin.delete(f"/products/{jam}").raise_for_status()
    create(f"/stores/{old}/products", sku="B", name="Better jam", price=2)
    admin.patch(f"/stores/{old}", json={"name": "Older"}).raise_for_status()
    new = create("/stores", name="New", location="A2", owner="other")

    restored = backup.restore()
    assert list(recover(restored)) == [f"store {new}"]

    products, stores = "SELECT * FROM products ORDER BY id", "SELECT * FROM stores ORDER BY id"
    assert restored.sql(products) == rig.sql(products)
    assert restored.sql(stores) == [rig.sql(stores)[0], rig.sql(stores)[1] | {"owner": None}]


def test_every_field_of_a_store_comes_back_but_its_people(stores, admin, back_up):
    backup = back_up(stores)
    body = {"name": "Grocer", "location": "A1", "owner": "ada", "participating": False}
    body |= {"legal_name": "Grocer Ltd", "address": "1 High Street", "tax_number": "GB1"}
    body |= {"email": "shop@example.com", "commission_rate": 1250, "payout_account": "acct_1"}
    body |= {"bank_account": {"holder": "Grocer Ltd", "number": "31926819", "bank_code": "601613"}}
    body |= {"scale_layouts": ["21IIIIIWWWWWC"]}
    id_ = admin.post("/stores", json=body).json()["id"]
    admin.patch(f"/stores/{id_}", json={"commission_rate": 1000}).raise_for_status()
    admin.put(f"/stores/{id_}/members/cy", json={"role": "clerk"}).raise_for_status()
    store = read(stores, STORES, id_)
    assert list(unfilled(store)) == []

    restored = backup.restore(currency="GBP")

    assert set(recover(restored)) == {f"store {id_}", f"team of store {id_}"}
    for repository in STORES, STORE_LISTINGS:
        assert read(restored, repository, id_) == replace(store, **NOT_RESTORED)


def test_the_people_in_the_backup_keep_the_roles_that_they_had_last(stores, store, owner, back_up):
    for subject in "stays", "leaves":
        owner.put(f"{store}/members/{subject}", json={"role": "manager"}).raise_for_status()
    backup = back_up(stores)
    owner.put(f"{store}/members/stays", json={"role": "till"}).raise_for_status()
    owner.delete(f"{store}/members/leaves").raise_for_status()

    restored = backup.restore(currency="GBP")

    assert recover(restored) == {}
    members = restored.as_("owner", "merchant").get(f"{store}/members").json()["items"]
    assert members == [{"subject": "stays", "role": "till"}]


def test_every_field_of_a_product_comes_back(stores, store, owner, back_up):
    backup = back_up(stores)
    body = {"sku": "C", "name": "Cheddar", "description": "Aged.", "price": 2400, "stock": 5000}
    body |= {"category": "Dairy", "images": ["https://pictures.example/cheddar.png"]}
    body |= {"group": "cheddars", "options": {"Rind": "Cloth", "Age": "1 year"}}
    body |= {"unit": "kg", "tax_rate": 500, "barcode": "501", "min_age": 18}
    body |= {"perishable": True, "substitutable": False, "on_sale": False}
    for _ in "the first", "the one that continues it":
        id_ = owner.post(f"{store}/products", json=body).json()["id"]
        owner.delete(f"/products/{id_}").raise_for_status()
    product = read(stores, PRODUCTS, id_)
    assert list(unfilled(product)) == []

    restored = backup.restore(currency="GBP")

    assert recover(restored) == {}
    assert read(restored, PRODUCTS, id_) == read(restored, PRODUCT_LISTINGS, id_) == product
