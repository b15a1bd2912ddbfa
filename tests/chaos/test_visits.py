import random

import httpx
import pytest

from tests.chaos.visits import Visit
from tests.support.mall import Caller


@pytest.mark.parametrize(
    ("interruption", "keys_used"),
    [
        (httpx.Response(404, text="404 page not found"), 1),
        (httpx.Response(404, json={"code": "not_found"}), 2),
        (httpx.Response(409, json={"code": "request_in_progress"}), 1),
        (httpx.Response(409, json={"code": "wrong_state"}), 2),
    ],
)
def test_only_a_refusal_by_the_service_itself_spends_a_key(interruption, keys_used):
    answers, keys = [interruption, httpx.Response(202)], set()

    def respond(request):
        keys.add(request.headers["Idempotency-Key"])
        return answers.pop(0)

    visit = Visit.planned(random.Random(1), ["customer"], ["a", "b", "c"], 0)
    with httpx.Client(base_url="http://mall", transport=httpx.MockTransport(respond)) as http:
        visit._persist(Caller(http), "POST", "/orders", {}, 202)

    assert len(keys) == keys_used
