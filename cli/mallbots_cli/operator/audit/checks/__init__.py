"""The checks that `promises.py` lists. Each yields a subject, and what is wrong with it."""
