"""What stores and other programs are told: webhooks, and an email for each new order."""
