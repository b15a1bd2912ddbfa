"""A service does not start with a column that its migrations do not make."""

import pytest

from mallbots_chassis.wiring import WiringError
from mallbots_cli.topology import WITH_DATABASE


@pytest.mark.parametrize("name", WITH_DATABASE)
def test_a_column_that_the_database_lacks_is_named_at_the_start(start_service, name):
    rig = start_service(name)
    [table, *_] = rig.sql(
        "SELECT table_name AS name FROM information_schema.columns"
        " WHERE table_schema = 'public' AND column_name IN ('version', 'revision')"
        " AND table_name NOT LIKE 'alembic%' ORDER BY 1"
    )
    rig.service.check_before_serving(f"mallbots_{name}")
    rig.sql(f"ALTER TABLE {table['name']} RENAME TO not_migrated")

    with pytest.raises(WiringError, match=rf"column {table['name']}\..*new-migration"):
        rig.service.check_before_serving(f"mallbots_{name}")
