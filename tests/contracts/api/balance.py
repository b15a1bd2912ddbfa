from mallbots_mall.api import balance
from tests.contracts.api.rows import RUNNING, does, row

# fmt: off
ROWS = [
    row(does(balance.read_balance), RUNNING, "POST /payments/balance/read", status=204),
    row(does(balance.cancel_transfer, "payout-1"), "a transfer waits for funds",
        "POST /payments/transfers/payout-1/cancel", status=202),
]
# fmt: on
