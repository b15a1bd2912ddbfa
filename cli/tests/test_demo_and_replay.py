"""Both commands against the whole local stack."""

import re
from contextlib import closing
from uuid import uuid4

import pytest

from mallbots_cli.client import Client, Unavailable
from mallbots_cli.connection import connect
from mallbots_cli.development.demo import demo
from mallbots_cli.development.replay.command import replay
from mallbots_cli.failure import Failure
from mallbots_cli.stack import Stack
from tests.support.mall import CardProcessor

ALL_SOLD = {
    "Stores": "2",
    "Products": "3",
    "Customers": "2",
    "Orders": "3 of 3 completed",
    "Units sold": "7",
    "Stock left": "0 on hand, 0 reserved",
    "Takings": "1,350 minor units ($13.50)",
}


@pytest.fixture
def local(stack, monkeypatch):
    monkeypatch.setattr(Stack, "from_environment", lambda: stack)
    return stack


@pytest.fixture
def folder(tmp_path):
    """A history that no other test has played. One order is a guest's, and one is free."""
    (tmp_path / "catalogue.csv").write_text(
        "sku,name,price_pence,store,units_ordered\n"
        f"A,Tea {uuid4()},250,North,5\nB,Mug,100,South,1\nC,Leaflet,0,South,1\n"
    )
    (tmp_path / "orders.csv").write_text("order_id,customer_id\n1,77\n2,\n3,77\n")
    (tmp_path / "order_lines.csv").write_text(
        "order_id,sku,quantity\n1,A,1\n1,B,1\n1,A,2\n2,A,2\n3,C,1\n"
    )
    return tmp_path


@pytest.fixture
def charged(stack):
    """What the card processor has taken since the test began."""
    key = stack.environment("cards")["MALLBOTS_STRIPE_KEY"]
    with closing(CardProcessor(stack.cards_url, key)) as cards:

        def newest():
            intents = cards.http.get("/v1/payment_intents?limit=100").json()["data"]
            return {intent["id"]: intent["amount_received"] for intent in intents}

        before = newest()
        yield lambda: sum(amount for id_, amount in newest().items() if id_ not in before)


def counts(printed):
    figures = dict(re.split(r"\s{2,}", line) for line in printed.out.splitlines())
    return {name: figures[name] for name in ALL_SOLD}


def interrupt_after(call, folder, then=lambda api, result: None):
    """Replay until the first answer to `call`, and lose that answer."""
    real = getattr(Client, call)

    def lose_the_answer(api, *args, **kwargs):
        then(api, real(api, *args, **kwargs))
        raise Unavailable("interrupted")

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Client, call, lose_the_answer)
        with pytest.raises(Unavailable):
            replay(folder, concurrency=1)


def test_the_demo_tells_four_endings_and_can_be_run_again(local, charged, capsys):
    for _ in range(2):
        demo()

        told = capsys.readouterr().out
        endings = re.findall(r"Order \w+ is (completed|rejected|cancelled)", told)
        assert endings == ["completed", "rejected", "cancelled", "completed"]
        assert "$21.00 of the $25.50 held is charged" in told
        assert f"{local.url}/docs" in told
        assert f"{local.url}/ - press Sign in" in told
    assert charged() == 2 * (2100 + 1345 + 450)


def test_a_replay_sells_everything_and_a_second_one_changes_nothing(local, folder, charged, capsys):
    for _ in range(2):
        replay(folder)

        printed = capsys.readouterr()
        assert counts(printed) == ALL_SOLD
        assert charged() == 1350
        assert "prices are in pence, but this mall sells in USD" in printed.err


@pytest.mark.parametrize(
    "call",
    [
        "hold",
        "pay",
        *(
            pytest.param(call, marks=pytest.mark.slow)
            for call in ["add_product", "set_stock", "place_order", "assign", "complete"]
        ),
    ],
)
def test_an_interrupted_replay_resumes(local, folder, charged, capsys, call):
    interrupt_after(call, folder)

    replay(folder)

    assert counts(capsys.readouterr()) == ALL_SOLD
    assert charged() == 1350


def test_a_hold_that_was_released_between_two_runs_is_replaced(local, folder, charged, capsys):
    interrupt_after("hold", folder, then=lambda api, hold: api.release(hold.id))

    replay(folder)

    assert counts(capsys.readouterr()) == ALL_SOLD
    assert charged() == 1350


def test_an_order_that_is_rejected_is_named_and_the_others_complete(stack, folder, charged, capsys):
    catalogue = folder / "catalogue.csv"
    catalogue.write_text(catalogue.read_text().replace("100,South,1", "100,South,0"))

    with pytest.raises(Failure, match=r"1 of 3 orders did not .*\n  1: rejected: out_of_stock"):
        replay(folder, stack.url, stack.token("someone", ["admin"]))

    assert counts(capsys.readouterr())["Orders"] == "2 of 3 completed"
    assert charged() == 500


def test_a_token_without_the_admin_role_stops_the_replay(stack, folder):
    with pytest.raises(Failure, match="answered 403"):
        replay(folder, stack.url, stack.token("someone"))


@pytest.mark.parametrize(
    ("url", "token", "cause"),
    [
        ("localhost:8080", "secret", "--url needs an address"),
        ("http://127.0.0.1", None, "--url needs an admin's token"),
        ("http://127.0.0.1", "sec\nret", "the token holds a line break"),
        (None, None, "the local stack is not running"),
    ],
)
def test_a_mall_that_cannot_be_addressed_is_explained(tmp_path, monkeypatch, url, token, cause):
    monkeypatch.setenv("MALLBOTS_HOME", str(tmp_path))
    with pytest.raises(Failure, match=cause):
        connect(url, token)
