from tests.contracts.provider import States
from tests.contracts.providers.search import READY

state = States()


@state("a notification has ended")
def skip_old_news(rig):
    """News from before the service was installed is skipped, so no mail server is needed."""
    rig.sql("INSERT INTO installation VALUES ('2026-02-01T00:00:00Z')")
    rig.event("ordering", "order.ready", **READY)
    rig.pass_time()
