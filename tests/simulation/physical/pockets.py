"""Whose pocket each coin is in: a customer's, a store's, one of its accounts, or the mall's."""

# The mall's own two: its balance at the card processor, and its bank.
PROCESSOR, BANK = "the processor", "the mall's bank"


class Pockets:
    def __init__(self):
        self._payments = {}

    def pay(self, reference, payer, payee, amount):
        """It replaces any payment with this reference, as when a bank sends a refund back."""
        self._payments[reference] = payer, payee, amount

    def gain_of(self, party):
        """What has come into this pocket, less what has left it."""
        payments = self._payments.values()
        return sum(((payee == party) - (payer == party)) * n for payer, payee, n in payments)
