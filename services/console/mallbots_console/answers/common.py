"""What any service may answer."""

from typing import Generic, TypeVar

from pydantic import BaseModel

M = TypeVar("M", bound=BaseModel)


class Page(BaseModel, Generic[M]):
    items: list[M]
    next_cursor: str | None = None


class Fault(BaseModel):
    message: str
    row: int | None = None
    field: str | None = None


class Problem(BaseModel):
    code: str
    detail: str
    errors: list[Fault] = []


class Started(BaseModel):
    id: str
