"""The code in docs/extending.md works."""

import re
from importlib import import_module
from pathlib import Path
from types import SimpleNamespace

import pytest

from mallbots_chassis.sagas.plan import Step
from mallbots_cli.operator.audit.checks import reservations
from mallbots_cosec import create_order
from tests.support import loyalty

PAGE = Path(__file__).parents[2] / "docs/extending.md"


def block_with(text):
    blocks = re.findall(r"^```python\n(.*?)^```", PAGE.read_text(encoding="utf-8"), re.M | re.S)
    [block] = [block for block in blocks if text in block]
    return block


@pytest.fixture
def service(start_service, tmp_path):
    with loyalty.copied_from(PAGE, tmp_path):
        yield start_service("loyalty")


def test_its_service_awards_once_withdraws_and_keeps_a_tombstone(service):
    loyalty.check_that_it_awards_once_withdraws_and_keeps_a_tombstone(service)


@pytest.mark.usefixtures("service")
def test_its_saga_step_is_all_that_the_new_revision_changes():
    commands = vars(create_order.m) | vars(import_module("mallbots_loyalty.messages"))
    names = vars(create_order) | {"m": SimpleNamespace(**commands)}
    exec(block_with("CREATE_ORDER = "), names)
    old, new = create_order.CREATE_ORDER, names["CREATE_ORDER"]

    added = Step(names["award_points"], undo=names["withdraw_points"])
    assert new.steps == [*old.steps[: old.pivot], added, *old.steps[old.pivot :]]
    assert (new.revision, new.timed_out) == (old.revision + 1, old.timed_out)


def test_its_audit_finds_points_that_a_cancelled_order_keeps(service):
    [query] = re.findall('"(SELECT .+)"', block_with('"loyalty": {'))
    names = dict(vars(reservations))
    exec(block_with("def only_live_orders_earn"), names)

    def findings():
        books = SimpleNamespace(
            awards={row["id"]: SimpleNamespace(**row) for row in service.sql(query)},
            orders={"o1": SimpleNamespace(status="cancelled")},
            is_in_a_saga=lambda _: False,
        )
        return list(names["only_live_orders_earn"](books))

    service.command("award-points", order_id="o1", customer_id="me", total=500)
    assert findings() == [("order o1", "is cancelled, but keeps 5 points")]
    service.command("withdraw-points", order_id="o1")
    assert findings() == []
