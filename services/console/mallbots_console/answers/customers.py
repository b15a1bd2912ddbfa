"""What customers answers."""

from pydantic import BaseModel


class Customer(BaseModel):
    name: str | None = None
    email: str | None = None
    phone: str | None = None


class Account(Customer):
    enabled: bool = True
