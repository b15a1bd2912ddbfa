import pytest
from pydantic import ValidationError

SHOP = "https://shop.example"


def test_only_a_listed_origin_may_send_the_apis_headers_and_read_its_answers(start_service):
    anyone = start_service("stores", cors_origins="https://SHOP.example:443/, http://b").as_(None)
    asking = {
        "Access-Control-Request-Method": "PATCH",
        "Access-Control-Request-Headers": "authorization,idempotency-key,if-match,last-event-id",
    }

    assert anyone.options("/stores", headers=asking | {"Origin": SHOP}).status_code == 200
    refusal = anyone.post("/stores", headers={"Origin": SHOP})
    assert (refusal.status_code, refusal.headers["Access-Control-Allow-Origin"]) == (401, SHOP)
    assert "ETag" in refusal.headers["Access-Control-Expose-Headers"]
    other = anyone.get("/stores", headers={"Origin": f"{SHOP}.evil.example"})
    assert "Access-Control-Allow-Origin" not in other.headers


def test_an_origin_with_a_path_is_refused_at_start(start_service):
    with pytest.raises(ValidationError, match="must be an origin"):
        start_service("stores", cors_origins=f"{SHOP}/shop")
