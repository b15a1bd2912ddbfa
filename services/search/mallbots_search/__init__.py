"""A searchable view of orders, built from the other services' events."""
