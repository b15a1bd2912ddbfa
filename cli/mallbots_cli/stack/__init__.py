"""The local stack: the production topology as plain processes on this machine."""
