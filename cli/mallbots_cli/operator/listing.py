"""What the commands that list things for an operator have in common."""

from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from http import HTTPStatus
from typing import Annotated, Any, TypeVar

import typer
from typer.core import TyperGroup

from mallbots_cli import topology
from mallbots_cli.client import ApiError, Unavailable
from mallbots_cli.failure import Failure

T = TypeVar("T")


def known_service(service: str | None) -> str | None:
    if service not in (None, *topology.WITH_DATABASE):
        raise typer.BadParameter(f"{service!r} is not one of: {', '.join(topology.WITH_DATABASE)}")
    return service


AsJson = Annotated[bool, typer.Option("--json", help="Print JSON, with nothing cut short.")]
Service = Annotated[str, typer.Argument(metavar="SERVICE", callback=known_service)]
Id = Annotated[str, typer.Argument(metavar="ID")]


def require_id_or_all(id_: str | None, every: bool) -> None:
    if every == (id_ is not None):
        raise typer.BadParameter("give either an ID or --all")


class ListsByDefault(TyperGroup):
    """A group that runs its `list` unless another command is named.

    Options on the group itself would be accepted before any command and then ignored, so that
    `--url URL abort ID` would act on the local stack.
    """

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        named = bool(args) and args[0] in (*self.commands, "--help")
        return super().parse_args(ctx, args if named else ["list", *args])


class Survey:
    """Asks several services at once. One that fails gives an empty list, and is named later."""

    def __init__(self) -> None:
        self._faults: dict[str, str] = {}

    def ask(self, questions: Sequence[tuple[str, Callable[[], list[T]]]]) -> list[list[T]]:
        """Each question comes with the name of the service that it goes to."""
        with ThreadPoolExecutor(len(questions)) as pool:
            return list(pool.map(lambda each: self._answer(*each), questions))

    def _answer(self, service: str, question: Callable[[], list[T]]) -> list[T]:
        try:
            return question()
        except (Unavailable, ApiError) as fault:
            # A token that one service does not know, none does.
            if isinstance(fault, ApiError) and fault.status == HTTPStatus.UNAUTHORIZED:
                raise
            self._faults[service] = f"{service}: {fault}"
            return []

    @property
    def is_complete(self) -> bool:
        return not self._faults

    def fail_if_incomplete(self) -> None:
        if self._faults:
            raise Failure("\n  ".join(["the list is incomplete", *sorted(self._faults.values())]))


def for_each(ids: Iterable[str], act: Callable[[str], object]) -> int:
    """Acts on each id, and returns on how many. One that has ended meanwhile is passed over."""
    done = 0
    for id_ in ids:
        try:
            act(id_)
        except ApiError as refusal:
            if refusal.status not in (HTTPStatus.NOT_FOUND, HTTPStatus.CONFLICT):
                raise
        else:
            done += 1
    return done
