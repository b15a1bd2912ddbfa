"""A program that follows the last release's docs finds every name that they have it import."""

import pkgutil
import re

IMPORT = re.compile(r"^from (mallbots_(?:chassis|cli)[\w.]*) import (\([^)]*\)|.*)", re.MULTILINE)
DOTTED_NAME = re.compile(r"\bmallbots_(?:chassis|cli)(?:\.\w+)+")


def documented_names(release):
    """From the docs, and from the example that they give as the pattern for a project."""
    pages = [release.source / "README.md", *release.source.glob("docs/*.md")]
    pages += release.source.glob("examples/trip/**/*.py")
    text = "\n".join(page.read_text(encoding="utf-8") for page in pages)
    imported = {
        f"{module}.{name}"
        for module, names in IMPORT.findall(text)
        for name in re.findall(r"\w+", names)
    }
    return imported | set(DOTTED_NAME.findall(text))


def is_missing(name):
    try:
        pkgutil.resolve_name(name)
    except (ImportError, AttributeError):
        return True
    return False


def test_every_documented_name_is_there(release):
    names = documented_names(release)

    assert {"mallbots_chassis.service.Service", "mallbots_cli.stack.Stack"} <= names
    assert sorted(filter(is_missing, names)) == []
