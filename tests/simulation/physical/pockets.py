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


def lost_in(dispute):
    """What its cardholder has got back. While it is open, the bank has the coins."""
    is_open = dispute.status in ("needs_response", "under_review")
    return 0 if is_open or dispute.is_charge_refundable else dispute.amount
