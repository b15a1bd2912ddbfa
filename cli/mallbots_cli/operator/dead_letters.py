"""mallbots dead-letters"""

from enum import StrEnum
from functools import partial
from typing import Annotated

import typer

from mallbots_cli import topology
from mallbots_cli.connection import Token, Url, connect
from mallbots_cli.operator.listing import AsJson, ListsByDefault, Service, Survey, known_service
from mallbots_cli.terminal import abridged, print_fields, print_json, print_table
from mallbots_mall.api.ops import DeadLetter

dead_letters = typer.Typer(
    cls=ListsByDefault, help="List the messages that failed for good; show, replay or archive one."
)


class Status(StrEnum):
    DEAD = "dead"
    PARKED = "parked"
    RESOLVED = "resolved"
    ARCHIVED = "archived"


Id = Annotated[str, typer.Argument(metavar="ID")]


@dead_letters.command("list")
def list_(
    service: Annotated[
        str | None,
        typer.Argument(metavar="[SERVICE]", callback=known_service, help="Default: every one."),
    ] = None,
    status: Annotated[Status, typer.Option(help="parked: still being retried.")] = Status.DEAD,
    as_json: AsJson = False,
    url: Url = None,
    token: Token = None,
) -> None:
    """List each service's dead letters, oldest first. Exit 1 if a service could not be asked."""
    services = [service] if service else topology.WITH_DATABASE
    with connect(url, token, patience=0) as api, Survey() as survey:
        asked = {s: survey.ask(s, partial(api.dead_letters, s, status)) for s in services}
    letters = [(name, letter) for name, answer in asked.items() for letter in answer.result()]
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
    service: Service, id_: Id, as_json: AsJson = False, url: Url = None, token: Token = None
) -> None:
    """Show a dead letter whole: its error, headers and value."""
    with connect(url, token, patience=0) as api:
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
    service: Service,
    id_: Annotated[str | None, typer.Argument(metavar="[ID]")] = None,
    every: Annotated[bool, typer.Option("--all", help="Every dead letter of the service.")] = False,
    url: Url = None,
    token: Token = None,
) -> None:
    """Have a service try a message again. However often it is replayed, it takes effect once."""
    if every == (id_ is not None):
        raise typer.BadParameter("give either an ID or --all")
    with connect(url, token, patience=0) as api:
        if id_ is None:
            print(
                f"Dead letters that {service} will try again: {api.replay_dead_letters(service):,}"
            )
        elif api.replay_dead_letter(service, id_).status == Status.RESOLVED:
            print(f"{service} has already handled {id_}")
        else:
            print(f"{service} will try {id_} again")


@dead_letters.command()
def archive(
    service: Service,
    id_: Id,
    reason: Annotated[str, typer.Option(help="Why it needs no handling. Kept with the letter.")],
    url: Url = None,
    token: Token = None,
) -> None:
    """Set a message aside unhandled. It is kept, and can still be replayed by its id."""
    with connect(url, token, patience=0) as api:
        api.archive_dead_letter(service, id_, reason)
    print(f"Archived {id_}")


def _whole(service: str, letter: DeadLetter) -> dict[str, object]:
    return {"service": service, **letter.model_dump()}


def _row(service: str, letter: DeadLetter) -> tuple[object, ...]:
    type_, key = (abridged(letter.headers.get(name)) for name in ("ce_type", "ce_subject"))
    return service, letter.id, letter.parked_at, type_, key, abridged(letter.error)
