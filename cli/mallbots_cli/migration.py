"""`python -m mallbots_cli.migration SERVICE NAME` is `mallbots new-migration`."""

import typer

from mallbots_cli.development.migration import new_migration
from mallbots_cli.failure import explained

if __name__ == "__main__":
    with explained():
        typer.run(new_migration)
