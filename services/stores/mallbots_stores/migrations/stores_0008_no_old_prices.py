"""Drop the record of which prices are in minor units, once all of them are.

Release 0.1.0 read prices in these currencies as whole units, though ISO 4217 gives them decimals.
Release 0.2.0 noted in `trusted_prices` each price that it stored or that a person decided about.
"""

import sqlalchemy as sa
from alembic import op

from mallbots_chassis.storage.errors import UnfitDatabase

revision = "stores_0008"
down_revision = "stores_0007"

_UNDECIDED = sa.text("""
    SELECT count(*) FROM products
    WHERE NOT removed AND price > 0 AND currency IN ('AFN', 'ALL', 'COP', 'HUF', 'IDR', 'IQD',
        'IRR', 'KPW', 'LAK', 'LBP', 'MGA', 'MMK', 'SOS', 'SYP', 'YER')
    AND NOT EXISTS (
        SELECT FROM trusted_prices trusted WHERE trusted.id = products.id
        AND trusted.price = products.price AND trusted.currency = products.currency
    )
""")


def upgrade() -> None:
    if undecided := op.get_bind().scalar(_UNDECIDED):
        raise UnfitDatabase(
            f"Release 0.1.0 may have stored {undecided:,} of the prices in whole units. First run "
            "release 0.2.0's stores and its `mallbots correct-prices` (with `--keep` if the prices "
            "are right), and then migrate again."
        )
    op.drop_table("trusted_prices")
    op.drop_index("products_maybe_old")
