"""Client generators name a class by its schema's title, and drop what uses a second `Status`."""

import re
from collections import Counter
from typing import Any


def tell_apart(schemas: dict[str, Any]) -> None:
    """Retitle the schemas that share a title, from their names.

    `mallbots_depot__domain__Status` gives `DepotStatus`, and `baskets.Wanted` `BasketsWanted`.
    """
    uses = Counter(schema["title"] for schema in schemas.values() if "title" in schema)
    sharing = [name for name, schema in schemas.items() if uses[schema.get("title")] > 1]
    for name in sharing:
        parts = re.split(r"__|\W", name)
        words = [part.removeprefix("mallbots_") for part in parts if part != "domain"]
        # As few of the last words as make a title that is not taken.
        titles = [_camel_case(words[-count:]) for count in range(2, len(words) + 1)]
        is_alone = sum(other.startswith(parts[0]) for other in sharing) == 1
        if is_alone and parts[-2:-1] == ["domain"]:
            # Named for its service, so that moving it to a folder renames no client's class.
            titles.insert(0, _camel_case([words[0], words[-1]]))
        title = next((title for title in titles if not uses[title]), name)
        schemas[name]["title"] = title
        uses[title] += 1


def _camel_case(words: list[str]) -> str:
    return "".join(part[:1].upper() + part[1:] for word in words for part in word.split("_"))
