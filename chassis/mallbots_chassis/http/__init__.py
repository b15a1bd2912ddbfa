"""HTTP in and out, by the conventions that every service shares."""
