"""Postgres and a topology on the machine at hand, for the test kit and for the local stack."""
