from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from mallbots_chassis.http.following import Follower
from tests.contracts.providers import ordering as story
from tests.support.servers import serving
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
