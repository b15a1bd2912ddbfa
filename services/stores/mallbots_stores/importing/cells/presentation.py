"""A row's category, pictures and options. None of them is a reason to refuse a file."""

import re
from collections.abc import Iterable

from mallbots_stores.importing.entries import MAX_NAME, Presentation
from mallbots_stores.products.domain import ADDRESS, MAX_ADDRESS, MAX_IMAGES, MAX_OPTIONS, Options

_IS_ADDRESS = re.compile(ADDRESS).fullmatch


def addresses_in(cell: str) -> tuple[str, ...]:
    """An address may hold a comma, so only one that comes before another address divides."""
    parts = re.split(r"[,;|]?\s+|[,;|](?=https?://|/static/)", cell, maxsplit=MAX_IMAGES * 2)
    return tuple(filter(None, parts))


def category_in(cell: str) -> str:
    return " > ".join(filter(None, (" ".join(level.split()) for level in cell.split(">"))))


def options_of(pairs: Iterable[tuple[str, str]]) -> Options:
    return tuple({name.strip(): value.strip() for name, value in pairs if value.strip()}.items())


def within_limits(presentation: Presentation) -> tuple[Presentation, list[str]]:
    """The parts that a product may have, and a note for each part that is left out."""
    kept, notes = presentation, []
    if presentation.images:
        images = [a for a in presentation.images if len(a) <= MAX_ADDRESS and _IS_ADDRESS(a)]
        if len(images) < len(presentation.images):
            notes.append("a picture that is not a web address is left out")
        if (first := tuple(dict.fromkeys(images))[:MAX_IMAGES]) != presentation.images:
            kept = kept._replace(images=first)
    if len(presentation.category or "") > MAX_NAME:
        kept = kept._replace(category=None)
        notes.append(f"its category is longer than {MAX_NAME} characters, and is left out")
    options = presentation.options or ()
    texts = [text for pair in options for text in pair]
    too_long = any(len(text) > MAX_NAME for text in (presentation.group or "", *texts))
    if too_long or not all(texts) or len(options) > MAX_OPTIONS:
        kept = kept._replace(group=None, options=None)
        notes.append("its options cannot be read, so it is not listed as a variant")
    return kept, notes
