"""Tells customers how their orders stand, by email and text message."""
