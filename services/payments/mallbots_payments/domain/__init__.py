"""The rules: a card hold, the order that it backs, and the invoice that captures it."""
