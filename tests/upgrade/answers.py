"""Comparing what two versions answer."""

import csv
import io


def paths_about(purchase):
    """The reads, in any release, of what a purchase has made. Some are a 404, and must stay one."""
    customer, order = purchase.customer, purchase.order
    paths = [f"/customers/{customer}", *(f"/stores/{store}" for store in purchase.stores)]
    for product in purchase.products:
        paths += [f"/products/{product}", f"/stock/{product}"]
    paths += [f"/payments/{purchase.payment}"] if purchase.payment else []
    paths += [f"/baskets/{purchase.basket}"] if purchase.basket else []
    paths += [purchase.dead_letter] if purchase.dead_letter else []
    if order:
        paths += [f"/orders/{order}", f"/orders/{order}/history", f"/shopping-lists/{order}"]
        paths += [f"/invoices/{order}", f"/invoices/{order}/refunds"]
        paths += [f"/sagas?order_id={order}", f"/notifications?order_id={order}"]
        paths += [f"/search/orders/{order}", f"/search/orders.csv?customer_id={customer}"]
        paths += [f"/search/orders?q=odegard&product_id={purchase.products[0]}"]
    return paths


def market_paths_about(purchase):
    """The reads that 0.2.0 added: the movements of stock, and the books."""
    paths = [f"/stock/{product}/movements" for product in purchase.products]
    for store in purchase.stores:
        paths += [f"/stores/{store}/settings", f"/ledger/payouts?store_id={store}"]
        paths += [f"/ledger/stores/{store}", f"/ledger/stores/{store}/statement"]
    return paths + ([f"/ledger/receipts?order_id={purchase.order}"] if purchase.order else [])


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
    elif (type(before), before) != (type(after), after):
        yield f"{place}: {after!r} in place of {before!r}"
