"""Tells customers how their orders stand, and stores and their programs what they have sold."""
