"""Messages in: from Kafka, through the inbox, to a handler."""
