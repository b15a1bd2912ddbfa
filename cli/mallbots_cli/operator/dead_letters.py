"""mallbots dead-letters"""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from mallbots_chassis.settings import DatabaseSettings
from mallbots_cli import topology
from mallbots_cli.client import Client
from mallbots_cli.connection import Token, Url, connect
from mallbots_cli.operator.listing import AsJson, Id, ListsByDefault, Survey, require_id_or_all
from mallbots_cli.stack import Stack
from mallbots_cli.terminal import abridged, print_fields, print_json, print_table
from mallbots_mall.api.ops import DeadLetter

if TYPE_CHECKING:
    from mallbots_cli.operator.dead_letters_in_database import StoredLetters

dead_letters = typer.Typer(
    cls=ListsByDefault, help="List the messages that failed for good; show, replay or archive one."
)

Status = Literal["dead", "parked", "resolved", "archived"]
Name = Annotated[str, typer.Argument(metavar="SERVICE")]
InDatabase = Annotated[
    bool,
    typer.Option("--database", help="Use MALLBOTS_DATABASE_URL, for a service with no issuer."),
]


@dead_letters.command("list")
def list_(
    service: Annotated[
        str | None,
        typer.Argument(metavar="[SERVICE]", help="Default: every one."),
    ] = None,
    status: Annotated[Status, typer.Option(help="parked: still being retried.")] = "dead",
    as_json: AsJson = False,
    url: Url = None,
    token: Token = None,
    database: InDatabase = False,
) -> None:
    """List each service's dead letters, oldest first. Exit 1 if a service could not be asked."""
    survey = Survey()
    with _source(service, url, token, database) as (api, services):
        answers = survey.ask([(name, partial(api.dead_letters, name, status)) for name in services])
    letters = [(s, letter) for s, found in zip(services, answers, strict=True) for letter in found]
    if as_json:
        print_json([_whole(*each) for each in letters])
    elif letters:
        heading = ("SERVICE", "ID", "PARKED", "TYPE", "KEY", "ERROR")
        print_table([heading, *(_row(*each) for each in letters)])
    elif survey.is_complete:
        print(f"No {status} letters")
    survey.fail_if_incomplete()


@dead_letters.command()
def show(
    service: Name,
    id_: Id,
    as_json: AsJson = False,
    url: Url = None,
    token: Token = None,
    database: InDatabase = False,
) -> None:
    """Show a dead letter whole: its error, headers and value."""
    with _source(service, url, token, database) as (api, _):
        letter = api.dead_letter(service, id_)
    if as_json:
        print_json(_whole(service, letter))
        return
    print_fields(
        {
            "Id": letter.id,
            "Status": letter.status,
            "Reason": letter.archive_reason,
            "Topic": letter.topic,
            "Parked": letter.parked_at,
            "Attempts": letter.attempts,
            "Error": letter.error,
            "Value": letter.value,
        }
    )
    print()
    print_table([("HEADER", "VALUE"), *letter.headers.items()])


@dead_letters.command()
def replay(
    service: Name,
    id_: Annotated[str | None, typer.Argument(metavar="[ID]")] = None,
    every: Annotated[bool, typer.Option("--all", help="Every dead letter of the service.")] = False,
    url: Url = None,
    token: Token = None,
    database: InDatabase = False,
) -> None:
    """Have a service try a message again. However often it is replayed, it takes effect once."""
    require_id_or_all(id_, every)
    with _source(service, url, token, database) as (api, _):
        if id_ is None:
            print(
                f"Dead letters that {service} will try again: {api.replay_dead_letters(service):,}"
            )
        elif api.replay_dead_letter(service, id_).status == "resolved":
            print(f"{service} has already handled {id_}")
        else:
            print(f"{service} will try {id_} again")


@dead_letters.command()
def archive(
    service: Name,
    id_: Id,
    reason: Annotated[str, typer.Option(help="Why it needs no handling. Kept with the letter.")],
    url: Url = None,
    token: Token = None,
    database: InDatabase = False,
) -> None:
    """Set a message aside unhandled. It is kept, and can still be replayed by its id."""
    with _source(service, url, token, database) as (api, _):
        api.archive_dead_letter(service, id_, reason)
    print(f"Archived {id_}")


@contextmanager
def _source(
    service: str | None, url: str | None, token: str | None, database: bool
) -> Iterator[tuple["Client | StoredLetters", list[str]]]:
    """Where the letters are, and the services to ask: the one that is named, or else all."""
    urls = _database_urls(service, url, database)
    known = list(urls) or topology.WITH_DATABASE
    if service not in (None, *known):
        raise typer.BadParameter(f"{service!r} is not one of: {', '.join(known)}")
    services = [service] if service else known
    if urls:
        from mallbots_cli.operator import dead_letters_in_database  # Slow to import.

        yield dead_letters_in_database.StoredLetters(urls), services
    else:
        with connect(url, token, patience=0) as api:
            yield api, services


def _database_urls(service: str | None, url: str | None, database: bool) -> dict[str, str]:
    """By service. Empty for a mall, whose letters are reached through its API."""
    if database:
        if url or not service:
            raise typer.BadParameter("--database needs a SERVICE, and no --url")
        return {service: DatabaseSettings().database_url.get_secret_value()}
    stack = Stack.from_environment()
    return stack.databases if not url and not stack.is_mall and stack.running else {}


def _whole(service: str, letter: DeadLetter) -> dict[str, object]:
    return {"service": service, **letter.model_dump()}


def _row(service: str, letter: DeadLetter) -> tuple[object, ...]:
    type_, key = (abridged(letter.headers.get(name)) for name in ("ce_type", "ce_subject"))
    return service, letter.id, letter.parked_at, type_, key, abridged(letter.error)
