"""Orders, from acceptance to their end."""
