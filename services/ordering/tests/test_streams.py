from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from mallbots_chassis.http.answers.long_polling import Follower
from mallbots_chassis.ids import id_of
from mallbots_chassis.testing.servers import serving
from tests.contracts.providers import ordering as story
from tests.support.rig import key
from tests.support.streams import changes
from tests.support.waiting import eventually

EVENTS = "/orders/order-1/events"


@pytest.fixture
def replicas(start_service, databases):
    url = databases.migrated("ordering")
    return start_service("ordering", database_url=url), start_service(
        "ordering", database_url=url, stream_wait=60
    )


@pytest.fixture
def customer(replicas):
    """A client of the second replica, while the first makes every change."""
    headers = {"Authorization": f"Bearer {replicas[1].issuer.token('me')}"}
    with (
        serving(replicas[1].service) as url,
        httpx.Client(
            base_url=f"{url}/api/v1", headers=headers, timeout=60, trust_env=False
        ) as http,
    ):
        yield http


def test_it_tells_the_past_then_another_replicas_changes_and_then_ends(replicas, customer):
    story.approve(replicas[0])
    with customer.stream("GET", EVENTS) as response:
        told = changes(response)
        assert [next(told)["status"], next(told)["status"]] == ["pending", "approved"]
        replicas[0].as_("me").post("/orders/order-1/cancel")

        assert list(told) == [
            {"id": "order-1", "status": "cancelled", "reason": "requested", "version": 3}
        ]


def test_it_resumes_after_the_last_event_seen(replicas, customer):
    story.cancel(replicas[0])
    resumed = customer.get(EVENTS, headers={"Last-Event-ID": "1"})

    assert [change["status"] for change in changes(resumed)] == ["cancelled"]
    assert "id: 2\n" in resumed.text
    assert customer.get(EVENTS, headers={"Last-Event-ID": "2"}).status_code == 204


def test_it_waits_for_an_order_that_is_yet_to_be_made(replicas, customer):
    with ThreadPoolExecutor(1) as pool:
        early = pool.submit(customer.get, EVENTS)
        eventually(lambda: replicas[1].service.state.wiring[Follower]._waiting)
        story.cancel(replicas[0])

    assert [change["status"] for change in changes(early.result())] == ["pending", "cancelled"]


def test_an_order_that_never_comes_or_is_anothers_is_not_found(start_service):
    ordering = start_service("ordering", stream_wait=0.5)
    assert ordering.as_("me").get(EVENTS).status_code == 404
    story.place(ordering)
    assert ordering.as_("stranger").get(EVENTS).status_code == 404


def test_an_unreadable_order_ends_its_own_streams_and_stalls_no_other(replicas, customer):
    story.approve(replicas[0])
    body = {"payment_id": "payment-2", "items": [{"product_id": "product-1", "quantity": 1}]}
    broken = replicas[0].as_("me").post("/orders", json=body, headers=key()).json()["id"]
    with (
        customer.stream("GET", f"/orders/{broken}/events") as spoilt,
        customer.stream("GET", EVENTS) as sound,
    ):
        replicas[0].sql(
            "INSERT INTO order_events VALUES (:id, 2, 'from a later release', 1, '{}', now())",
            id=broken,
        )
        assert [change["status"] for change in changes(spoilt)] == ["pending"]
        replicas[0].as_("me").post("/orders/order-1/cancel")

        assert [change["status"] for change in changes(sound)][-1] == "cancelled"
    assert customer.get(f"/orders/{broken}/events").status_code == 503


def test_one_caller_cannot_hold_every_stream(replicas, customer):
    story.cancel(replicas[0])
    follower = replicas[1].service.state.wiring[Follower]
    follower._room.total = 4
    follower._room.take(id_of("me"), 3)
    staff = {"Authorization": f"Bearer {replicas[1].issuer.token('sam', ['staff'])}"}

    assert [customer.get(EVENTS, headers=h).status_code for h in ({}, staff)] == [503, 200]
