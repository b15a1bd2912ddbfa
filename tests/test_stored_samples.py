"""A domain type is its own stored form, so a sample of each revision guards it against a change.

The samples of a service are in `services/<name>/tests/stored/`:

    <stream>/<event>.<revision>.json     the `data` of a stored event
    <stream>/snapshot.<revision>.json    a snapshot, of today's `snapshot_revision` only
    <name>.<revision>.json               a `Stored` that belongs to no stream

Where releases wrote one revision in two ways, add a second, such as `created.1.of-0.2.0.json`.
"""

import json
import pkgutil
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path

import pytest
from pydantic import TypeAdapter, ValidationError
from pydantic_core import to_jsonable_python

from mallbots_chassis.storage.stored import Stored
from mallbots_chassis.storage.streams import Streams
from tests.contracts.fields import uncovered

SERVICES = Path(__file__).parents[1] / "services"

NEW_REVISION = (
    "Its stored shape has changed. If that is meant, leave this sample as it is: add an upcaster "
    "to its `Stored`, a sample of the new revision, and a migration, if only an empty one."
)
NEW_SNAPSHOT = (
    "The state's shape has changed. If that is meant, raise `snapshot_revision`, and replace this "
    "sample with one of the new revision."
)


@dataclass(frozen=True)
class Form:
    """Something that is stored, and the path of its samples up to the revision."""

    stem: Path
    type: type
    revision: int
    # None for a snapshot, whose older revisions are passed over and never read.
    stored: Stored | None = None

    def sample(self, revision):
        return Path(f"{self.stem}.{revision}.json")

    def samples(self):
        paths = sorted(self.stem.parent.glob(f"{self.stem.name}.*.json"))
        return {path: int(path.name.split(".")[1]) for path in paths}

    def __str__(self):
        return str(self.stem.relative_to(SERVICES)).replace("/tests/stored", "")


def forms_of(service):
    package = import_module(f"mallbots_{service.name}")
    modules = pkgutil.walk_packages(package.__path__, f"{package.__name__}.")
    values = [value for each in modules for value in vars(import_module(each.name)).values()]
    folder, in_streams = service / "tests" / "stored", set()
    for streams in {value for value in values if isinstance(value, Streams)}:
        yield Form(folder / streams.noun / "snapshot", streams.state, streams.snapshot_revision)
        for stored in streams.stored:
            in_streams.add(stored)
            yield Form(folder / streams.noun / stored.name, stored.event, stored.revision, stored)
    for stored in {value for value in values if isinstance(value, Stored)} - in_streams:
        yield Form(folder / stored.name, stored.event, stored.revision, stored)


def rewritten(type_, sample):
    """What today's code would store of the value in `sample`, or why it cannot read it."""
    try:
        return to_jsonable_python(TypeAdapter(type_).validate_python(sample))
    except ValidationError as error:
        return str(error)


FOLDERS = [each.parent for each in SERVICES.glob("*/mallbots_*")]
FORMS = sorted((form for service in FOLDERS for form in forms_of(service)), key=str)


@pytest.mark.parametrize("form", [form for form in FORMS if form.stored], ids=str)
def test_every_revision_has_a_sample_that_opens(form):
    for revision in range(1, form.revision + 1):
        assert form.sample(revision).exists(), f"Revision {revision} of {form} needs a sample."
    for path, revision in form.samples().items():
        assert isinstance(form.stored.read(json.loads(path.read_text()), revision), form.type)


@pytest.mark.parametrize("form", FORMS, ids=str)
def test_todays_code_writes_the_shape_of_the_newest_sample(form):
    path = form.sample(form.revision)
    assert path.exists(), f"Revision {form.revision} of {form} needs a sample."
    sample = json.loads(path.read_text())

    assert rewritten(form.type, sample) == sample, NEW_REVISION if form.stored else NEW_SNAPSHOT
    assert not uncovered(form.type, sample), f"A null or an empty list in {path} hides these."


def test_every_sample_belongs_to_something_that_is_stored():
    samples = {path for service in FOLDERS for path in service.glob("tests/stored/**/*.json")}
    known = {path for form in FORMS for path in form.samples()}

    assert samples == known, "Databases still hold what these show. Was a stored name changed?"
