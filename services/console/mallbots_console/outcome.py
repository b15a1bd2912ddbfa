"""What the page's script is told about a form that it has sent. assets/requests.js reads it."""

from fastapi import Response
from pydantic import BaseModel

# The fields that travel in a cookie when the person goes on to another page.
TOLD = "notice", "warning"


class Moved(BaseModel):
    """This form alone took the thing with the id `of` from the version `before` to `after`.

    So a press that saw `before`, and has waited for this form, is not refused as stale.
    """

    of: str
    before: int
    after: int

    @classmethod
    def by_one_change(cls, of: str, before: int, after: int) -> "Moved | None":
        """None if someone else's change came between the two readings."""
        return cls(of=of, before=before, after=after) if after - before <= 1 else None


class Outcome(BaseModel):
    # Whether the form has had its effect, so that its fields go back to showing what is stored.
    done: bool = False
    notice: str = ""
    warning: str = ""
    # The field that the warning is about.
    field: str | None = None
    # Another page to open, or HTML with this page's live parts. With neither, it is drawn again.
    go: str | None = None
    parts: bytes | None = None
    moved: Moved | None = None
    # For Stripe's 3-D Secure check, after which the script sends the form again.
    client_secret: str | None = None

    def sent(self, status: int = 200) -> Response:
        headers = {"Cache-Control": "no-store"}
        return Response(self.model_dump_json(), status, headers, "application/json")
