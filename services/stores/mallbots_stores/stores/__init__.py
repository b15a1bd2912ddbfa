"""Stores: who owns each, its team, its legal details and its commission."""
