"""The nodes that a test may harm, and the commands that do it. docs/cluster-tests.md lists them."""

import os
import shlex
import subprocess
import time
from contextlib import contextmanager

import pytest

from tests.cluster.release import polled, tell

HARMS = {"power cut": ("NODE_OFF", "NODE_ON"), "partition": ("NODE_ISOLATE", "NODE_REJOIN")}
_KEEP_OUT = "mallbots-test:NoSchedule"


def spare_nodes():
    """Two that run neither the ingress, DNS nor an operator."""
    wanted = ["SPARE_NODES", *(name for pair in HARMS.values() for name in pair)]
    if missing := [name for name in wanted if not os.environ.get(name)]:
        pytest.exit(f"set {', '.join(missing)}", 2)
    first, second = os.environ["SPARE_NODES"].split()
    return first, second


class Node:
    def __init__(self, release, name):
        self._release, self.name = release, name

    @property
    def others(self):
        return [
            name
            for node in self._release.get("nodes")["items"]
            if (name := node["metadata"]["name"]) != self.name
        ]

    def pods(self, selector):
        """Those of this node, but for any that is being deleted."""
        where = f"--field-selector=spec.nodeName={self.name}"
        found = self._release.get("pods", f"--selector={selector}", where)["items"]
        return [pod for pod in found if "deletionTimestamp" not in pod["metadata"]]

    def take_one_of(self, *selectors):
        """Move a pod of each here, unless one is here."""
        lacking = [each for each in selectors if not self.pods(each)]
        # Not a cordon, at which CloudNativePG would move the primary.
        self._release.kubectl("taint", "nodes", *self.others, _KEEP_OUT, "--overwrite")
        try:
            for selector in lacking:
                pod, *_ = self._release.get("pods", f"--selector={selector}")["items"]
                self._release.kubectl("delete", f"pod/{pod['metadata']['name']}", "--wait=false")
            polled(lambda: all(map(self.pods, lacking)))
        finally:
            self._release.kubectl("taint", "nodes", *self.others, f"{_KEEP_OUT}-")
        self._release.until_settled()

    @contextmanager
    def harmed(self, how):
        """Yields a function that gives the seconds since the harm began."""
        harm, mend = HARMS[how]
        start = time.monotonic()
        self._run(harm)
        tell(f"{how} of {self.name}")
        try:
            yield lambda: time.monotonic() - start
        finally:
            self._run(mend)
            self._release.kubectl(
                "wait", f"node/{self.name}", "--for=condition=Ready", "--timeout=5m"
            )
            tell(f"{self.name} is back")

    def _run(self, variable):
        subprocess.run(
            [*shlex.split(os.environ[variable]), self.name], check=True, stdout=subprocess.DEVNULL
        )
