"""One stack for each release: the release fills it, and every later step runs on today's code."""

from contextlib import closing

import pytest

from mallbots_cli.stack import Stack
from tests.upgrade.releases import LAST_RELEASE, RELEASES, MissingCommit, install
from tests.upgrade.stored_mall import StoredMall


def pytest_generate_tests(metafunc):
    """The tests of stored data run for every release, and those of programs for the last one."""
    if "release" in metafunc.fixturenames:
        every = metafunc.definition.get_closest_marker("every_release")
        # Always at the same index, by which pytest knows the tests that can share a stack.
        versions = list(reversed(RELEASES)) if every else [LAST_RELEASE]
        if "upgraded" in metafunc.fixturenames:
            # One process has all the tests of a stack, and another can have the next stack.
            versions = [pytest.param(v, marks=pytest.mark.xdist_group(v)) for v in versions]
        metafunc.parametrize("release", versions, indirect=True, scope="session")


def pytest_configure(config):
    config.addinivalue_line("markers", "every_release: runs for each release, not just the last")


@pytest.fixture(scope="session")
def release(request):
    try:
        return install(request.param)
    except MissingCommit as missing:
        raise pytest.fail.Exception(str(missing), pytrace=False) from None


@pytest.fixture(scope="session")
def upgraded(release, tmp_path_factory):
    stack = Stack(tmp_path_factory.mktemp("upgrade"))
    try:
        with closing(StoredMall(release, stack)) as mall:
            mall.fill()
            mall.upgrade()
            yield mall
    finally:
        # Not wiped, so that pytest's folder keeps the logs.
        stack.down()


@pytest.fixture(scope="session")
def unfinished_stories(upgraded):
    return upgraded.finish()


@pytest.fixture(scope="session")
def finished(upgraded, unfinished_stories):
    """The upgraded mall, after today's code has ended the release's orders."""
    if unfinished_stories:
        pytest.fail("the stored mall's orders did not finish: see `-k stored_mall`", pytrace=False)
    return upgraded
