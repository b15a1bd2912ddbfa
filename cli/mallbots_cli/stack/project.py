"""A home holds either the mall or a project of other services."""

from mallbots_chassis.local.project import Project
from mallbots_cli.failure import Failure


def require_same_kind(asked: Project | None, stored: Project | None) -> None:
    """Two systems in one home would share its Kafka, and any database of the same name."""
    if stored and not asked:
        raise Failure(
            f"this home holds {', '.join(stored.services)} and not the mall. Give their "
            "--topology, or choose another MALLBOTS_HOME."
        )
    if asked and not stored:
        raise Failure("this home holds the mall. Choose another MALLBOTS_HOME.")
