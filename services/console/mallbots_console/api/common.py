"""What the calls to every service share."""

from collections.abc import Iterator
from contextlib import contextmanager

from mallbots_chassis.http.etags import etag
from mallbots_chassis.refusal import Unavailable
from mallbots_console.answers import Page
from mallbots_console.calls import Calls, M, Refused

PAGE_SIZE = 24
ALL = {"limit": 200}


class ServiceApi:
    def __init__(self, calls: Calls) -> None:
        self._read, self._find, self._send = calls.read, calls.find, calls.send

    async def _read_every_page(
        self, model: type[Page[M]], service: str, request: str, **filters: object
    ) -> Page[M]:
        """For a list that a page shows whole, with no link to more."""
        whole = await self._read(model, service, request, query={**filters, **ALL})
        while whole.next_cursor:
            query = {**filters, **ALL, "cursor": whole.next_cursor}
            page = await self._read(model, service, request, query=query)
            whole = model(items=[*whole.items, *page.items], next_cursor=page.next_cursor)
        return whole


def if_at(version: int) -> dict[str, str]:
    """A page that has gone out of date must not put back what it showed."""
    return {"If-Match": etag(version)}


@contextmanager
def needing_this_release(service: str) -> Iterator[None]:
    """An older pod refuses a field or route that it lacks. The form works on a newer one."""
    try:
        yield
    except Refused as refusal:
        if refusal.status == 405 or any(
            fault.message == "Extra inputs are not permitted" for fault in refusal.problem.errors
        ):
            raise Unavailable(f"The {service} service is being upgraded.") from None
        raise
