import pytest

from tests.support.bookkeeping import Books


@pytest.fixture
def settings():
    """A test parametrizes this to give the ledger more."""
    return {}


@pytest.fixture
def books(start_service, settings):
    books = Books(start_service("ledger", **settings))
    books.answer_for_stores()
    books.open("a", 1250, payout_account="acct_a")
    books.open("b", 1000)
    return books
