from mallbots_mall.api import customers
from tests.contracts.api.rows import (
    ABSENT,
    AT_1,
    RUNNING,
    does,
    row,
)

ME = {"name": "Me", "email": "me@example.com", "phone": "123"}
REGISTERED, CREATED = "the caller is registered", {"id": "customer-1"}

# fmt: off
ROWS = [
    row(does(customers.me), REGISTERED, "GET /customers/me", ME | {"enabled": True, "version": 1}),
    row(does(customers.me), RUNNING, "GET /customers/me", **ABSENT),
    row(does(customers.register, **ME), RUNNING, "POST /customers", CREATED,
        body=ME, status=201, roles=["customer"]),
    row(does(customers.register, **ME, subject="me"), RUNNING, "POST /customers", CREATED,
        body=ME | {"subject": "me"}, status=201, roles=["admin"]),
    row(does(customers.change_me, **ME | {"phone": None}), REGISTERED, "PATCH /customers/me",
        body=ME | {"phone": None}),
    row(does(customers.change_me, **ME, version=1), REGISTERED, "PATCH /customers/me", body=ME,
        headers=AT_1),
    row(does(customers.erase_me), REGISTERED, "DELETE /customers/me", status=204),
]
# fmt: on
