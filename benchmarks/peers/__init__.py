"""The same saga on Restate, DBOS and Temporal. Only the worker processes import them."""
