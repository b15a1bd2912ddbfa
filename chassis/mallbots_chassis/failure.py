"""How a command fails: with a sentence that names the cause, and no traceback."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from pydantic import ValidationError
from pydantic_core import ErrorDetails
from pydantic_settings import SettingsError

from mallbots_chassis.refusal import Unavailable
from mallbots_chassis.wiring import WiringError


class Failure(Exception):
    """Ends the command with this message and exit status 1, and no traceback."""


@contextmanager
def explained() -> Iterator[None]:
    try:
        yield
    except (Failure, Unavailable, WiringError) as failure:
        sys.exit(f"mallbots: {failure}")
    except SettingsError as error:
        sys.exit(f"mallbots: bad settings: {error}")
    except ValidationError as error:
        sys.exit("\n  ".join(["mallbots: bad settings", *map(_describe, error.errors())]))


def _describe(fault: ErrorDetails) -> str:
    # Pydantic's own message quotes the values, and some of them are secrets.
    variable = f"MALLBOTS_{str(fault['loc'][0]).upper()}: " if fault["loc"] else ""
    return variable + fault["msg"]
