"""Stores, their products and their prices."""
