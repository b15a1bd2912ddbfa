import pytest


@pytest.fixture(autouse=True)
def _no_analytics(monkeypatch):
    monkeypatch.setenv("PACT_DO_NOT_TRACK", "true")
