"""The rules: a card hold, the order that it backs, the invoice that captures it, its refunds."""
