"""One installation of the chart."""

import json
import time
from base64 import b64decode

from tests.support.chart import CHART, CommandFailed, run
from tests.support.waiting import eventually


def tell(news):
    print(f"  {time.strftime('%X')} {news}", flush=True)


class Release:
    name = "mall"

    def __init__(self, namespace, values_file):
        self._in = f"--namespace={namespace}"
        self._values = [f"--values={values_file}"] if values_file else []

    def kubectl(self, *arguments):
        return run("kubectl", self._in, *arguments)

    def helm(self, command, *arguments):
        return run("helm", command, self.name, self._in, *arguments)

    def helm_upgrade(self, *arguments):
        try:
            self.helm("upgrade", CHART, "--wait", "--timeout=10m", *self._values, *arguments)
        except CommandFailed:
            print(self.kubectl("get", "pods"), self.kubectl("events", "--types=Warning"))
            raise

    def token(self, subject, roles):
        """The way that the chart's notes describe."""
        command = [
            "mallbots",
            "token",
            f"--subject={subject}",
            *(f"--role={role}" for role in roles),
        ]
        return self.kubectl("exec", f"deploy/{self.name}-issuer", "--", *command).strip()

    def secret(self, component, key):
        found = self.kubectl("get", f"secret/{self.name}-{component}", "--output=json")
        return b64decode(json.loads(found)["data"][key]).decode()

    def pods(self, *components):
        """The unique ids of their pods, with those that are still shutting down."""
        selector = f"--selector=app.kubernetes.io/component in ({','.join(components)})"
        found = json.loads(self.kubectl("get", "pods", selector, "--output=json"))["items"]
        return {pod["metadata"]["uid"] for pod in found}

    def delete_pod(self, component):
        """Returns once another has taken its place."""
        before, pod = self.pods(component), f"pod/{self.name}-{component}-0"
        self.kubectl("delete", pod, "--grace-period=1")
        eventually(lambda: self.pods(component) - before, 120)
        self.kubectl("wait", pod, "--for=condition=Ready", "--timeout=5m")

    def audit(self):
        self.kubectl("create", "job", "audit", f"--from=cronjob/{self.name}-audit")

        def outcome():
            status = json.loads(self.kubectl("get", "job/audit", "--output=json"))["status"]
            return {name for name in ("succeeded", "failed") if status.get(name)}

        return eventually(outcome, 300) == {"succeeded"}, self.kubectl("logs", "job/audit")
