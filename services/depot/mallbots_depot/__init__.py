"""Stock, and the shopping lists that pickers work through."""
