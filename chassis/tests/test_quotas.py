from concurrent.futures import ThreadPoolExecutor
from datetime import datetime

import pytest

from chassis.tests import notes
from mallbots_chassis.http.auth import Caller
from mallbots_chassis.http.limits.quotas import MINUTE, Quota
from mallbots_chassis.http.models import View
from mallbots_chassis.http.problems import refuses
from mallbots_chassis.http.router import Router
from mallbots_chassis.refusal import TooManyRequests
from mallbots_chassis.service import Service
from mallbots_chassis.settings import Settings
from mallbots_chassis.storage.transaction import Transaction
from tests.support.rig import key
from tests.support.waiting import eventually

KNOCKS = Quota("knocks", 3, MINUTE)
router = Router("knocks")


class Knock(View):
    by: str
    at: datetime


@router.post("/knocks", responses=refuses(TooManyRequests))
def knock(caller: Caller, tx: Transaction, rude: bool = False) -> Knock:
    KNOCKS.count(tx, caller)
    if rude:
        raise notes.Rude("Not that.")
    return Knock(by=caller.id, at=tx.now)


def create_app():
    return Service("notes", Settings(), [router])


@pytest.fixture
def url(databases):
    return databases.migrated("customers")


@pytest.fixture
def rig(start_service, url):
    return start_service("notes", create_app, database_url=url)


def statuses(client, count, **options):
    return [client.post("/knocks", **options).status_code for _ in range(count)]


def test_no_span_of_the_period_holds_more_than_the_limit(rig):
    pat = rig.as_("pat")
    assert statuses(pat, 1) == [200]
    rig.pass_time(seconds=40)
    assert statuses(pat, 2) == [200, 200]

    refused = pat.post("/knocks")
    assert (refused.status_code, refused.json()["code"]) == (429, "too_many_requests")
    assert refused.headers["Content-Type"] == "application/problem+json"
    assert 1 <= int(refused.headers["Retry-After"]) <= 20

    rig.pass_time(seconds=int(refused.headers["Retry-After"]))
    assert statuses(pat, 2) == [200, 429]


def test_one_customers_limit_stops_neither_another_nor_an_admin(rig):
    assert statuses(rig.as_("pat"), 4)[-1] == 429
    assert statuses(rig.as_("kim"), 1) == [200]
    assert statuses(rig.as_("root", "admin"), 4) == [200] * 4


def test_requests_at_once_on_two_replicas_cannot_slip_past(rig, start_service, url):
    replicas = [rig.as_("pat"), start_service("notes", create_app, database_url=url).as_("pat")]
    with ThreadPoolExecutor(16) as pool:
        answers = pool.map(lambda pat: pat.post("/knocks").status_code, replicas * 8)

    assert sorted(answers) == [200] * 3 + [429] * 13


def test_a_request_that_is_refused_is_not_counted(rig):
    assert statuses(rig.as_("pat"), 4, params={"rude": True}) == [409] * 4


def test_a_429_is_never_kept_and_a_replay_is_neither_counted_nor_refused(rig):
    pat, first, late = rig.as_("pat"), key(), key()
    assert statuses(pat, 4, headers=first) + statuses(pat, 2) == [200] * 6
    assert statuses(pat, 1, headers=late) + statuses(pat, 1, headers=first) == [429, 200]

    rig.pass_time(minutes=1)
    again = pat.post("/knocks", headers=late)
    assert (again.status_code, again.headers.get("Idempotent-Replayed")) == (200, None)


def test_a_repeat_that_overlaps_the_last_allowed_request_gets_its_answer(rig):
    pat, same = rig.as_("pat"), key()
    statuses(pat, 2)
    waiting = "SELECT 1 FROM pg_stat_activity WHERE wait_event_type = 'Lock'"
    with ThreadPoolExecutor(2) as pool, rig.service.database.engine.begin() as holder:
        holder.exec_driver_sql("SELECT FROM quotas FOR UPDATE")
        both = [pool.submit(pat.post, "/knocks", headers=same) for _ in "ab"]
        eventually(lambda: len(rig.sql(waiting)) == 2)

    assert [answer.result().status_code for answer in both] == [200, 200]
    assert both[0].result().json() == both[1].result().json()


def test_a_use_given_back_twice_makes_room_for_one(rig):
    pat = rig.as_("pat")
    used = Knock.model_validate(pat.post("/knocks").json())
    statuses(pat, 2)
    for _ in "ab":
        rig.service.database.run(lambda tx: KNOCKS.give_back(tx, used.by, counted_at=used.at))

    assert statuses(pat, 2) == [200, 429]


def test_a_customers_row_is_pruned_once_its_last_use_has_lapsed(rig):
    left = []
    for name in ("pat", "kim", "kim"):
        statuses(rig.as_(name), 1)
        rig.pass_time(seconds=35)
        rig.prune()
        left.append(len(rig.sql("SELECT id FROM quotas")))

    assert left == [1, 1, 1]


def test_the_api_document_tells_of_the_429_and_its_header(rig):
    responses = rig.service.openapi()["paths"]["/api/v1/knocks"]["post"]["responses"]

    assert "Retry-After" in responses["429"]["headers"]
