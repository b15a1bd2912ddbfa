import pytest


@pytest.fixture(autouse=True)
def _audited(mallbots):
    """Every drill ends with the real `mallbots audit`."""
    yield
    audit = mallbots("audit", "--wait", "90")
    assert audit.returncode == 0, audit.stdout + audit.stderr
