"""What the commands that list things for an operator have in common."""

from typing import Annotated, Any

import typer
from typer.core import TyperGroup

AsJson = Annotated[bool, typer.Option("--json", help="Print JSON, with nothing cut short.")]


class ListsByDefault(TyperGroup):
    """A group that runs its `list` unless another command is named.

    Options on the group itself would be accepted before any command and then ignored, so that
    `--url URL abort ID` would act on the local stack.
    """

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        named = bool(args) and args[0] in (*self.commands, "--help")
        return super().parse_args(ctx, args if named else ["list", *args])
