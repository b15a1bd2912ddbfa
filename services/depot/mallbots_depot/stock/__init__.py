"""How much of each product there is. The rule is in `counting`, and `stockroom` applies it."""
