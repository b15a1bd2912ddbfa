"""The local stack: the production topology as plain processes on this machine."""

from mallbots_cli.stack.stack import Stack

__all__ = ["Stack"]
