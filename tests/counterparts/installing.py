"""Programs by others, each installed once into MallBots' cache, by its ordinary installer."""

import os
import subprocess
import sys

from mallbots_chassis.local.downloads import cached, from_conda

GO = "go-nocgo=1.26"
STRIPE_MOCK = "github.com/stripe/stripe-mock@v0.203.0"
# It needs an older httpx than ours, so it gets an environment of its own.
CLIENT_GENERATOR = ["openapi-python-client==0.29.1", "attrs==26.1.0", "httpx==0.28.1"]


def stripe_mock():
    """The program's path."""

    def fill(folder):
        go = from_conda("go", "Go", [GO]) / "go"
        environment = os.environ | {"GOBIN": str(folder), "CGO_ENABLED": "0"}
        environment.pop("GOROOT", None)
        subprocess.run([go, "install", STRIPE_MOCK], env=environment, check=True)

    return cached("stripe-mock", STRIPE_MOCK, "stripe-mock", fill) / "stripe-mock"


def client_generator():
    """A folder with `openapi-python-client`, and a `python` that can run what it generates."""

    def fill(folder):
        subprocess.run([sys.executable, "-m", "venv", folder], check=True)
        subprocess.run([folder / "bin/pip", "install", "--quiet", *CLIENT_GENERATOR], check=True)

    recipe = f"{CLIENT_GENERATOR} {sys.base_prefix} {sys.version_info[:2]}"
    return cached("client-generator", recipe, "openapi-python-client", fill) / "bin"
