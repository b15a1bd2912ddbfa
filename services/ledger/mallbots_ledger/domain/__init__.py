"""The rules of the books. Amounts are minor units, and rates are basis points."""
