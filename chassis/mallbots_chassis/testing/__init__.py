"""Real services on a real Postgres, with the test in the place of Kafka and of the clock.

It needs the extra `testing`. Give pytest `-p mallbots_chassis.testing.fixtures` for the fixtures.
"""

from mallbots_chassis.testing.databases import Databases
from mallbots_chassis.testing.rig import Rig, Sent
from mallbots_chassis.testing.system import System

__all__ = ["Databases", "Rig", "Sent", "System"]
