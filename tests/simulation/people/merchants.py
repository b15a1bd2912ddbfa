"""Merchants: few products and little stock, so that customers collide."""

from tests.simulation.network import Person
from tests.simulation.story import require
from tests.simulation.things import Product

# One costs less than the processor's minimum charge, and the kiosk's one is not counted.
_GOODS = [
    ("tea", 300, True, {"tax_rate": 500}),
    ("gin", 455, True, {"tax_rate": 2000, "min_age": 18}),
    ("gum", 20, True, {}),
    ("ice", 125, False, {}),
    ("brie", 2490, True, {"unit": "kg", "perishable": True, "tax_rate": 500}),
    ("nuts", 1333, True, {"unit": "kg"}),
]


def open_store(world, visits):
    admin, merchant = Person(world, "admin", "admin"), Person(world, "merchant", "merchant")
    body = {"name": "Grocer", "location": "Level 1", "owner": "merchant"}
    body["email"] = "grocer@example.com"
    store = admin.post(
        None, "/stores", body | {"commission_rate": 1250, "payout_account": "acct_1"}
    )["id"]
    kiosk = admin.post(None, "/stores", body | {"name": "Kiosk", "commission_rate": 1000})["id"]
    merchant.ask(None, "PUT", f"/stores/{store}/members/till", {"role": "till"})
    draw, scale = world.draw(), 1 + visits // 25 if world.rush else 1
    scale *= 10 if world.chance.is_a_good_day else 1
    for name, price, is_counted, terms in _GOODS:
        body = {"sku": name, "name": name, "price": price} | terms
        seller = store if is_counted else kiosk
        id_ = merchant.post(None, f"/stores/{seller}/products", body)["id"]
        product = world.model.products[id_] = Product(id_, seller, name, {price}, None, **terms)
        count = draw.choice([3, 5, 10, 40]) * scale * product.portion if is_counted else None
        product.received = count
        world.story.names[id_] = name
        if count:
            merchant.ask(f"counts {count} {name}", "PUT", f"/stock/{id_}", {"on_hand": count})
    return store


def keep_shop(world, store):
    me, draw = Person(world, "merchant", "merchant"), world.draw()
    product = draw.choice(list(world.model.products.values()))
    if world.does("change a price"):
        product.prices.add(price := min(product.prices) + draw.randint(1, 40))
        doing = f"prices {product.name} at {price}"
        me.ask(doing, "PATCH", f"/products/{product.id}", {"price": price})
    if product.received is not None:
        if world.does("deliver goods"):
            _adjust(me, product, draw.randint(5, 40) * product.portion)
        if world.does("write off goods"):
            _adjust(me, product, -draw.randint(1, 3))
        if world.does("recount"):
            _recount(world, me, product, draw.randint(0, 12) * product.portion)
        if world.does("send a till's count"):
            send_count(world, product, "unsold", draw.randint(0, 30))
        if world.does("count the shelf"):
            send_count(world, product, "shelf", draw.randint(0, 12))
    if world.does("change the commission"):
        body = {"commission_rate": draw.randint(0, 3000)}
        Person(world, "admin", "admin").ask("sets a commission", "PATCH", f"/stores/{store}", body)
    if world.does("close the store"):
        for is_open in False, True:
            doing = "opens the store" if is_open else "closes the store"
            me.ask(doing, "PATCH", f"/stores/{store}", {"participating": is_open})
            world.linger(0.5, 10)
    if world.does("remove a product"):
        me.ask(f"removes {product.name}", "DELETE", f"/products/{product.id}")


def _adjust(me, product, delta):
    body = {"delta": delta, "reason": "Seen"}
    product.expected += max(delta, 0)
    told = me.post(f"adds {delta} {product.name}", f"/stock/{product.id}/adjustments", body)
    product.expected -= max(delta, 0)
    product.received += delta * told.ok


def _recount(world, me, product, count):
    """A PUT has no key, so after a lost answer the model could not know what it changed."""
    if not (before := me.get(f"/stock/{product.id}")).ok:
        return
    with world.chance.calm():
        told = me.ask(
            f"counts {count} {product.name}",
            "PUT",
            f"/stock/{product.id}",
            {"on_hand": count},
            headers={"If-Match": f'"{before["version"]}"'},
            tries=1,
        )
    product.received += (count - before["on_hand"]) * told.ok


def send_count(world, product, basis, quantity):
    """Without faults, since the model must know at which moment it was taken."""
    till, model, quantity = Person(world, "till"), world.model, quantity * product.portion
    body = {
        "store_id": product.store,
        "basis": basis,
        "counts": [{"sku": product.name, "quantity": quantity}],
    }
    before = model.whereabouts(product)
    with world.chance.calm():
        told = till.post(
            f"counts {quantity} {product.name} as {basis}", "/stock/counts", body, tries=1
        )
    for counted in told.body.get("counts", []):
        least = most = quantity + model.in_trolleys(product)
        if basis == "unsold":
            most, least = (max(0, quantity - units) for units in model.in_bags(product))
        require(
            # Depot asks stores for the SKU first, and goods that move meanwhile were counted.
            least <= counted["on_hand"] <= most or model.whereabouts(product) != before,
            "a count allows for trolleys and bags",
            f"{product.name} is {counted['on_hand']}, and should be from {least} to {most}",
        )
        product.received += counted["on_hand"] - counted["before"]
        # It is 404 if the product was removed meanwhile, before depot had its copy.
        stock = Person(world, "admin", "admin").get(f"/stock/{product.id}")
        product.shortfalls += stock["short"] if stock.ok else 0
