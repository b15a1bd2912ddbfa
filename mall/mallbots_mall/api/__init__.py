"""The mall's HTTP API as its clients see it: a module for each service.

A function here describes one call and sends nothing. The console sends it with `await`, and the
command line without. A model has only the fields that a client uses, and requires each of them.
"""
