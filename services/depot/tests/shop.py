"""A depot with people in it, for the tests of where goods are."""

from contextlib import contextmanager
from datetime import timedelta
from types import SimpleNamespace

from mallbots_cli.operator.audit.checks import stock
from mallbots_cli.operator.audit.queries import depot
from mallbots_depot.picking.lines import Offer
from mallbots_depot.stores import Stores
from tests.support.rig import key

BOT = {"bot_id": "bot"}
MINUTE = timedelta(minutes=1)
# The ways to count, for `Shop.count`.
ROUTES = "put", "shelf", "unsold"


def audit(rig):
    """What the audit says of depot's database alone."""
    rows = {
        name: {row["id"]: SimpleNamespace(**row) for row in rig.sql(query)}
        for name, query in depot.QUERIES.items()
    }
    books = SimpleNamespace(**rows, sold={})
    checks = stock.stock_follows_from_its_movements, stock.movements_follow_from_the_lists
    return {f"{subject} {detail}" for check in checks for subject, detail in check(books)}


def is_weighed(product):
    return product.startswith(("brie", "feta"))


def is_perishable(product):
    return product.startswith(("brie", "milk"))


class Shop:
    """A product's SKU and its line's id are its own id. Brie and feta are sold by weight."""

    def __init__(self, rig):
        self.rig, self.staff = rig, rig.as_("staff", "staff")
        stores = rig.service.state.wiring[Stores]
        stores.ids_of = lambda _, skus, *__: list(skus)
        stores.offer = lambda id_, quantity, *_: Offer(
            id_, "grocer", id_, quantity, _unit(id_), is_perishable(id_), 100, 0, None
        )

    def now(self):
        return self.rig.service.database.clock()

    @contextmanager
    def clock_wrong_by(self, **duration):
        database, true = self.rig.service.database, self.rig.service.database.clock
        database.clock = lambda: true() + timedelta(**duration)
        yield
        database.clock = true

    def event(self, source, type_, data, at=None):
        time = {"ce_time": at.isoformat()} if at else {}
        topic, type_ = f"mallbots.{source}.events", f"mallbots.{type_}.v1"
        self.rig.handle(self.rig.envelope(topic, type_, data, **time))

    def add(self, product, first_count=None, continues=None, at=None, version=1):
        data = {"id": product, "store_id": "grocer", "version": version}
        data |= {"first_count": first_count, "continues": continues}
        self.event("stores", "product.added", data | {"terms": {"unit": _unit(product)}}, at)

    def count(self, product, quantity, by="shelf", as_of=None, **more):
        if by == "put":
            return _json(self.staff.put(f"/stock/{product}", json={"on_hand": quantity}))
        body = {"store_id": "grocer", "basis": by, "as_of": as_of and as_of.isoformat()}
        body["counts"] = [{"sku": product, "quantity": quantity}]
        return _json(self.staff.post("/stock/counts", json=body | more))

    def adjust(self, product, delta):
        body = {"delta": delta, "reason": "by hand"}
        return _json(self.staff.post(f"/stock/{product}/adjustments", json=body, headers=key()))

    def order(self, order="order", **wanted):
        """Whether it was accepted. A picker then has its list."""
        items = [
            {"product_id": id_, "store_id": "grocer", "name": id_, "quantity": quantity}
            | {"terms": _terms(id_)}
            for id_, quantity in wanted.items()
        ]
        stores = [{"id": "grocer", "name": "Grocer", "location": "A1"}]
        reply = self.rig.command("create-shopping-list", order_id=order, items=items, stores=stores)
        if "reason" in reply.data:
            return False
        self.rig.command("initiate-shopping", order_id=order)
        self.tell("assign", order)
        return True

    def try_to_mark(self, line, picked, order="order", instead=None, **more):
        body = BOT | {"picked": picked} | more
        if instead:
            body["substitute"] = {"product_id": instead[0], "quantity": instead[1]}
        return self.staff.put(f"/shopping-lists/{order}/lines/{line}", json=body)

    def mark(self, *what, **more):
        return _json(self.try_to_mark(*what, **more))

    def tell(self, action, order="order", **body):
        return _json(self.staff.post(f"/shopping-lists/{order}/{action}", json=BOT | body))

    def finish(self, order="order", **body):
        return self.tell("complete", order, **body)

    def cancel(self, order="order"):
        self.rig.command("cancel-shopping-list", order_id=order)

    def collect(self, order="order", at=None):
        self.event("ordering", "order.completed", {"id": order}, at)

    def take_off(self, product, in_all, order="order", line=None):
        goods = {"line_id": line or product, "product_id": product, "quantity": in_all}
        self.event("payments", "invoice.open", {"id": order, "taken_off": [goods]})

    def bring_back(self, product, in_all, order="order", line=None):
        goods = {"line_id": line or product, "product_id": product, "quantity": in_all}
        self.rig.command("restock-goods", order_id=order, in_all=[goods])

    def stock(self, product):
        return _json(self.staff.get(f"/stock/{product}"))

    def figures(self, product):
        shown = self.stock(product)
        return shown["on_hand"], shown["reserved"]

    def for_sale(self, product):
        return self.stock(product)["available"]

    def history(self, product):
        moves = _json(self.staff.get(f"/stock/{product}/movements"))["items"]
        return [(move["reason"], move["delta"]) for move in reversed(moves)]


def _terms(product):
    sold = {"unit": _unit(product), "perishable": is_perishable(product)}
    return sold | {"substitutes": True, "barcode": product}


def _unit(product):
    return "kg" if is_weighed(product) else "each"


def _json(answer):
    assert answer.is_success, answer.text
    return answer.json()
