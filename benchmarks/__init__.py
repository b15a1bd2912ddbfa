"""`make bench`: MallBots beside DBOS and Temporal, and against its own targets."""
