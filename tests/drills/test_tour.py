"""docs/tour.md stays true. Its `bash` block edits the source, so only its `sh` blocks are run."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
TOUR = (ROOT / "docs/tour.md").read_text(encoding="utf-8")


def blocks(language):
    return re.findall(rf"^```{language}\n(.*?)^```", TOUR, re.M | re.S)


def unindented(text):
    return "\n".join(line.strip() for line in text.strip().splitlines())


def test_each_excerpt_is_in_the_file_that_is_linked_before_it():
    excerpts = list(re.finditer(r"^```(?:python|yaml)\n(.*?)^```", TOUR, re.M | re.S))
    assert len(excerpts) == 7
    for excerpt in excerpts:
        path = re.findall(r"\]\(\.\./([^)]+)\)", TOUR[: excerpt.start()])[-1]
        source = unindented((ROOT / path).read_text(encoding="utf-8"))
        for part in excerpt[1].split("\n...\n"):
            assert unindented(part) in source, path


@pytest.mark.slow
def test_its_commands_print_what_it_says(stack):
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    environment = os.environ | {"MALLBOTS_HOME": str(stack.home), "PATH": path}
    script = ["bash", "-euo", "pipefail", "-c", "".join(blocks("sh"))]
    try:
        ran = subprocess.run(script, cwd=ROOT, env=environment, capture_output=True, text=True)
    finally:
        for name in "connect", "depot":
            stack.start(name)

    assert ran.stdout == "".join(blocks("text")), ran.stderr
