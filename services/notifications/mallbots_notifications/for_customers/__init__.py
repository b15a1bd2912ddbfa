"""What customers are told about their orders, by email and text message."""
