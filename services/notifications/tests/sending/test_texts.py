import hmac
import json

import pytest
from fastapi import FastAPI, Request, Response

from mallbots_chassis.testing.servers import serving


@pytest.fixture
def gateway():
    app = FastAPI()
    app.state.statuses, app.state.received = [], []

    @app.post("/texts")
    async def take(request: Request):
        app.state.received.append((request.headers["MallBots-Signature"], await request.body()))
        return Response(status_code=app.state.statuses.pop() if app.state.statuses else 204)

    with serving(app) as app.state.url:
        yield app.state


@pytest.fixture
def news(news_with, gateway, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    news = news_with(sms_webhook_url=f"{gateway.url}/texts", sms_webhook_secret="secret")
    news.customer(phone="+44 20 7946 0000")
    return news


def test_a_text_is_signed_and_goes_while_mail_is_down(news, gateway, mailpit):
    mailpit.stop()
    news.order("ready")

    assert sorted(news.deliver()) == [("ready", "pending"), ("ready", "sent")]
    [(signature, body)] = gateway.received
    parts = dict(part.split("=") for part in signature.split(","))
    assert (
        parts["v1"] == hmac.new(b"secret", f"{parts['t']}.".encode() + body, "sha256").hexdigest()
    )
    assert json.loads(body)["text"] == "Your order K7M2QX is ready to collect"


@pytest.mark.parametrize(("answer", "status", "calls"), [(503, "sent", 2), (422, "failed", 1)])
def test_only_an_outage_is_tried_again_and_under_the_same_id(news, gateway, answer, status, calls):
    gateway.statuses.append(answer)
    news.order("ready")
    news.deliver()

    assert sorted(news.deliver(minutes=1)) == [("ready", status), ("ready", "sent")]
    assert [body for _, body in gateway.received] == [gateway.received[0][1]] * calls


def test_a_webhook_that_refuses_our_signature_is_waited_for_and_named(news, gateway):
    gateway.statuses.extend([401] * 5)
    news.order("ready")
    news.deliver()

    [call] = news.rig.as_("admin", "admin").get("/ops/notifications/owed-calls").json()["items"]
    assert (call["kind"], call["last_error"]) == ("sms", "The SMS webhook answered 401.")


def test_a_webhook_without_a_secret_is_refused_at_start(news_with):
    with pytest.raises(ValueError, match="needs MALLBOTS_SMS_WEBHOOK_SECRET"):
        news_with(sms_webhook_url="https://sms.example.com")
