"""A sandbox card processor that follows Stripe's rules for the calls payments makes."""
