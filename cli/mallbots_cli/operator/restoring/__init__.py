"""Backing databases up, restoring them, and repairing what a restore or a lost topic left."""
