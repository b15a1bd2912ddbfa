"""One order that uses every optional field: 500 g of cheese in a slot, partly substituted."""

from pact import match

SLOT = "20260131T0900Z-30"
SOLD = {"unit": "kg", "tax_rate": 500, "barcode": "501", "min_age": 18, "perishable": True}
PRODUCT_TERMS = SOLD | {"substitutable": True, "on_sale": True}
WISHES = {"substitutes": True, "note": "Ripe"}
TERMS = SOLD | WISHES | {"tolerance": 1000}
SCALE = {"scale_layouts": ["22IIIIIPPPPPC"]}

CHEESE = {"store_id": "store-1", "name": "Cheese", "price": 2000, "currency": "USD", "version": 1}
CHEESE |= {"id": "product-1"}
PRODUCT = CHEESE | {"removed": False, "terms": PRODUCT_TERMS}
STORE = {"id": "store-1", "name": "Grocer", "location": "Level 1", "participating": True}
STORE |= {"version": 1}

LINE = {"line_id": "product-1", "product_id": "product-1", "store_id": "store-1", "name": "Cheese"}
LINE |= {"unit_price": 2000, "quantity": 500, "amount": 1000, "terms": TERMS}
BRIE = {"product_id": "product-2", "name": "Brie", "quantity": 200, "tax_rate": 0, "min_age": 18}
PICKED = LINE | {"picked": 300, "picked_amount": 800}
PICKED |= {"substitute": BRIE | {"price": 1000, "unit_price": 1000, "amount": 200}}
TAKEN_OFF = {"line_id": "product-1", "product_id": "product-1", "quantity": 100, "amount": 200}

PLACED = {"id": "order-1", "code": "K7M2PQ", "customer_id": "customer-1", "payment_id": "payment-1"}
PLACED |= {"items": [LINE], "stores": [STORE], "total": 1000, "hold_amount": 1100, "version": 1}
PLACED |= {"currency": "USD", "slot_id": SLOT, "release_on_rejection": False}
PLACED |= {"created_at": "2026-01-31T08:00:00Z", "reason": None, "reason_detail": None}
PLACED |= {"status": "pending", "picked_total": None}
READY = PLACED | {"items": [PICKED], "picked_total": 800, "shelf": "B2", "chilled": True}
READY |= {"status": "ready", "version": 3}

SCHEDULE = {"hours": {"mon": [["09:00", "18:00"]]}, "closed_dates": ["2026-12-25"], "place": "Gate"}
SCHEDULE |= {"slot_minutes": 30, "capacity": 1, "lead_minutes": 0}
# A list of examples would be matched by its first, and a stretch has two times.
SCHEDULE_AS_READ = SCHEDULE | {"hours": {"mon": [match.like(["09:00", "18:00"])]}}

# 100 g of the cheese have come back, and its store has been paid.
SELLER = {"legal_name": "Grocer Ltd", "address": "1 High Street", "tax_number": "GB1"}
BANK_ACCOUNT = {"holder": "Grocer Ltd", "number": "GB82WEST12345698765432", "bank_code": "WESTGB22"}
RETURNED = {"id": "refund-1", "order_id": "order-1", "amount": 200, "status": "succeeded"}
RETURNED |= {"created_at": "2026-01-31T09:00:00Z", "version": 2, "borne_by": "store-1"}
RETURNED |= {"lines": [TAKEN_OFF], "restocked": [TAKEN_OFF], "succeeded_as": 1, "failed_as": None}
RETURNED |= {"shares": [{"line_id": "product-1", "product_id": "product-1", "kept": 200}]}
RETURNED |= {"succeeded_at": None, "is_accepted": False}
PAYOUT = {"store_id": "store-1", "account": "acct_1", "amount": 700, "currency": "USD"}
TAXES = [{"rate": 500, "gross": 600, "tax": 29}]
RECEIPT = {"id": "receipt-1", "kind": "receipt", "number": 1, "order_id": "order-1", "gross": 800}
RECEIPT |= {"order_code": "K7M2PQ", "customer_id": "customer-1", "currency": "USD", "taxes": TAXES}
RECEIPT |= {
    "seller": SELLER | {"name": "Grocer"},
    "lines": [LINE | {"unit": "kg", "tax_rate": 500}],
}
RECEIPT |= {"issued_at": "2026-01-31T09:00:00Z", "is_old": False, "corrects": None}
RECEIPT |= {"refund_id": None, "issued_with": 1}
