"""After a replay on the local stack: the ledger's reports against its receipts and Beancount.

`python -m tests.replayed_books` prints what it compared, and fails at the first difference.
"""

from collections import Counter

import httpx
from beancount import loader
from beancount.core import realization

from mallbots_cli.stack import Stack
from tests.support.waiting import eventually


def main():
    stack = Stack.from_environment()
    headers = {"Authorization": f"Bearer {stack.token('auditor', ['admin'])}"}
    with httpx.Client(base_url=f"{stack.url}/api/v1", headers=headers, timeout=120) as api:
        accounts = list(listed(api, "/ledger/stores"))
        receipts = sum(check_tax_report(api, each["store_id"]) for each in accounts)
        assert receipts
        print(f"The tax reports of {len(accounts):,} stores equal their {receipts:,} receipts.")
        api.post("/payments/balance/read").raise_for_status()
        balance = eventually(lambda: reconciled(api), 600)
        print(f"The books and the card processor both have {balance:,} minor units.")
        totals = beancount_totals(api, accounts[0]["currency"])
    assert totals["Assets:Processor"] == balance
    for each in accounts:
        owed = -sum(n for name, n in totals.items() if f":S{each['store_id']}:" in name)
        assert owed == each["balance"], each
    print(f"Beancount agrees on that and on each store, with {totals['Expenses:Fees']:,} of fees.")


def get(api, path, **query):
    return api.get(path, params=query).raise_for_status().json()


def listed(api, path, **query):
    while True:
        page = get(api, path, limit=200, **query)
        yield from page["items"]
        if page["next_cursor"] is None:
            return
        query["cursor"] = page["next_cursor"]


def check_tax_report(api, store_id):
    """Returns how many receipts the store has."""
    receipts, added_up = list(listed(api, "/ledger/receipts", store_id=store_id)), Counter()
    for receipt in receipts:
        sign = 1 if receipt["kind"] == "receipt" else -1
        for part in receipt["taxes"]:
            added_up.update({(part["rate"], x): sign * part[x] for x in ("gross", "tax")})
    rates = get(api, f"/ledger/stores/{store_id}/tax")["rates"]
    assert Counter({(r["rate"], x): r[x] for r in rates for x in ("gross", "tax")}) == added_up
    return len(receipts)


def reconciled(api):
    found = get(api, "/ledger/reconciliation")
    assert (found["difference"], found["differences"][:3]) == (0, [])
    return found["processor"]


def beancount_totals(api, currency):
    """In hundredths, by account."""
    entries, errors, _ = loader.load_string(api.get("/ledger/journal.beancount").text)
    assert errors == []
    accounts = realization.iter_children(realization.realize(entries))
    return {x.account: int(x.balance.get_currency_units(currency).number * 100) for x in accounts}


if __name__ == "__main__":
    main()
