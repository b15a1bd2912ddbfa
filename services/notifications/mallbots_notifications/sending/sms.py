"""Text messages, posted with a signature to the operator's SMS webhook."""

import hmac
import time

import httpx
from pydantic_core import to_json

from mallbots_chassis.calls.breaker import Breaker
from mallbots_chassis.refusal import Unavailable
from mallbots_notifications.sending.sender import Content, Undeliverable

_TIMEOUT = 5


class SmsSender:
    def __init__(self, url: str, secret: str) -> None:
        self._url = url
        self._secret = secret.encode()
        self._client = httpx.Client(timeout=_TIMEOUT)
        self._breaker = Breaker("The SMS webhook")

    def send(self, id_: str, address: str, content: Content) -> None:
        body, now = to_json({"id": id_, "to": address, "text": content.subject}), int(time.time())
        signature = hmac.new(self._secret, b"%d.%b" % (now, body), "sha256").hexdigest()
        headers = {
            "Content-Type": "application/json",
            "MallBots-Signature": f"t={now},v1={signature}",
        }
        try:
            with self._breaker.calling():
                response = self._client.post(self._url, content=body, headers=headers)
                refused = response.status_code in (400, 422)
                if not refused:
                    response.raise_for_status()
        except httpx.HTTPStatusError as error:
            raise Unavailable(f"The SMS webhook answered {error.response.status_code}.") from None
        except httpx.HTTPError as error:
            raise Unavailable(f"The SMS webhook failed: {type(error).__name__}.") from None
        if refused:
            raise Undeliverable(f"The SMS webhook answered {response.status_code}.")
