"""If-Match: a change applies only to the version that the caller saw."""

from typing import Annotated

from fastapi import Header

from mallbots_chassis.refusal import Refusal

IfMatch = Annotated[str | None, Header(description="The ETag that this change is based on.")]


class Stale(Refusal):
    """It has changed since the caller read it."""

    code = "precondition_failed"
    status = 412


def etag(version: int) -> str:
    return f'"{version}"'


def require_match(if_match: str | None, version: int | None) -> None:
    """`version` is None for something that does not exist yet."""
    if if_match is None:
        return
    if version is None:
        raise Stale("If-Match was sent, but there is no version yet.")
    # A proxy that compresses answers marks their tags as weak.
    offered = {tag.strip().removeprefix("W/") for tag in if_match.split(",")}
    if not offered & {"*", etag(version)}:
        raise Stale(f"If-Match is stale: the ETag is now {etag(version)}.")
