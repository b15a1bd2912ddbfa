"""Programs that conda-forge lacks, unpacked from apt. It needs no root and installs nothing."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from mallbots_chassis.local.downloads import cached
from tests.support.chart import run


def unpacked(*candidates):
    """A folder with the first of these packages that apt has, and the libraries that it lacks."""

    def fill(folder):
        assert shutil.which("apt-get"), f"install {candidates[0]}, and put it on the PATH"
        with TemporaryDirectory() as scratch:
            own = ["-o", f"Dir::State::Lists={scratch}", "-o", f"Dir::Cache={scratch}"]
            own += ["-o", "Debug::NoLocking=true"]
            run("apt-get", *own, "update")
            known = [c for c in candidates if c in run("apt-cache", *own, "pkgnames", c).split()]
            assert known, f"apt has no {candidates[0]}: install it, and put it on the PATH"
            only_fetch = ["--yes", "--download-only", "--reinstall", "--no-install-recommends"]
            run("apt-get", *own, "install", *only_fetch, known[0])
            for package in Path(scratch).glob("archives/*.deb"):
                run("dpkg-deb", "--extract", package, folder)

    return cached(candidates[0], "apt, with libraries", candidates[0], fill)
