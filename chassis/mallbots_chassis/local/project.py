"""A project's services and their topics, as its topology.yaml lists them."""

from pathlib import Path
from typing import Annotated, Literal

import yaml
from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError

from mallbots_chassis.failure import Failure


def _is_not_taken(name: str) -> str:
    if name in ("kafka", "connect", "supervisor", "postgres", "template0", "template1"):
        raise ValueError("the stack uses this name itself")
    return name


# It also names a database, a replication slot and a process.
_Name = Annotated[str, Field(pattern="^[a-z][a-z0-9_]{0,39}$"), AfterValidator(_is_not_taken)]


class OwnService(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    package: str = Field(pattern=r"^\w+(\.\w+)*$")
    topics: list[Literal["events", "commands", "replies", "pulse"]] = []


class Project(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    # The folder from which the packages are imported. The file gives it relative to itself.
    root: Path = Path()
    services: dict[_Name, OwnService] = Field(min_length=1)

    @property
    def topic_kinds(self) -> dict[str, list[str]]:
        """By service. Each has a topic for its heartbeat, so the file need not list that."""
        return {name: [*service.topics, "pulse"] for name, service in self.services.items()}

    @property
    def topics(self) -> list[str]:
        kinds = self.topic_kinds
        return [f"mallbots.{name}.{kind}" for name in kinds for kind in kinds[name]]


def read_project(file: Path) -> Project:
    try:
        project = Project.model_validate(yaml.safe_load(file.read_bytes()))
    except OSError as error:
        raise Failure(f"cannot read {file}: {error.strerror}") from None
    except yaml.YAMLError as error:
        raise Failure(f"{file} is not YAML: {error}") from None
    except ValidationError as error:
        fault = error.errors()[0]
        place = ".".join(map(str, fault["loc"])) or "the whole file"
        raise Failure(f"{file} is not a topology: {place}: {fault['msg']}") from None
    return project.model_copy(update={"root": (file.parent / project.root).resolve()})
