"""Comparing what two versions, or two orders, answer."""

import csv
import io


def paths_about(purchase):
    """Every released read of what a purchase has made. Some are a 404, which must stay one."""
    customer, order = purchase.customer, purchase.order
    paths = [f"/customers/{customer}", f"/stock/{purchase.loaf}"]
    paths += [f"/stores/{purchase.store}", f"/products/{purchase.loaf}"]
    paths += [f"/payments/{purchase.payment}"] if purchase.payment else []
    paths += [f"/baskets/{purchase.basket}"] if purchase.basket else []
    paths += [purchase.dead_letter] if purchase.dead_letter else []
    if order:
        paths += [f"/orders/{order}", f"/orders/{order}/history", f"/shopping-lists/{order}"]
        paths += [f"/invoices/{order}", f"/invoices/{order}/refunds"]
        paths += [f"/sagas?order_id={order}", f"/notifications?order_id={order}"]
        paths += [f"/search/orders/{order}", f"/search/orders.csv?customer_id={customer}"]
        paths += [f"/search/orders?q=odegard&product_id={purchase.loaf}"]
    return paths


def gist(response):
    """What a program may rely on: not the wording of an error, nor the spelling of a cursor."""
    if response.headers["Content-Type"].startswith("text/csv"):
        body = list(csv.DictReader(io.StringIO(response.content.decode("utf-8-sig"))))
    elif response.is_error:
        body = {name: value for name, value in response.json().items() if name != "detail"}
    else:
        body = response.json()
        if "next_cursor" in body:
            body["next_cursor"] = body["next_cursor"] is not None
    headers = {name: response.headers.get(name) for name in ("ETag", "Location")}
    return {"status": response.status_code, "body": body} | {
        name: value for name, value in headers.items() if value
    }


def changes(before, after, place):
    """Each value of `before` that `after` lacks or has changed. `after` may have more fields."""
    if isinstance(before, dict) and isinstance(after, dict):
        for name, value in before.items():
            if name in after:
                yield from changes(value, after[name], f"{place}.{name}")
            else:
                yield f"{place}.{name}: {value!r} is gone"
    elif isinstance(before, list) and isinstance(after, list) and len(before) == len(after):
        for index, pair in enumerate(zip(before, after, strict=True)):
            yield from changes(*pair, f"{place}[{index}]")
    elif isinstance(before, Varying):
        if not isinstance(after, before.kind):
            yield f"{place}: {after!r} is no {before.kind.__name__}"
    elif (type(before), before) != (type(after), after):
        yield f"{place}: {after!r} in place of {before!r}"


class Varying:
    """Stands for a value that each order has for itself, such as an id or a time."""

    def __init__(self, kind):
        self.kind = kind

    def __repr__(self):
        return f"any {self.kind.__name__}"


def in_common(one, other, name=""):
    """What two like orders share. It names no field, so it covers those that are added later."""
    if isinstance(one, dict):
        return {name: in_common(value, other[name], name) for name, value in one.items()}
    if isinstance(one, list):
        return [in_common(*pair) for pair in zip(one, other, strict=True)]
    # Orders that were handled in one batch share a time by chance.
    return one if one == other and not name.endswith(("_at", "collect_by")) else Varying(type(one))
