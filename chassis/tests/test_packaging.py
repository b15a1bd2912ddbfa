"""The chassis as a library. cli/tests/test_new_project.py installs its wheel."""

import ast
import subprocess
import sys
import tomllib
from pathlib import Path

import mallbots_chassis

CHASSIS = Path(__file__).parents[1]


def project_in(folder):
    return tomllib.loads((folder / "pyproject.toml").read_text(encoding="utf-8"))["project"]


def requirements_of(project, extra):
    return {*project["dependencies"], *project["optional-dependencies"][extra]}


def test_its_version_and_its_ranges_are_those_of_the_whole():
    chassis, whole = project_in(CHASSIS), project_in(CHASSIS.parent)

    for name in "version", "requires-python":
        assert chassis[name] == whole[name]
    assert requirements_of(chassis, "testing") - set(whole["dependencies"]) == {"pytest"}


def test_neither_wheel_has_pip_look_the_other_up_on_an_index():
    needed = requirements_of(project_in(CHASSIS), "testing")
    needed |= requirements_of(project_in(CHASSIS.parent), "dev")

    assert [each for each in needed if "mallbots" in each] == []


def test_type_checkers_are_told_of_exactly_the_names_at_the_top():
    stub = ast.parse((CHASSIS / "mallbots_chassis/__init__.pyi").read_text(encoding="utf-8"))
    told = {name.asname: line.module for line in stub.body for name in line.names}

    assert sorted(told) == mallbots_chassis.__all__
    for name, module in told.items():
        assert getattr(mallbots_chassis, name) is getattr(sys.modules[module], name)


def test_a_domain_rule_that_refuses_loads_no_framework():
    code = "import sys; from mallbots_chassis import Refusal; print(*sys.modules)"

    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()

    assert "mallbots_chassis.refusal" in loaded
    assert {"fastapi", "pydantic", "sqlalchemy"}.isdisjoint(loaded)
