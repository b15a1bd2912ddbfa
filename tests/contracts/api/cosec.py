from mallbots_mall.api import cosec
from tests.contracts.api.rows import (
    ABSENT,
    RUNNING,
    does,
    page,
    row,
)
from tests.contracts.consumer import TIME, exactly, including

SAGA, STUCK, NO_REPLY = "CreateOrder-order-1", "a saga is stuck", "No reply to AuthorizeCustomer."
INTERVAL = {"start": TIME, "approved": 1, "turned_back": 0, "waiting": 0, "p50": 0.25, "p95": 0.25}


def entry(kind, service, compensation=False, detail=None):
    usual = {"at": TIME, "command": "Command", "compensation": compensation, "detail": detail}
    return usual | {"kind": exactly(kind), "service": exactly(service)}


def saga(status, *history, **changes):
    usual = {"id": SAGA, "name": "CreateOrder", "order_id": "order-1", "status": exactly(status)}
    usual |= {"stuck": False, "awaiting": ["Command"], "attempts": 1, "started_at": TIME}
    return usual | {"reason": None, "last_error": None, "history": including(*history)} | changes


SENT = entry("sent", "customers")
WAITING = saga("running", SENT, stuck=True, last_error=NO_REPLY)

# fmt: off
ROWS = [
    row(does(cosec.sagas, status="running", stuck=True), STUCK,
        "GET /sagas?status=running&stuck=true&limit=200", page(WAITING)),
    row(does(cosec.sagas, "order-1"), "a saga has reached RejectOrder",
        "GET /sagas?order_id=order-1&limit=200",
        page(saga("compensating", entry("refused", "ordering", detail="No."),
                  entry("sent", "depot", compensation=True), reason="refused",
                  last_error="It was refused."))),
    row(does(cosec.saga, SAGA), "a saga has reached AuthorizeCustomer", f"GET /sagas/{SAGA}",
        saga("running", SENT)),
    row(does(cosec.saga, "order-1"), RUNNING, "GET /sagas/order-1", **ABSENT),
    row(does(cosec.activity), "a saga has completed", "GET /sagas/activity",
        {"interval_seconds": 15, "intervals": including(INTERVAL), "stuck": 0}),
    row(does(cosec.retry_saga, SAGA), STUCK, f"POST /sagas/{SAGA}/retry", WAITING),
    row(does(cosec.abort_saga, SAGA), STUCK, f"POST /sagas/{SAGA}/abort",
        saga("compensating", SENT, reason="aborted", last_error=NO_REPLY)),
]
# fmt: on
