"""How a command fails. The chassis's own commands fail in the same way, so the code is there."""

from mallbots_chassis.failure import Failure, explained

__all__ = ["Failure", "explained"]
