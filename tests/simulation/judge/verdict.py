"""Once everything has ended: the services against the world, and then the audit."""

from functools import partial

from mallbots_cli.operator.audit.card_processor import CardProcessor
from mallbots_cli.operator.audit.command import examine
from mallbots_cli.operator.audit.reading import read_in_parts
from tests.simulation import processor
from tests.simulation.judge.balance import judge_balance
from tests.simulation.judge.books import judge_books, judge_takings
from tests.simulation.judge.cards import EXPLAINS, judge_cards
from tests.simulation.judge.refunds import check_invoice_lines
from tests.simulation.judge.stock import judge_stock
from tests.simulation.network import Person
from tests.simulation.people.operators import discrepancies
from tests.simulation.story import require
from tests.simulation.things import OFF


def judge(world, database_urls):
    admin = Person(world, "admin", "admin")
    for name in world.hosts:
        for letter in admin.get(f"/ops/{name}/dead-letters")["items"]:
            require(False, "every message is handled", f"{name} has {letter['error']}")
    for order in world.model.orders.values():
        _judge_order(admin, order)
    judge_stock(world, admin)
    listed = discrepancies(world) + discrepancies(world, "resolved")
    world.reached["discrepancies"] |= {
        each["kind"] for each in listed + discrepancies(world, "settled")
    }
    customers = world.model.customers.values()
    for customer in customers:
        kinds = {each["kind"] for each in listed if each["payment_id"] in customer.holds}
        judge_cards(world, customer, kinds)
    judge_books(world, admin)
    if not EXPLAINS & {each["kind"] for each in listed}:
        judge_takings(world, admin)
    judge_balance(world, admin, may_differ=any(x.is_meddled_with for x in customers))
    audit(database_urls)


def audit(database_urls):
    # In the smallest parts, which would show any check that needs a row from another part.
    ledger = CardProcessor("http://cards", processor.KEY)
    report = examine(partial(read_in_parts, database_urls, ledger, size=1), wait=0)
    for breach in report.breaches:
        require(False, "the audit passes", f"{breach.subject} {breach.detail}")
    waiting = {what: n for what, n in report.waiting.items() if what != "discrepancies"}
    require(not any(waiting.values()), "everything ends", f"still waiting: {waiting}")


def _judge_order(admin, order):
    status, id_ = order.status, order.id
    require(status in ("completed", *OFF), "everything ends", f"{id_} is {status}")
    if order.is_handed_over or order.is_told_cancelled:
        is_as_told = status == "completed" if order.is_handed_over else status in OFF
        require(is_as_told, "an order ends as people were told", f"{id_} is {status}")
    found = admin.get(f"/search/orders/{id_}").body.get("status")
    require(found == status, "search agrees", f"{id_} is {status}, and found as {found}")
    if order.is_handed_over:
        check_invoice_lines(order, admin.get(f"/invoices/{id_}"))
    if order.customer.is_reachable:
        news = "ready" if status == "completed" else status
        require(news in order.mails, "the customer is told", f"{id_} has no mail for {news}")
