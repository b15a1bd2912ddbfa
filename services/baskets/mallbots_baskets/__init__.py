"""Baskets, from the first line to checkout."""
