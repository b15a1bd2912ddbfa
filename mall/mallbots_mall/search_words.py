"""How every search compares what was typed with what is stored."""

import re
import unicodedata

# People type any of these for an apostrophe, or leave it out.
_APOSTROPHES = "'`\u00b4\u02b9\u02bb\u02bc\u2018\u2019\u2032\uff07"
_NO_APOSTROPHES = str.maketrans("", "", _APOSTROPHES)
# Letters that Unicode does not take apart, though someone typing does.
_PLAIN = str.maketrans(
    dict(zip("øłđħıð", "oldhid", strict=True)) | {"æ": "ae", "œ": "oe", "þ": "th"}
)
_BETWEEN_WORDS = re.compile(r"[\s,;、]+")


def fold(text: str) -> str:
    """Text without its case, accents and apostrophes."""
    text = text.translate(_NO_APOSTROPHES)
    if text.isascii():
        return text.lower()
    apart = unicodedata.normalize("NFKD", text).casefold().translate(_PLAIN)
    return "".join(c for c in apart if not unicodedata.combining(c)).translate(_NO_APOSTROPHES)


def words_of(text: str) -> list[str]:
    """Its folded words, once each. A search finds a text that contains all the typed ones."""
    return list(dict.fromkeys(filter(None, _BETWEEN_WORDS.split(fold(text)))))
