import re
from itertools import product
from pathlib import Path
from types import SimpleNamespace

import pytest
import sqlalchemy as sa
from sqlalchemy.dialects.postgresql import JSONB

from mallbots_chassis.http.auth import Principal
from mallbots_chassis.ids import id_of
from mallbots_chassis.refusal import Forbidden, NotFound
from mallbots_mall import store_rights as rights
from mallbots_mall.store_roles import Role

RIGHTS = [right for name, right in vars(rights).items() if name.isupper()]
DOCUMENTED = {
    "Choose the members": [rights.CHOOSE_MEMBERS],
    "Set up its Stripe account, and see or change its bank details": [rights.KEEP_BANK_ACCOUNT],
    "Change the store, and add or change products": [rights.MANAGE],
    "Read the store's books": [rights.READ_BOOKS],
    "Change prices": [rights.SET_PRICES],
    "See the store's part of each order": [rights.SEE_ORDERS],
    "Count stock, and export the catalogue": [rights.COUNT_STOCK, rights.SEE_STORE],
}
# Ada as a store's owner or not, and as each kind of member or none.
TEAMS = [
    (owner, {"bob": "manager"} | ({"ada": role} if role else {}))
    for owner, role in product(["ada", "bob", None], [None, "manager", "clerk", "till"])
]


def ada(*roles):
    return Principal(id_of("ada"), frozenset(roles), "a token", "ada")


def store(owner, members, id_="bakery"):
    by_id = {id_of(subject): role for subject, role in members.items()}
    return SimpleNamespace(id=id_, owner_id=owner and id_of(owner), members=by_id)


def test_the_rights_are_those_that_the_manual_gives():
    manual = (Path(__file__).parents[2] / "docs/opening-a-store.md").read_text()
    rows = [row.split("|") for row in re.findall(r"^\| (.* \| yes \|.*)\|$", manual, re.MULTILINE)]
    assert {row[0].strip() for row in rows} == set(DOCUMENTED)
    for what, *cells in rows:
        roles = tuple(role for role, cell in zip(Role, cells, strict=True) if cell.strip())
        assert set(DOCUMENTED[what.strip()]) == {roles}


def test_an_owner_needs_the_role_merchant_and_a_member_needs_none():
    assert rights.role_of(ada("merchant"), store("ada", {"ada": "till"})) == "owner"
    assert rights.role_of(ada(), store("ada", {"ada": "till"})) == "till"
    assert rights.role_of(ada(), store("ada", {})) is None
    assert rights.role_of(ada("merchant", "staff"), store("bob", {})) is None
    assert rights.role_of(ada("admin"), store(None, {})) == "owner"


def test_a_member_is_told_what_is_needed_and_an_outsider_finds_nothing():
    with pytest.raises(Forbidden, match=r"you are a clerk\. This needs: owner, manager, till"):
        rights.require(ada(), rights.SET_PRICES, store("bob", {"ada": "clerk"}))
    with pytest.raises(NotFound, match="store"):
        rights.require(ada("merchant"), rights.SEE_STORE, store("bob", {}))
    with pytest.raises(NotFound, match="product"):
        rights.require(ada("merchant"), rights.SEE_STORE, store("bob", {}), "rye")


@pytest.fixture(scope="module")
def connection(databases):
    url = sa.make_url(databases.empty()).set(drivername="postgresql+psycopg")
    with sa.create_engine(url, poolclass=sa.NullPool).connect() as connection:
        yield connection


@pytest.mark.parametrize("by_subject", [False, True])
def test_a_listing_has_the_stores_in_which_the_caller_has_the_right(connection, by_subject):
    owner = sa.Column("owner" if by_subject else "owner_id", sa.Text)
    columns = sa.Column("id", sa.Text), owner, sa.Column("members", JSONB)
    table = sa.Table(f"stores_{owner.name}", sa.MetaData(), *columns)
    table.create(connection)
    callers = [ada(), ada("merchant"), ada("staff"), ada("admin")]

    for team in TEAMS:
        one = store(*team)
        row = team if by_subject else (one.owner_id, one.members)
        connection.execute(table.delete())
        connection.execute(table.insert().values((one.id, *row)))
        for caller, right in product(callers, RIGHTS):
            where = rights.where_may(caller, right, table, by_subject=by_subject)
            is_listed = connection.execute(table.select().where(where)).first() is not None
            assert is_listed == rights.may(caller, right, one), (team, caller, right)
        for caller in callers:
            admitted = rights.is_merchant_or_member(
                connection, caller, table, by_subject=by_subject
            )
            assert admitted == (caller.has("merchant") or "ada" in team[1])
