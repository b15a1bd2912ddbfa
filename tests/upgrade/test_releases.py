import subprocess

import pytest

from tests.upgrade.releases import RELEASES, ROOT, MissingCommit, install


@pytest.mark.every_release
def test_a_release_runs_its_own_code(release):
    code = "import importlib.metadata as m, mallbots_chassis as c; print(m.version('mallbots'), c)"

    version, module = release.run("-c", code).split(maxsplit=1)

    assert version == release.name
    assert str(release.python.parents[1]) in module


def test_a_shallow_clone_is_told_how_to_get_the_history(tmp_path):
    clone = ["git", "clone", "--quiet", "--bare", "--depth=1", ROOT.as_uri(), tmp_path]
    subprocess.run(clone, check=True)

    with pytest.raises(MissingCommit, match="git fetch --unshallow"):
        install(next(iter(RELEASES)), tmp_path)
