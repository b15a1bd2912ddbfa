import pytest
import stripe


def test_transfers_are_listed_by_group(server, connect):
    def send(amount, group):
        to = {"currency": "usd", "destination": "acct_1", "transfer_group": group}
        return transfers.create(to | {"amount": amount})

    transfers = connect().transfers
    first = send(500, "first")
    send(100, "second")

    assert [each.id for each in transfers.list({"transfer_group": "first"})] == [first.id]
    assert [each.amount for each in transfers.list({"limit": 1}).auto_paging_iter()] == [100, 500]


def test_a_list_after_an_unknown_transfer_is_refused(server, connect):
    with pytest.raises(stripe.InvalidRequestError) as refused:
        connect().transfers.list({"starting_after": "tr_unknown"})

    assert refused.value.code == "resource_missing"
