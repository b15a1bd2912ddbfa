from datetime import UTC, datetime, timedelta

import pytest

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


def create(cosec, order_id="order", **fields):
    """Without `fields`, the event is as release 0.1.0 sends it."""
    order = {"id": order_id, "items": ITEMS, "stores": STORES} | CHARGE | fields
    cosec.event("ordering", "order.created", **order)
    return cosec.sent()


def reply(cosec, command, outcome="succeeded", **why):
    data = {"context": command.row["reply_context"], **why}
    cosec.receive(cosec.envelope(REPLIES, f"mallbots.reply.{outcome}.v1", data))
    return cosec.sent()


def grant_all(cosec, commands):
    """Returns them, and every command that followed."""
    sent = list(commands)
    for command in sent:
        sent += reply(cosec, command)
    return sent


def names(commands):
    return [command.type.split(".")[2] for command in commands]


def sagas(admin, **filters):
    return admin.get("/sagas", params=filters).json()["items"]


def test_each_command_goes_to_its_service_with_what_its_handler_needs(cosec, admin):
    sent = grant_all(cosec, create(cosec))

    items = [ITEMS[0] | {"line_id": "tea"}]
    order = {"order_id": "order"}
    assert [(command.type, command.data) for command in sent] == [
        ("mallbots.customers.authorize-customer.v1", order | {"customer_id": "customer"}),
        ("mallbots.payments.confirm-payment.v1", order | CHARGE),
        ("mallbots.depot.create-shopping-list.v1", order | {"items": items, "stores": STORES}),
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


def test_the_hold_amount_and_the_line_ids_are_passed_on(cosec):
    items = [ITEMS[0] | {"line_id": "first"}, ITEMS[0] | {"line_id": "second"}]
    _, confirm, reserve, *_ = grant_all(cosec, create(cosec, items=items, hold_amount=660))
    assert (confirm.data["total"], reserve.data["items"]) == (660, items)


def test_an_order_has_each_saga_once_even_if_its_cancellation_comes_first(cosec, admin):
    for _ in range(2):
        cosec.event("ordering", "order.cancelled", id="order")
    assert [command.type for command in cosec.sent()] == ["mallbots.payments.release-payment.v1"]
    assert [len(create(cosec)), len(create(cosec))] == [2, 0]
    assert [s["name"] for s in sagas(admin, order_id="order")] == ["CancelOrder", "CreateOrder"]


def test_a_refusal_reaches_the_order_and_a_late_reply_is_only_recorded(cosec, admin):
    authorize, confirm = create(cosec)
    why = {"reason": "customer_not_authorized", "detail": "No."}
    [hand_back] = reply(cosec, authorize, "refused", **why)
    assert sagas(admin)[0]["awaiting"] == ["HandBackPayment"]
    [reject] = reply(cosec, hand_back)
    assert (reject.data["reason"], reject.data["reason_detail"]) == (
        "customer_not_authorized",
        "No.",
    )
    assert reply(cosec, confirm) == []

    [saga] = sagas(admin)
    assert (saga["status"], saga["awaiting"]) == ("compensating", ["RejectOrder"])
    kinds = ["sent", "sent", "refused", "sent", "succeeded", "sent", "ignored"]
    assert [entry["kind"] for entry in saga["history"]] == kinds


def test_silence_shows_as_stuck_and_sends_again_under_a_new_id(cosec, admin):
    first, confirm = create(cosec)
    assert sagas(admin)[0]["awaiting"] == ["AuthorizeCustomer", "ConfirmPayment"]
    reply(cosec, confirm)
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
    release, reject = grant_all(cosec, cosec.sent())
    assert release.type == "mallbots.payments.release-payment.v1"
    assert reject.data["reason_detail"] == "The order was not approved in time."
    assert (reject.type, reject.data["reason"]) == (
        "mallbots.ordering.reject-order.v1",
        "timed_out",
    )


def test_only_an_admin_sees_retries_or_aborts_a_saga(cosec, admin):
    first = create(cosec)
    path, staff = f"/sagas/{sagas(admin)[0]['id']}", cosec.as_("staff", "staff")
    assert {staff.get(url).status_code for url in ("/sagas", path)} == {403}
    assert {staff.post(f"{path}/{action}").status_code for action in ("retry", "abort")} == {403}
    assert admin.get("/sagas/absent").status_code == 404

    assert admin.post(f"{path}/retry").json()["attempts"] == 2
    assert [admin.post(f"{path}/abort").json()["status"] for _ in range(2)] == ["compensating"] * 2
    *again, release = cosec.sent()
    [reject] = reply(cosec, release)
    assert (names(again), reject.data["reason"]) == (names(first), "aborted")


def moves(saga):
    fields = "kind", "command", "service", "compensation"
    return [tuple(entry[field] for field in fields) for entry in saga["history"]]


def test_history_names_each_commands_service_and_whether_it_undoes(cosec, admin):
    authorize, confirm = create(cosec)
    reply(cosec, confirm)
    [reserve] = reply(cosec, authorize)
    assert sagas(admin)[0]["step"] == 2
    grant_all(cosec, reply(cosec, reserve, "refused", reason="out_of_stock", detail="No."))

    [saga] = sagas(admin, status="compensated")
    assert moves(saga)[:6] == [
        ("sent", "AuthorizeCustomer", "customers", False),
        ("sent", "ConfirmPayment", "payments", False),
        ("succeeded", "ConfirmPayment", "payments", False),
        ("succeeded", "AuthorizeCustomer", "customers", False),
        ("sent", "CreateShoppingList", "depot", False),
        ("refused", "CreateShoppingList", "depot", False),
    ]
    assert set(moves(saga)[6:]) >= {
        (kind, command, service, True)
        for kind in ("sent", "succeeded")
        for command, service in [("HandBackPayment", "payments"), ("RejectOrder", "ordering")]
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
    first, second = create(cosec, order_id)
    set_clock(cosec, ended)
    sent = reply(cosec, first, first_reply, reason="customer_not_authorized", detail="No.")
    grant_all(cosec, [*sent, second])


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


def test_an_old_saga_loses_its_data_and_history_but_cannot_start_again(cosec, admin):
    first, *_ = grant_all(cosec, create(cosec))
    cosec.pass_time(days=29)
    create(cosec, "unfinished")
    cosec.prune()
    assert len(sagas(admin, order_id="order")[0]["history"]) == 10

    cosec.pass_time(days=40)
    cosec.sent()
    cosec.prune()

    facts = {row["order_id"]: row["facts"] for row in cosec.sql("SELECT * FROM sagas")}
    assert (facts["order"], facts["unfinished"]["total"]) == ({"pruned": True}, 600)
    assert create(cosec) == reply(cosec, first) == []
    [saga] = sagas(admin, order_id="order")
    assert (saga["status"], saga["history"]) == ("completed", [])
