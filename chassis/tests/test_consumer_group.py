"""Looking at a consumer group while Kafka is away. tests/drills/test_consumers.py has a broker."""

import gc
import socket

import psutil
import pytest

from mallbots_chassis.messaging import consumer_group
from mallbots_chassis.refusal import Unavailable
from tests.support.waiting import eventually


def threads():
    return {thread.id for thread in psutil.Process().threads()}


def test_a_question_that_gets_no_answer_leaves_no_client_behind(monkeypatch, request):
    monkeypatch.setattr(consumer_group, "_PATIENCE_SECONDS", 0.2)
    gc.disable()
    request.addfinalizer(gc.enable)
    before = threads()

    with socket.create_server(("127.0.0.1", 0)) as silent:
        address = f"127.0.0.1:{silent.getsockname()[1]}"
        with pytest.raises(Unavailable):
            consumer_group._describe({"group.id": "notes", "bootstrap.servers": address})

    eventually(lambda: threads() <= before, 5)
