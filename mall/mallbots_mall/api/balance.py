"""What an admin can ask of payments about the mall's balance at the card processor."""

from mallbots_mall.api.calls import Call


def read_balance() -> Call[None]:
    return Call(None, "payments", "POST /payments/balance/read")


def cancel_transfer(payout_id: str) -> Call[None]:
    return Call(None, "payments", "POST /payments/transfers/{}/cancel", payout_id)
