from types import SimpleNamespace

import psutil
import pytest

from benchmarks.peers import isolation
from mallbots_cli.failure import Failure

REPORTS_ITS_LINKS = """
import psutil
from benchmarks.peers.isolation import raise_loopback

raise_loopback()
print(*(name for name, link in psutil.net_if_stats().items() if link.isup))
"""


def test_a_module_in_the_namespace_has_loopback_and_nothing_else(tmp_path, monkeypatch):
    try:
        isolation.require_namespaces()
    except Failure as refusal:
        pytest.skip(str(refusal))
    (tmp_path / "links.py").write_text(REPORTS_ITS_LINKS)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))

    assert isolation.output_of("links") == "lo\n"


def test_a_namespace_with_another_link_is_refused(monkeypatch):
    links = {name: SimpleNamespace(isup=True) for name in ("lo", "eth0")}
    monkeypatch.setattr(psutil, "net_if_stats", lambda: links)

    with pytest.raises(Failure, match="more than loopback: eth0"):
        isolation.raise_loopback()


def test_a_machine_that_forbids_namespaces_is_told_why_and_what_to_do(tmp_path, monkeypatch):
    (unshare := tmp_path / "unshare").write_text("#!/bin/sh\necho not permitted >&2\nexit 1\n")
    unshare.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))

    with pytest.raises(Failure, match=r"\(not permitted\).*leave restate out of --only"):
        isolation.require_namespaces()


def test_a_machine_without_unshare_is_refused_too(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))

    with pytest.raises(Failure, match=r"No such file.*unshare"):
        isolation.require_namespaces()
