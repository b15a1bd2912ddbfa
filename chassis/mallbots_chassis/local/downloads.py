"""Programs that are installed once, into a cache that all stacks and test runs share."""

import asyncio
import hashlib
import os
import shutil
from collections.abc import Callable
from functools import partial
from pathlib import Path

import platformdirs
from filelock import FileLock

from mallbots_chassis.failure import Failure
from mallbots_chassis.local.progress import step


def from_conda(name: str, title: str, packages: list[str]) -> Path:
    """Return the folder that holds the programs of these conda-forge packages."""
    return cached(name, " ".join(packages), title, partial(_install_from_conda, packages)) / "bin"


def cache_folder() -> Path:
    if chosen := os.environ.get("MALLBOTS_CACHE"):
        return Path(chosen).expanduser().resolve()
    # Postgres will not run as root, and the user it runs as cannot see into root's home.
    if os.geteuid() == 0:
        return Path("/var/cache/mallbots")
    return platformdirs.user_cache_path("mallbots")


def cached(name: str, recipe: str, title: str, fill: Callable[[Path], None]) -> Path:
    """Return the folder that `fill` makes, calling it once for each recipe."""
    folder = cache_folder() / f"{name}-{hashlib.sha256(recipe.encode()).hexdigest()[:12]}"
    # A mark, not a rename: installed programs have their own path written into them.
    complete = folder / ".complete"
    if complete.exists():
        return folder
    umask = os.umask(0o022)  # Postgres may run as another user.
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with step(f"Installing {title} (only once)"), FileLock(f"{folder}.lock"):
            if not complete.exists():
                shutil.rmtree(folder, ignore_errors=True)
                folder.mkdir()
                fill(folder)
                complete.touch()
    except OSError as error:
        raise Failure(f"cannot install {title}: {error}. MALLBOTS_CACHE says where.") from error
    finally:
        os.umask(umask)
    return folder


def _install_from_conda(packages: list[str], prefix: Path) -> None:
    import rattler  # Slow to import, and needed once.

    downloads = prefix / "downloads"

    async def solve_and_install() -> None:
        records = await rattler.solve(
            ["conda-forge"],
            packages,
            gateway=rattler.Gateway(cache_dir=downloads / "index"),
            virtual_packages=rattler.VirtualPackage.detect(),
        )
        await rattler.install(records, prefix, downloads / "packages", show_progress=False)

    try:
        asyncio.run(solve_and_install())
    except Exception as error:  # Rattler's errors share no narrower class.
        raise Failure(f"cannot install from conda-forge: {error}") from error
    shutil.rmtree(downloads)
