"""Whole answers for the scripted services. A test changes the fields that it is about."""

NOON = "2026-01-31T12:00:00Z"


def _nulls(names):
    return dict.fromkeys(names.split())


def page(*items, next_cursor=None):
    return 200, {"items": items, "next_cursor": next_cursor}


def problem(status, code, detail="The cause."):
    return status, {"code": code, "detail": detail}


ME = {"name": "Someone", "email": "someone@example.com", "phone": None, "enabled": True}
ME |= {"version": 1}

STORE = {"id": "s1", "name": "Grocer", "location": "Level 1", "participating": True}
OWN_STORE = STORE | {"version": 1, "role": "owner", "scale_layouts": []}
OWN_STORE |= _nulls("owner email legal_name address tax_number payout_account commission_rate")
PRODUCT = {"id": "p1", "store_id": "s1", "sku": "tea", "name": "Tea", "price": 1, "version": 1}
PRODUCT |= {"currency": "USD", "images": [], "options": {}, "unit": "each", "tax_rate": 0}
PRODUCT |= {"perishable": False, "substitutable": True, "on_sale": True}
PRODUCT |= _nulls("description category group barcode min_age variants")

BASKET = {"id": "b1", "status": "open", "items": [], "total": 30, "currency": "USD", "version": 2}
BASKET |= {"hold_amount": 30, "least_order": 0, "lacking": 0}
BASKET_ITEM = {"product_id": "gum", "name": "Gum", "unit": "each", "quantity": 1, "available": True}
BASKET_ITEM |= {"unit_price": 30, "amount": 30, "substitutes": False, "substitutable": False}
BASKET_ITEM |= {"too_little": False} | _nulls("store_id note min_age price_when_added")

ORDER = {"id": "o1", "code": "K7M2PQ", "status": "completed", "items": [], "created_at": NOON}
ORDER |= {"total": 600, "currency": "USD", "chilled": False}
ORDER |= _nulls("reason reason_detail picked_total slot shelf")
ORDER_ITEM = {"name": "Tea", "store_id": "s1", "unit": "each", "unit_price": 300, "quantity": 3}
ORDER_ITEM |= {"line_id": "l1", "amount": 900, "taken_off": 0}
ORDER_ITEM |= _nulls("picked picked_amount note substitute")
FOUND_ORDER = ORDER | {"awaits_hand_over": False, "refunded": 0}
FOUND_ORDER |= _nulls("customer_name borne_by_stores")

SHOPPING_LIST = {"id": "o1", "code": "K7M2PQ", "status": "assigned", "created_at": NOON}
SHOPPING_LIST |= {"lease_ends_at": NOON, "chilled": False, "version": 3} | _nulls(
    "bot_id slot shelf"
)
LISTED_ITEM = {"line_id": "l1", "product_id": "p1", "unit": "each", "still_looking": False}
LISTED_ITEM |= {"perishable": False, "substitutes": False} | _nulls(
    "picked barcode note substitute"
)

INVOICE = {"status": "paid", "amount": 600, "waived": 0, "refunded": 0, "currency": "USD"}
INVOICE |= {"lines": [], "disputed": 0, "below_minimum": False, "needs_card": False}
INVOICE |= {"is_inquiry": False}
INVOICE |= {"collect_by": NOON, "paid_at": NOON, "handed_over": True, "handed_over_at": NOON}
INVOICE |= _nulls("dispute_status reason min_age hand_over collected_by")

STATUS = {"parked": 0, "dead_letters": 0}
STATUS |= _nulls("lag delivered_through delivery_delay slot on_hold")
