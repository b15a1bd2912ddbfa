"""Reading one cell of a file, as people and other shops write it."""
