"""The web pages, and the merged API docs. It stores nothing, and is a client of the public API."""
