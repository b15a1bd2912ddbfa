"""A service's own Postgres: transactions, and the two ways to keep state in it."""
