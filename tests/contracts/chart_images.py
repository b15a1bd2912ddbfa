"""Where the chart finds the images that we build, for `make publish` and `make deploy`.

It imports only the standard library, so that the job that can write installs nothing.
"""

import json
import re
import subprocess
import sys
from pathlib import Path

SETTINGS = [
    "image.repository",
    "bundled.connect.image",
    "bundled.issuer.image",
    "operators.connect.image",
]


def point_at(registry, values_file):
    """Edits the text, so that the comments stay for `helm show values`."""
    ours = r"^( +(?:repository|image): )(mallbots[\w-]*)$"
    text = values_file.read_text(encoding="utf-8")
    text = re.sub(ours, lambda found: found[1] + registry + found[2], text, flags=re.MULTILINE)
    values_file.write_text(text, encoding="utf-8")


def images_of(values, metadata, services):
    """Those of an installed release, as an argument for `--set-string`.

    A service with no tag would take a newer chart's. The chart's own Jobs and watcher must.
    """
    images = {path: _value_at(path, values) for path in SETTINGS}
    for own in (f"services.{name}.tag" for name in services):
        tags = (_value_at(path, values) for path in (own, "serviceDefaults.tag", "image.tag"))
        images[own] = next(filter(None, tags), metadata["appVersion"])
    return ",".join(f"{path}={value}" for path, value in images.items() if value)


def _ask_helm(what, release, namespace, *options):
    command = ["helm", "get", what, release, "--namespace", namespace, "--output=json", *options]
    answer = subprocess.run(command, stdout=subprocess.PIPE, check=False).stdout
    return json.loads(answer or sys.exit(f"Helm gave no {what} for the release."))


def _value_at(path, values):
    for key in path.split("."):
        values = (values or {}).get(key)
    return values


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["point-at", registry, values_file]:
            point_at(registry, Path(values_file))
        case ["installed", release, namespace, *services]:
            values = _ask_helm("values", release, namespace, "--all")
            print(images_of(values, _ask_helm("metadata", release, namespace), services))
        case _:
            sys.exit("usage: point-at REGISTRY FILE, or installed RELEASE NAMESPACE SERVICE...")
