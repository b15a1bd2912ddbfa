"""The stores that `demo` and `simulate` open. Their prices are whole, to suit any currency."""

from importlib.resources import files

from mallbots_cli.client import Client

# By the name of its catalogue file: a store's name, its place and its owner.
_STORES = {
    "clothes": ("Thread & Button", "First floor, unit 17", "merchant2"),
    "bakery": ("Crust & Crumb", "Ground floor, unit 3", "merchant"),
    "grocer": ("Greenleaf Grocer", "Ground floor, unit 12", "merchant"),
    "stationer": ("Paper Lantern", "First floor, unit 21", "merchant"),
    "electronics": ("Volt Electronics", "Second floor, unit 34", "merchant2"),
}


def open_showroom(admin: Client) -> dict[str, int]:
    """Each product's id, and the count that it should start with. A rerun adds nothing."""
    known = {store.name: store.id for store in admin.all_stores()}
    counts = {}
    for file, (name, location, owner) in _STORES.items():
        store = known.get(name) or admin.create_store(name, location, owner=owner).id
        catalogue = files(__name__).joinpath(f"{file}.csv").read_bytes()
        for row in admin.import_products(store, catalogue, "utf-8").rows:
            counts[row.product_id or ""] = row.stock or 0
    return counts
