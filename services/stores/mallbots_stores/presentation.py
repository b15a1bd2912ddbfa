"""What a product's pictures and options may be, and what its variants are called together."""

from collections.abc import Sequence
from itertools import takewhile

MAX_IMAGES = 20
MAX_ADDRESS = 2000
MAX_OPTIONS = 10
MAX_AGE = 99
BARCODE = r"^[!-~]{1,64}$"
# A web address with no login in it, or one of the console's own pictures.
ADDRESS = r"^(https?://[^\s/@\\?#]+(/\S*)?|/static/pictures/[a-z0-9-]+\.svg)$"


def title_of(names: Sequence[str], group: str) -> str:
    """The words with which every variant's name begins: "Shirt" of "Shirt - S" and "Shirt - M"."""
    if len(names) == 1:
        return names[0]
    columns = zip(*(name.split() for name in names), strict=False)
    shared = " ".join(words[0] for words in takewhile(lambda w: len(set(w)) == 1, columns))
    # Variants that all have one colour share more than the title.
    if " - " in shared and not shared.endswith(" -"):
        shared = shared.rpartition(" - ")[0]
    return shared.rstrip(" -\u2013,/:(") or group
