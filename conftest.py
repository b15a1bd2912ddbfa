import gc

import pytest

pytest_plugins = [
    "mallbots_chassis.testing.fixtures",
    "tests.support.console_fixtures",
    "tests.support.fixtures",
    "tests.support.restoring",
    "tests.support.stack_fixtures",
    "tests.support.statements",
]
# These run only when they are named, as by `make test-upgrade`.
collect_ignore = ["tests/browser", "tests/counterparts", "tests/upgrade"]


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """One process has the stack, and whichever is free takes the next folder, in its order."""
    for item in items:
        group = "stack" if "stack" in item.fixturenames else _folder_of(item)
        item.add_marker(pytest.mark.xdist_group(group))


def pytest_collection_finish():
    """Or each full collection would walk through every module that the tests import."""
    gc.freeze()
    gc.set_threshold(20_000)


def _folder_of(item):
    path = item.path.relative_to(item.config.rootpath)
    return "-".join(path.parent.parts[:2])
