"""The pickup schedule, and the places that orders book in its slots."""
