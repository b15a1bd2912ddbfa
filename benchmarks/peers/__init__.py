"""The same saga on DBOS and on Temporal. Only the worker processes import either."""
