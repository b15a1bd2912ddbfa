"""The saga coordinator: it walks each order through the other services."""
