"""Booking a trip: two services, with a saga, a timer and an event."""
