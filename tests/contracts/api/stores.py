from mallbots_mall.api import stores
from tests.contracts import market
from tests.contracts.api.rows import (
    AT_1,
    RUNNING,
    does,
    download,
    page,
    row,
)
from tests.contracts.consumer import exactly

OPEN, TEAM, ON_SALE = "a store is open", "a store has a team", "a product is on sale"
VARIANT, BY_WEIGHT = "a variant is on sale", "cheese is sold by weight"
NEW_STORE = {"name": "Grocer", "location": "Level 1", "owner": "grocer"}
STORE = {"id": "store-1", "name": "Grocer", "location": "Level 1", "participating": True}
OWN = STORE | {"version": 1, "role": exactly("owner"), "owner": "me", "email": "shop@example.com"}
OWN |= market.SELLER | {"commission_rate": 1250, "payout_account": "acct_1"} | market.SCALE
BANKED = {"bank_account": market.BANK_ACCOUNT}
OWN |= BANKED
TEA = {"sku": "tea", "name": "Tea", "price": 300}
ADDED = {"id": "product-1", "store_id": "store-1", "name": "Tea", "price": 300, "currency": "USD"}
LOOK = {"category": "Drinks", "images": ["https://pictures.example/tea.png"], "group": "teas"}
LOOK |= {"options": {"Size": "Small"}, "description": "Leaf"}
NO_LOOK = {"category": None, "images": [], "group": None, "options": {}, "description": None}
CHEESE = ADDED | {"sku": "cheese", "version": 1} | NO_LOOK | market.PRODUCT_TERMS
SMALL_TEA = CHEESE | LOOK | {"barcode": None, "min_age": None}
CHANGED = {"version": 2}
VARIANTS = {"title": "Tea", "ids": ["product-1"], "lowest_price": 300, "highest_price": 300}

# fmt: off
ROWS = [
    row(does(stores.all_stores), OPEN, "GET /stores?limit=200", page(STORE)),
    row(does(stores.store, "store-1"), OPEN, "GET /stores/store-1", STORE),
    row(does(stores.access), TEAM, "GET /stores/access", {"has_store": True, "needs_role": True}),
    row(does(stores.own_stores, "gro"), TEAM, "GET /stores/mine?q=gro&limit=24", page(OWN)),
    row(does(stores.own_store, "store-1"), TEAM, "GET /stores/store-1/settings", OWN),
    row(does(stores.create_store, **NEW_STORE), RUNNING, "POST /stores", {"id": "store-1"},
        body=NEW_STORE, status=201),
    row(does(stores.change_store, "store-1", 1, {"email": None}), OPEN, "PATCH /stores/store-1",
        CHANGED, body={"email": None}, headers=AT_1, roles=["merchant"]),
    row(does(stores.change_store, "store-1", None, {"participating": False}), OPEN,
        "PATCH /stores/store-1", CHANGED, body={"participating": False}, roles=["admin"]),
    row(does(stores.change_store, "store-1", 1, market.SCALE), OPEN, "PATCH /stores/store-1",
        CHANGED, body=market.SCALE, headers=AT_1, roles=["merchant"], case="a scale"),
    row(does(stores.change_store, "store-1", 1, BANKED), OPEN, "PATCH /stores/store-1",
        CHANGED, body=BANKED, headers=AT_1, roles=["merchant"], case="a bank account"),
    row(does(stores.members, "store-1"), TEAM, "GET /stores/store-1/members",
        page({"subject": "till-1", "role": "till"})),
    row(does(stores.set_member, "store-1", "till-1", "till"), OPEN,
        "PUT /stores/store-1/members/till-1", body={"role": "till"}),
    row(does(stores.remove_member, "store-1", "till-1"), TEAM,
        "DELETE /stores/store-1/members/till-1", status=204),
    row(does(stores.tiles, q="tea", category="Drinks", sort="price", participating="true"),
        VARIANT, "GET /products?q=tea&category=Drinks&sort=price&participating=true"
        "&collapse=true&limit=24", page(SMALL_TEA | {"variants": VARIANTS})),
    row(does(stores.tiles), BY_WEIGHT, "GET /products?collapse=true&limit=24",
        page(CHEESE | {"variants": None})),
    row(does(stores.product, "product-1"), VARIANT, "GET /products/product-1", SMALL_TEA),
    row(does(stores.products, id=["product-1"]), VARIANT, "GET /products?id=product-1&limit=200",
        page(SMALL_TEA), roles=["customer"]),
    row(does(stores.products, store_id="store-1", group="teas"), VARIANT,
        "GET /products?store_id=store-1&group=teas&limit=200", page(SMALL_TEA), roles=["anyone"]),
    row(does(stores.products, participating=True), VARIANT,
        "GET /products?participating=true&limit=100", page(SMALL_TEA), roles=["anyone"],
        case="open stores"),
    row(does(stores.products, store_id="store-1", q="tea", off_sale=True), VARIANT,
        "GET /products?store_id=store-1&q=tea&off_sale=true&limit=24", page(SMALL_TEA),
        roles=["merchant"]),
    row(does(stores.products, store_id="store-1", barcode="0501"), BY_WEIGHT,
        "GET /products?store_id=store-1&barcode=0501&limit=24", page(CHEESE), roles=["picker"]),
    row(does(stores.categories, "store-1"), VARIANT,
        "GET /products/categories?store_id=store-1&limit=200", page({"name": "Drinks"})),
    row(does(stores.export_products, "store-1"), ON_SALE, "GET /stores/store-1/products.csv",
        **download("sku,name\r\ntea,Tea\r\n", r"^.+\r\ntea,.+\r\n$")),
    row(does(stores.add_product, "store-1", **TEA, stock=5, unit="each"), OPEN,
        "POST /stores/store-1/products", ADDED, body=TEA | {"stock": 5, "unit": "each"},
        status=201),
    row(does(stores.change_product, "product-1", 1, {"price": 350} | LOOK), ON_SALE,
        "PATCH /products/product-1", CHANGED, body={"price": 350} | LOOK, headers=AT_1),
    row(does(stores.remove_product, "product-1", 1), ON_SALE, "DELETE /products/product-1",
        headers=AT_1, status=204),
]
# fmt: on
