"""What a caller may not do: send too much, too slowly or too often."""
