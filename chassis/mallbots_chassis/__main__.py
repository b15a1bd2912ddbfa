"""`python -m mallbots_chassis migrate|serve SERVICE`: what a container of a service runs."""

from argparse import ArgumentParser
from functools import partial
from importlib import import_module

from mallbots_chassis import schema, server
from mallbots_chassis.failure import explained
from mallbots_chassis.packages import must_have_an_app
from mallbots_chassis.settings import DatabaseSettings


def main() -> None:
    parser = ArgumentParser(
        "python -m mallbots_chassis",
        description="Migrate or serve one service, configured by MALLBOTS_* variables.",
    )
    parser.add_argument("action", choices=["migrate", "serve"])
    parser.add_argument("service")
    parser.add_argument("--package", help="The package with app.py. Default: the service's name.")
    parser.add_argument(
        "--wait", type=float, default=120, help="Seconds that migrate waits for the database."
    )
    given = parser.parse_args()
    package = must_have_an_app(given.service, given.package or given.service)
    if given.action == "migrate":
        upgrade = partial(schema.upgrade, package, DatabaseSettings())
        schema.keep_trying(given.service, upgrade, given.wait)
    else:
        server.run(given.service, import_module(f"{package}.app").create_app, package)


if __name__ == "__main__":
    with explained():
        main()
