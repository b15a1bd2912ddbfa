from datetime import UTC, datetime, timedelta

import pytest

from mallbots_cosec import handlers
from mallbots_cosec.domain import Plan
from mallbots_cosec.sagas import CREATE_ORDER, PLANS
from tests.support.rig import REPLIES

ITEMS = [{"product_id": "tea", "store_id": "grocer", "name": "Tea", "quantity": 2}]
STORES = [{"id": "grocer", "name": "Grocer", "location": "A1"}]
CHARGE = {"customer_id": "customer", "payment_id": "hold", "total": 600, "currency": "USD"}


@pytest.fixture
def cosec(start_service):
    return start_service("cosec", step_timeout=300, saga_deadline=3600)


@pytest.fixture
def admin(cosec):
    return cosec.as_("admin", "admin")


def create(cosec, order_id="order"):
    cosec.event("ordering", "order.created", id=order_id, items=ITEMS, stores=STORES, **CHARGE)
    return cosec.sent()


def reply(cosec, command, outcome="succeeded", **why):
    data = {"context": command.row["reply_context"], **why}
    cosec.receive(cosec.envelope(REPLIES, f"mallbots.reply.{outcome}.v1", data))
    return cosec.sent()


def sagas(admin, **filters):
    return admin.get("/sagas", params=filters).json()["items"]


def test_each_command_goes_to_its_service_with_what_its_handler_needs(cosec, admin):
    sent = create(cosec)
    for _ in range(5):
        sent += reply(cosec, sent[-1])

    order = {"order_id": "order"}
    assert [(command.type, command.data) for command in sent] == [
        ("mallbots.customers.authorize-customer.v1", order | {"customer_id": "customer"}),
        ("mallbots.depot.create-shopping-list.v1", order | {"items": ITEMS, "stores": STORES}),
        ("mallbots.payments.confirm-payment.v1", order | CHARGE),
        ("mallbots.ordering.approve-order.v1", order),
        ("mallbots.depot.initiate-shopping.v1", order),
    ]
    assert {(command.key, command.row["reply_to"]) for command in sent} == {("order", REPLIES)}
    cosec.pass_time(days=1)
    assert cosec.sent() == []
    [saga] = sagas(admin, status="completed")
    for action, code in ("retry", "saga_finished"), ("abort", "past_the_pivot"):
        answer = admin.post(f"/sagas/{saga['id']}/{action}")
        assert (answer.status_code, answer.json()["code"]) == (409, code)


def test_an_order_has_each_saga_once_even_if_its_cancellation_comes_first(cosec, admin):
    for _ in range(2):
        cosec.event("ordering", "order.cancelled", id="order")
    assert [command.type for command in cosec.sent()] == ["mallbots.payments.release-payment.v1"]
    assert [len(create(cosec)), len(create(cosec))] == [1, 0]
    assert [s["name"] for s in sagas(admin, order_id="order")] == ["CancelOrder", "CreateOrder"]


def test_a_refusal_reaches_the_order_and_a_late_reply_is_only_recorded(cosec, admin):
    [authorize] = create(cosec)
    [reject] = reply(cosec, authorize, "refused", reason="customer_not_authorized", detail="No.")
    assert (reject.data["reason"], reject.data["reason_detail"]) == (
        "customer_not_authorized",
        "No.",
    )
    assert reply(cosec, authorize) == []

    [saga] = sagas(admin)
    assert (saga["status"], saga["awaiting"]) == ("compensating", ["RejectOrder"])
    assert [entry["kind"] for entry in saga["history"]] == ["sent", "refused", "sent", "ignored"]


def test_silence_shows_as_stuck_and_sends_again_under_a_new_id(cosec, admin):
    [first] = create(cosec)
    cosec.pass_time(minutes=5)
    [again] = cosec.sent()
    assert (again.type, again.data) == (first.type, first.data)
    assert again.row["id"] != first.row["id"]
    create(cosec, "fresh")
    [saga] = sagas(admin, stuck=True)
    assert (saga["attempts"], saga["last_error"]) == (2, "No reply to AuthorizeCustomer.")

    assert len(reply(cosec, first)) == 1
    assert sagas(admin, stuck=True) == []


def test_the_deadline_rejects_the_order(cosec):
    create(cosec)
    cosec.pass_time(hours=1)
    [reject] = cosec.sent()
    assert (reject.type, reject.data["reason"]) == (
        "mallbots.ordering.reject-order.v1",
        "timed_out",
    )


def test_only_an_admin_sees_retries_or_aborts_a_saga(cosec, admin):
    [first] = create(cosec)
    path, staff = f"/sagas/{sagas(admin)[0]['id']}", cosec.as_("staff", "staff")
    assert {staff.get(url).status_code for url in ("/sagas", path)} == {403}
    assert {staff.post(f"{path}/{action}").status_code for action in ("retry", "abort")} == {403}
    assert admin.get("/sagas/absent").status_code == 404

    assert admin.post(f"{path}/retry").json()["attempts"] == 2
    assert [admin.post(f"{path}/abort").json()["status"] for _ in range(2)] == ["compensating"] * 2
    again, reject = cosec.sent()
    assert (again.type, reject.data["reason"]) == (first.type, "aborted")


def moves(saga):
    fields = "kind", "command", "service", "compensation"
    return [tuple(entry[field] for field in fields) for entry in saga["history"]]


def test_history_names_each_commands_service_and_whether_it_undoes(cosec, admin):
    [authorize] = create(cosec)
    [reserve] = reply(cosec, authorize)
    [confirm] = reply(cosec, reserve)
    undoing = reply(cosec, confirm, "refused", reason="payment_refused", detail="No.")
    while undoing:
        undoing += reply(cosec, undoing.pop(0))

    [saga] = sagas(admin, status="compensated")
    assert moves(saga)[:6] == [
        ("sent", "AuthorizeCustomer", "customers", False),
        ("succeeded", "AuthorizeCustomer", "customers", False),
        ("sent", "CreateShoppingList", "depot", False),
        ("succeeded", "CreateShoppingList", "depot", False),
        ("sent", "ConfirmPayment", "payments", False),
        ("refused", "ConfirmPayment", "payments", False),
    ]
    assert set(moves(saga)[6:]) >= {
        (kind, command, service, True)
        for kind in ("sent", "succeeded")
        for command, service in [("CancelShoppingList", "depot"), ("RejectOrder", "ordering")]
    }


def test_a_cancellations_steps_undo_nothing_and_an_abort_has_no_service(cosec, admin):
    cosec.event("ordering", "order.cancelled", id="cancelled")
    create(cosec)
    cancelling, creating = sagas(admin)

    assert moves(cancelling) == [("sent", "ReleasePayment", "payments", False)]
    aborted = admin.post(f"/sagas/{creating['id']}/abort").json()
    assert ("aborted", None, None, False) in moves(aborted)


NINE = datetime(2026, 1, 31, 9, tzinfo=UTC)


def set_clock(cosec, seconds):
    cosec.service.database.clock = lambda: NINE + timedelta(seconds=seconds)


def run(cosec, order_id, started, ended, first_reply="succeeded"):
    set_clock(cosec, started)
    [first] = create(cosec, order_id)
    set_clock(cosec, ended)
    sent = reply(cosec, first, first_reply, reason="customer_not_authorized", detail="No.")
    while sent:
        sent += reply(cosec, sent.pop(0))


def test_activity_counts_and_times_orders_by_when_they_started(cosec, admin):
    run(cosec, "quick", started=0, ended=1)
    run(cosec, "refused", started=5, ended=8, first_reply="refused")
    run(cosec, "slow", started=14, ended=27)
    set_clock(cosec, 15)
    create(cosec, "waiting")
    cosec.event("ordering", "order.cancelled", id="quick")
    set_clock(cosec, 44)

    activity = admin.get("/sagas/activity").json()

    *earlier, busy, waiting, latest = activity["intervals"]
    idle = {"approved": 0, "turned_back": 0, "waiting": 0, "p50": None, "p95": None}
    figures = {"approved": 2, "turned_back": 1, "p50": 3, "p95": pytest.approx(12)}
    assert busy == idle | figures | {"start": "2026-01-31T09:00:00Z"}
    assert waiting == idle | {"start": "2026-01-31T09:00:15Z", "waiting": 1}
    assert latest == idle | {"start": "2026-01-31T09:00:30Z"}
    assert (activity["interval_seconds"], len(earlier)) == (15, 57)
    assert all(each.items() >= idle.items() for each in earlier)


def test_activity_goes_back_sixty_intervals_of_the_length_asked_for(cosec, admin):
    run(cosec, "order", started=0, ended=1)

    def approved(at):
        set_clock(cosec, at)
        answer = admin.get("/sagas/activity", params={"interval_seconds": 60}).json()
        return [each["approved"] for each in answer["intervals"]]

    assert approved(at=3599) == [1] + [0] * 59
    assert approved(at=3600) == [0] * 60


def test_activity_is_for_an_admin_and_its_intervals_are_bounded(cosec, admin):
    def status(caller, seconds=15):
        return caller.get("/sagas/activity", params={"interval_seconds": seconds}).status_code

    assert [status(cosec.as_(None)), status(cosec.as_("staff", "staff"))] == [401, 403]
    assert [status(admin, seconds) for seconds in (0, 1, 3600, 3601)] == [422, 200, 200, 422]


def test_a_saga_that_is_under_way_keeps_its_steps_when_the_plan_changes(cosec, monkeypatch):
    [under_way] = create(cosec, "before")
    first, authorize, reserve, *rest = CREATE_ORDER.steps
    swapped = Plan(CREATE_ORDER.name, first, reserve, authorize, *rest, revision=99)
    monkeypatch.setitem(PLANS, (swapped.name, swapped.revision), swapped)
    monkeypatch.setattr(handlers, "CREATE_ORDER", swapped)

    [started] = create(cosec, "after")

    assert started.type == reserve.do.type
    assert [command.type for command in reply(cosec, started)] == [authorize.do.type]
    assert [command.type for command in reply(cosec, under_way)] == [reserve.do.type]
    assert create(cosec, "before") == []
