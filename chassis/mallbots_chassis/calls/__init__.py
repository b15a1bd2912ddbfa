"""Calling the outside. `owed` commits the intent, calls with no lock, and commits the outcome."""
