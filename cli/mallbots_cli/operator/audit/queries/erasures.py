"""Where the services keep customers' notes. No query reads a note's text."""

_HAS_A_NOTE = """@? '$.**.note ? (@.type() == "string")'"""

# By customer.
_ERASURES = "SELECT id, erased_at FROM customers WHERE erased_at IS NOT NULL"
_NOTED_ORDERS = f"""
    SELECT data->>'customer_id' AS id, array_agg(stream_id) AS holders,
           array_agg((data->>'created_at')::timestamptz) AS written_at
    FROM order_events WHERE version = 1 AND data {_HAS_A_NOTE} GROUP BY 1
"""
_NOTED_BASKETS = f"""
    SELECT started.data->>'customer_id' AS id, array_agg(stream_id) AS holders,
           array_agg(written_at) AS written_at
    FROM (SELECT stream_id, min(recorded_at) AS written_at FROM basket_events
          WHERE data {_HAS_A_NOTE} GROUP BY stream_id) noted
    JOIN basket_events started USING (stream_id) WHERE started.version = 1 GROUP BY 1
"""

# By order.
_ERASED_NOTES = "SELECT key AS id FROM redactions WHERE field = 'note'"
_NOTED_SAGAS = f"SELECT DISTINCT order_id AS id FROM sagas WHERE facts::jsonb {_HAS_A_NOTE}"
_NOTED_LISTS = f"SELECT id FROM shopping_lists WHERE lines {_HAS_A_NOTE}"
_NOTED_FOUND_ORDERS = f"SELECT id FROM orders WHERE items::jsonb {_HAS_A_NOTE}"

QUERIES = {
    "customers": {"erasures": _ERASURES},
    "ordering": {"noted_orders": _NOTED_ORDERS, "erased_notes": _ERASED_NOTES},
    "baskets": {"noted_baskets": _NOTED_BASKETS},
    "cosec": {"noted_sagas": _NOTED_SAGAS},
    "depot": {"noted_lists": _NOTED_LISTS},
    "search": {"noted_found_orders": _NOTED_FOUND_ORDERS},
}
