"""An order's six transactions, as a team with one database and an ORM would write them."""

import random
from collections.abc import Callable
from typing import TypedDict
from uuid import uuid4

import sqlalchemy as sa
from sqlalchemy.dialects.postgresql import JSONB
from sqlalchemy.orm import DeclarativeBase, Mapped, Session, mapped_column

_ROWS = 10_000
_LINES = 2
_MARK = sa.text("INSERT INTO markers VALUES (:order_id, :step) ON CONFLICT DO NOTHING")


class Request(TypedDict):
    id: str
    customer_id: int
    product_ids: list[int]


class Record(DeclarativeBase):
    pass


class Customer(Record):
    __tablename__ = "customers"
    id: Mapped[int] = mapped_column(primary_key=True)
    enabled: Mapped[bool] = mapped_column(server_default="true")


class Stock(Record):
    __tablename__ = "stock"
    id: Mapped[int] = mapped_column(primary_key=True)
    reserved: Mapped[int] = mapped_column(server_default="0")


class Order(Record):
    __tablename__ = "orders"
    id: Mapped[str] = mapped_column(primary_key=True)
    customer_id: Mapped[int]
    product_ids: Mapped[list[int]] = mapped_column(JSONB)
    status: Mapped[str]


class Authorization(Record):
    __tablename__ = "authorizations"
    id: Mapped[str] = mapped_column(primary_key=True)
    customer_id: Mapped[int]


class ShoppingList(Record):
    __tablename__ = "shopping_lists"
    id: Mapped[str] = mapped_column(primary_key=True)
    product_ids: Mapped[list[int]] = mapped_column(JSONB)
    status: Mapped[str]


class Payment(Record):
    __tablename__ = "payments"
    id: Mapped[str] = mapped_column(primary_key=True)
    amount: Mapped[int]


class Marker(Record):
    """Says that an order has taken a step, for a peer that keeps its own state elsewhere."""

    __tablename__ = "markers"
    order_id: Mapped[str] = mapped_column(primary_key=True)
    step: Mapped[str] = mapped_column(primary_key=True)


def create_order(session: Session, request: Request) -> None:
    session.add(Order(**request, status="pending"))


def authorize_customer(session: Session, request: Request) -> None:
    customer = session.get_one(Customer, request["customer_id"])
    if not customer.enabled:
        raise PermissionError(f"customer {customer.id} is disabled")
    session.add(Authorization(id=request["id"], customer_id=customer.id))


def reserve_stock(session: Session, request: Request) -> None:
    wanted = sa.select(Stock).where(Stock.id.in_(request["product_ids"]))
    for stock in session.scalars(wanted.order_by(Stock.id).with_for_update()):
        stock.reserved += 1
    session.add(ShoppingList(id=request["id"], product_ids=request["product_ids"], status="new"))


def confirm_payment(session: Session, request: Request) -> None:
    session.add(Payment(id=request["id"], amount=1000))


def initiate_shopping(session: Session, request: Request) -> None:
    session.get_one(ShoppingList, request["id"], with_for_update=True).status = "available"


def approve_order(session: Session, request: Request) -> None:
    session.get_one(Order, request["id"], with_for_update=True).status = "approved"


Step = Callable[[Session, Request], None]
STEPS: list[Step] = [
    create_order,
    authorize_customer,
    reserve_stock,
    confirm_payment,
    initiate_shopping,
    approve_order,
]


def take_once(engine: sa.Engine, step: Step, request: Request) -> None:
    with Session(engine) as session, session.begin():
        marker = {"order_id": request["id"], "step": step.__name__}
        if session.connection().execute(_MARK, marker).rowcount:
            step(session, request)


def new_request() -> Request:
    products = random.sample(range(_ROWS), _LINES)
    return Request(id=str(uuid4()), customer_id=random.randrange(_ROWS), product_ids=products)


def connect(url: str, connections: int) -> sa.Engine:
    address = sa.make_url(url).set(drivername="postgresql+psycopg")
    return sa.create_engine(address, pool_size=connections)


def create_tables(engine: sa.Engine) -> None:
    Record.metadata.create_all(engine)
    ids = sa.select(sa.func.generate_series(0, _ROWS - 1))
    with engine.begin() as connection:
        for table in (Customer, Stock):
            connection.execute(sa.insert(table).from_select(["id"], ids))
        connection.execute(sa.text("ANALYZE customers, stock"))


def work_done(engine: sa.Engine) -> dict[str, float]:
    """For how many orders each step has left its mark."""
    count = sa.select(sa.func.count())
    marks = {
        "approved": count.where(Order.status == "approved"),
        "authorized": count.select_from(Authorization),
        "reserved": sa.select(sa.func.sum(Stock.reserved) / _LINES),
        "confirmed": count.select_from(Payment),
        "initiated": count.where(ShoppingList.status == "available"),
    }
    with engine.connect() as connection:
        return {name: float(connection.execute(q).scalar_one()) for name, q in marks.items()}
