"""The Pact Broker, which remembers which versions of the services work with each other."""

import os
import subprocess
import sys
from dataclasses import dataclass, field
from pathlib import Path

PACT = Path(sys.executable).with_name("pact")

# Pact's library and its command both report their use unless this is set.
os.environ["PACT_DO_NOT_TRACK"] = "true"


class BrokerError(Exception):
    pass


@dataclass(frozen=True)
class Broker:
    url: str = field(repr=False)  # It may hold a password too.
    version: str
    branch: str | None
    username: str | None = None
    password: str | None = field(default=None, repr=False)
    token: str | None = field(default=None, repr=False)

    @classmethod
    def from_environment(cls) -> "Broker | None":
        if not (url := _setting("PACT_BROKER_BASE_URL")):
            return None
        # Uncommitted work gets a version of its own, so it cannot vouch for its commit.
        commit = ["describe", "--always", "--dirty", "--abbrev=40", "--exclude=*"]
        if not (version := _setting("VERSION") or _git(*commit)):
            raise BrokerError("set VERSION: git knows no commit here")
        if _setting("PACT_BROKER_TOKEN") and _setting("PACT_BROKER_USERNAME"):
            raise BrokerError("set PACT_BROKER_TOKEN or PACT_BROKER_USERNAME, not both")
        return cls(
            url=url.rstrip("/"),
            version=version,
            branch=_setting("BRANCH") or _git("branch", "--show-current"),
            username=_setting("PACT_BROKER_USERNAME"),
            password=_setting("PACT_BROKER_PASSWORD"),
            token=_setting("PACT_BROKER_TOKEN"),
        )

    def publish(self, folder):
        if not (pacts := sorted(Path(folder).glob("*.json"))):
            raise BrokerError(f"{folder} holds no pacts")
        version = f"--consumer-app-version={self.version}"
        return self._run("publish", *pacts, version, f"--branch={self._required_branch()}")

    def attach(self, verifier):
        """Have it verify the consumers that are merged, running or on this branch, and report."""
        branch = self._required_branch()
        source = verifier.broker_source(
            self.url,
            username=self.username,
            password=self.password,
            token=self.token,
            selector=True,
        )
        return (
            source.consumer_version(main_branch=True)
            .consumer_version(deployed_or_released=True)
            .consumer_version(matching_branch=True)
            .provider_branch(branch)
            # A pact that this branch has never met blocks its consumer, not this build.
            .include_pending()
            .build()
            .set_publish_options(self.version, branch=branch)
        )

    def require_deployable(self, names, environment):
        """Raise unless these, deployed together, are verified against all else that runs there."""
        selectors = [argument for name in names for argument in self._selector(name)]
        return self._run("can-i-deploy", *selectors, "--to-environment", environment)

    def record_deployment(self, name, environment):
        return self._run("record-deployment", *self._selector(name), "--environment", environment)

    def _selector(self, name):
        return ["--pacticipant", name, "--version", self.version]

    def _required_branch(self):
        if not self.branch:
            raise BrokerError("set BRANCH: git is on no branch here")
        return self.branch

    def _run(self, command, *arguments):
        # Not as arguments, which every user of the machine can read.
        access = {
            "PACT_BROKER_BASE_URL": self.url,
            "PACT_BROKER_USERNAME": self.username,
            "PACT_BROKER_PASSWORD": self.password,
            "PACT_BROKER_TOKEN": self.token,
        }
        done = subprocess.run(
            [PACT, "broker", command, *arguments],
            env={name: value for name, value in (os.environ | access).items() if value},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            check=False,
        )
        if done.returncode:
            raise BrokerError(f"{command} did not pass:\n{done.stdout}")
        return done.stdout


def _setting(name):
    """A workflow passes a secret that is not defined as an empty string."""
    return os.environ.get(name) or None


def _git(*arguments):
    done = subprocess.run(["git", *arguments], capture_output=True, text=True, check=False)
    return done.stdout.strip() or None
