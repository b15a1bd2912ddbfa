from mallbots_mall.api import onboarding
from tests.contracts.api.rows import does, row
from tests.contracts.consumer import exactly

NONE, BEGUN = "a store has no account", "a store has begun its account"
SET_UP = "a store has set up its account"
ACCOUNT = "/payments/stores/store-1/account"
BACK = {"return_url": "https://mall.example/merchant/stores/store-1/stripe/back"}


def standing(status, account="acct_1"):
    usual = {"may_set_up": True, "pays_its_bank": status == "ready"}
    return usual | {"account": account, "status": exactly(status)}


# fmt: off
ROWS = [
    row(does(onboarding.stripe_account, "store-1"), NONE, f"GET {ACCOUNT}", standing("none", None)),
    row(does(onboarding.stripe_account, "store-1"), BEGUN, f"GET {ACCOUNT}",
        standing("unfinished")),
    row(does(onboarding.stripe_account, "store-1"), SET_UP, f"GET {ACCOUNT}", standing("ready")),
    row(does(onboarding.begin_onboarding, "store-1", **BACK), NONE, f"POST {ACCOUNT}/onboarding",
        {"url": "https://connect.stripe.com/setup/1"}, body=BACK),
    row(does(onboarding.finish_sandbox_onboarding, "store-1"), BEGUN,
        f"POST {ACCOUNT}/sandbox-onboarding"),
]
# fmt: on
