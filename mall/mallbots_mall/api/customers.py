"""A customer's own details."""

from pydantic import BaseModel

from mallbots_mall.api.calls import Call, Created


class Customer(BaseModel):
    name: str | None
    email: str | None
    phone: str | None
    enabled: bool
    version: int


def me() -> Call[Customer]:
    return Call(Customer, "customers", "GET /customers/me")


def register(
    name: str,
    email: str,
    phone: str | None = None,
    *,
    subject: str | None = None,
    key: str | None = None,
) -> Call[Created]:
    body = {"name": name, "email": email, "phone": phone, "subject": subject}
    return Call(Created, "customers", "POST /customers", json=body, key=key)


def change_me(name: str, email: str, phone: str | None, version: int | None = None) -> Call[None]:
    body = {"name": name, "email": email, "phone": phone}
    return Call(None, "customers", "PATCH /customers/me", json=body, version=version)


def erase_me() -> Call[None]:
    return Call(None, "customers", "DELETE /customers/me")
