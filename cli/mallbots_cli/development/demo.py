"""mallbots demo: four orders, told step by step from what the API answers."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from email.message import EmailMessage
from functools import partial
from math import ceil
from typing import TypeVar
from uuid import uuid4

from babel.numbers import get_currency_precision
from rich.console import Console

from mallbots_cli.client import Client, wait_for
from mallbots_cli.development.showroom import open_showroom
from mallbots_cli.failure import Failure
from mallbots_cli.issuer import ACCOUNTS
from mallbots_cli.stack import Stack
from mallbots_cli.stack.mail import letters_to, text_of
from mallbots_mall.api.cosec import Saga
from mallbots_mall.api.depot import Mark, ShoppingList
from mallbots_mall.api.ordering import Order
from mallbots_mall.api.payments import Invoice, Payment
from mallbots_mall.api.stores import ProductSummary
from mallbots_mall.currencies import minimum_in
from mallbots_mall.money import format_money, minor_digits
from mallbots_mall.pickup import DAYS

BOT = "demo-bot"
CARD = "pm_card_visa"
LOAF, BEANS, CHEESE = 450, 1200, 2490

# Names and reasons come from the API, so brackets and colons in them are only text.
console = Console(markup=False, emoji=False, highlight=False, soft_wrap=True)


S = TypeVar("S", ShoppingList, Invoice, Order, Payment, Saga)


def demo() -> None:
    """Start the local stack, open a small mall and follow four orders through it."""
    stack = Stack.from_environment()
    stack.up()
    # A new customer and new stores every time, so that no run depends on how the last one ended.
    subject = f"demo-{uuid4().hex[:8]}"
    address = f"{subject}@example.com"
    loaf, beans = prices(stack.environment("ordering"))
    with (
        Client(stack.url, stack.token("demo-admin", roles=["admin"])) as admin,
        Client(stack.url, stack.token("demo-staff", roles=["staff"])) as staff,
        Client(stack.url, stack.token(subject)) as customer,
    ):
        story = Story(admin, staff, customer, partial(letters_to, address, stack.mail_url))
        _chapter("A small mall")
        bread = story.open_store("Demo bakery", "Ground floor", "Sourdough loaf", loaf, units=10)
        coffee = story.open_store("Demo roastery", "First floor", "Coffee beans", beans, units=5)
        customer.register_customer("Demo customer", address)

        _chapter("1. An order completes, and only what was found is charged")
        story.complete_with_a_short_pick(bread, coffee)
        _chapter("2. An order is rejected halfway, and the saga undoes its steps")
        story.reject_for_want_of_stock(coffee, units=5)
        _chapter("3. An order is cancelled, and nothing stays held")
        story.cancel_after_approval(bread)

        _chapter("4. An order has a pickup slot, a weighed line and a substitute")
        story.complete_a_market_order(bread, cheese_price=CHEESE * loaf // LOAF)
        _chapter("A shop to look round")
        for product in bread, coffee:
            admin.change_store(product.store_id, None, {"participating": False})
        counts = open_showroom(admin)
        for product_id in [id_ for id_ in counts if admin.stock(id_) is None]:
            admin.set_stock(product_id, counts[product_id])
        _tell("stores", f"The story's stores close, and others open with {len(counts)} products")

    _chapter("The mall is still running")
    _tell("Console", f"{stack.url}/ - press Sign in and choose one of: {', '.join(ACCOUNTS)}")
    _tell("Traffic", "mallbots simulate")
    _tell("API docs", f"{stack.url}/docs")
    _tell("Mailbox", stack.mail_url)
    _tell("A token", "mallbots token --subject me --role admin")
    _tell("To stop", "mallbots down")


def prices(settings: Mapping[str, str]) -> tuple[int, int]:
    """Of a loaf and of coffee beans: enough for the smallest story, two loaves, to be ordered."""
    currency = settings["MALLBOTS_CURRENCY"]
    least_order = settings.get("MALLBOTS_LEAST_ORDER") or settings.get("MALLBOTS_MINIMUM_CHARGE")
    # Where nobody writes the decimals, they are worth next to nothing.
    scale = 100 if get_currency_precision(currency) < minor_digits(currency) else 1
    scale = max(scale, ceil(int(least_order or minimum_in(currency)) / (2 * LOAF)))
    return LOAF * scale, BEANS * scale


@dataclass(frozen=True)
class Story:
    admin: Client
    staff: Client
    customer: Client
    mailbox: Callable[[], list[EmailMessage]]

    def open_store(
        self, name: str, location: str, sells: str, price: int, units: int
    ) -> ProductSummary:
        store = self.admin.create_store(name, location, owner="merchant")
        product = self.admin.add_product(store.id, "DEMO-1", sells, price)
        stock = self.staff.set_stock(product.id, units)
        price_tag = format_money(product.price, product.currency)
        _tell("stores", f"{name} sells {product.name} at {price_tag}; {stock.on_hand} in stock")
        return product

    def complete_with_a_short_pick(self, short: ProductSummary, found: ProductSummary) -> None:
        payment, order = self._order([(short, 3), (found, 1)])
        self._await_order(order, "approved")
        _await("the shopping list", lambda: self.staff.shopping_list(order.id), "available")
        stops = self.staff.assign(order.id, BOT).stops
        route = ", then ".join(f"{stop.store_name} ({stop.location})" for stop in stops)
        _tell("depot", f"A bot takes the list: {route}")
        self.staff.complete(order.id, BOT, missing={short.id: 1})
        for item in self._await_order(order, "ready").items:
            _tell("", f"{item.name}: {item.picked} of {item.quantity} found")
        self._show_email(f"{order.code} is ready")

        _await("the invoice", lambda: self.staff.invoice(order.id), "open")
        invoice = self.staff.pay(order.id)
        _expect("the charge", invoice.charged, payment.amount - short.price)
        charge = format_money(invoice.charged, invoice.currency)
        _tell("payments", f"At the counter, {charge} of the {_amount(payment)} held is charged")
        self._await_order(order, "completed")

    def reject_for_want_of_stock(self, product: ProductSummary, units: int) -> None:
        self._show_stock(product, reserved=0)
        payment, order = self._order([(product, units)])
        _expect("the reason", self._await_order(order, "rejected").reason, "out_of_stock")
        self._show_saga(order, "CreateOrder", "compensated")
        self._show_stock(product, reserved=0)
        self._await_release(payment)

    def cancel_after_approval(self, product: ProductSummary) -> None:
        payment, order = self._order([(product, 2)])
        self._await_order(order, "approved")
        self._show_stock(product, reserved=2)
        self.customer.cancel_order(order.id)
        self._await_order(order, "cancelled")
        self._show_saga(order, "CancelOrder", "completed")
        self._show_stock(product, reserved=0)
        self._await_release(payment)

    def complete_a_market_order(self, bread: ProductSummary, cheese_price: int) -> None:
        store, slot_id = bread.store_id, self._choose_slot()
        cheese = self.admin.add_product(
            store, "DEMO-2", "Comté", cheese_price, unit="kg", stock=3000
        )
        rye = self.admin.add_product(store, "DEMO-3", "Rye loaf", bread.price + 100, stock=4)
        money = partial(format_money, currency=cheese.currency)
        _tell("stores", f"Comté is {money(cheese.price)} a kg, and a rye loaf {money(rye.price)}")
        payment, order = self._order([(cheese, 500), (bread, 1)], slot_id, substitutes=True)
        self._await_order(order, "approved")
        _await("the shopping list", lambda: self.staff.shopping_list(order.id), "available")
        self.staff.assign(order.id, BOT)
        self.staff.mark(order.id, BOT, cheese.id, Mark(540))
        self.staff.mark(order.id, BOT, bread.id, Mark(0, substitute_id=rye.id, substituted=1))
        self.staff.complete(order.id, BOT, shelf="B2")
        _tell("depot", "The piece of cheese weighs 540 g, and rye stands in for the sourdough")
        for item in self._await_order(order, "ready").items:
            _tell("", f"{item.name}: {money(item.picked_amount or 0)}")
        self._show_email(f"{order.code} is ready")
        _await("the invoice", lambda: self.staff.invoice(order.id), "open")
        charged = self.staff.pay(order.id).charged
        _tell("payments", f"At the counter, {money(charged)} of the {_amount(payment)} is charged")
        self._await_order(order, "completed")

    def _choose_slot(self) -> str | None:
        if self.admin.schedule() is None:
            hours = {day: [["08:00", "20:00"]] for day in DAYS}
            self.admin.set_schedule(
                hours=hours, slot_minutes=60, place="Ground floor, by the lifts"
            )
        for slot in self.customer.slots():
            if slot.remaining:
                when = f"{slot.starts_at:%a %H:%M} to {slot.ends_at:%H:%M} UTC"
                _tell(
                    "depot", f"The customer chooses the slot {when}, with {slot.remaining} places"
                )
                return slot.id
        _tell("depot", "The mall's schedule has no free slot, so the order goes without one")
        return None

    def _order(
        self,
        lines: list[tuple[ProductSummary, int]],
        slot_id: str | None = None,
        **preferences: object,
    ) -> tuple[Payment, Order]:
        basket = self.customer.start_basket()
        for product, units in lines:
            basket = self.customer.put_in_basket(basket.id, product.id, units, **preferences)
        goods = " and ".join(
            f"{item.quantity} {'g of' if item.unit == 'kg' else 'x'} {item.name}"
            for item in basket.items
        )
        _tell("baskets", f"A basket holds {goods}: {format_money(basket.total, basket.currency)}")
        needed = self.customer.quote({product.id: units for product, units in lines}).hold_amount
        _tell("ordering", f"The quote asks for a hold of {format_money(needed, basket.currency)}")
        payment = self.customer.hold(needed, CARD)
        _expect("the hold", payment.status, "authorized")
        _tell("payments", f"{_amount(payment)} is held on the customer's card")
        order_id = self.customer.check_out(basket, payment.id, slot_id).order_id
        order = wait_for("the basket's order", lambda: self.customer.order_if_any(order_id))
        _tell("ordering", f"The basket is checked out, and becomes order {order.code}")
        return payment, order

    def _await_order(self, order: Order, status: str) -> Order:
        def arrived() -> Order | None:
            current = self.customer.order(order.id)
            if current.has_ended and current.status != status:
                raise Failure(f"order {order.code} should be {status}, but is {current.outcome}")
            return current

        current = _await(f"order {order.code}", arrived, status)
        _tell("ordering", f"Order {current.code} is {current.outcome}")
        return current

    def _await_release(self, payment: Payment) -> None:
        current = _await("the hold", lambda: self.customer.payment(payment.id), "released")
        _tell("payments", f"The hold of {_amount(current)} is {current.status}")

    def _show_email(self, about: str) -> None:
        def find() -> EmailMessage | None:
            return next((each for each in self.mailbox() if about in each["Subject"]), None)

        letter = wait_for(f"the email that says {about}", find)
        _tell("email", f"To {letter['To']}: {letter['Subject']}")
        for line in filter(None, text_of(letter).splitlines()):
            _tell("", f"> {line}")

    def _show_stock(self, product: ProductSummary, reserved: int) -> None:
        stock = wait_for(f"the stock of {product.name}", lambda: self.staff.stock(product.id))
        _expect(f"the reserved stock of {product.name}", stock.reserved, reserved)
        _tell("depot", f"{product.name}: {stock.reserved} reserved, {stock.available} available")

    def _show_saga(self, order: Order, name: str, status: str) -> None:
        def find() -> Saga | None:
            return next((saga for saga in self.admin.sagas(order.id) if saga.name == name), None)

        saga = _await(f"the saga {name}", find, status)
        _tell("cosec", f"The saga {saga.name} is {saga.status}:")
        for entry in saga.history:
            after = (entry.at - saga.history[0].at).total_seconds() * 1000
            step = f"{after:5.0f} ms  {entry.command or '':<20}{entry.kind}"
            _tell("", f"{step}: {entry.detail}" if entry.detail else step)


def _await(what: str, read: Callable[[], S | None], status: str) -> S:
    return wait_for(f"{what} to be {status}", read, until=lambda found: found.status == status)


def _expect(what: str, found: object, expected: object) -> None:
    if found != expected:
        raise Failure(f"{what} should be {expected}, but is {found}")


def _amount(payment: Payment) -> str:
    return format_money(payment.amount, payment.currency)


def _chapter(title: str) -> None:
    console.print(f"\n{title}", style="bold")


def _tell(who: str, what: str) -> None:
    console.print(f"  {who:<10}", style="cyan", end="")
    console.print(what)
