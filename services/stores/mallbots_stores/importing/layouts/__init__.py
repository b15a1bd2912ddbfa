"""What the columns mean in each kind of file."""
