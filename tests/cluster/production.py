"""An installation in production's mode, with TLS, backups and alerts, beside stand-ins."""

import json
import os
import ssl
import sys
from base64 import b64decode

import httpx
import pytest

from tests.cluster.release import Release
from tests.support.chart import run

OPERATOR = "operator@example.com"


class Production(Release):
    issuer = "own-issuer"

    def __init__(self, namespace, url, folder, *surroundings):
        """`url` is that of the ingress's TLS port, by a name."""
        super().__init__(namespace)
        self.url, self._ca, host = url, folder / "ca.crt", httpx.URL(url).host
        if not url.startswith("https://"):
            pytest.exit("set INGRESS_URL to the https:// address of the ingress, by a name", 2)
        image = [f"--set=s3.image={name}" for name in [os.environ.get("S3_IMAGE")] if name]
        self.surround_with(f"--set=host={host},s3.enabled=true", *image, *surroundings)
        self._ca.write_bytes(b64decode(self.get("secret/own-tls")["data"]["ca.crt"]))
        self.client_options = {"verify": ssl.create_default_context(cafile=self._ca)}

        ingress = {
            "kubernetes.io/metadata.name": os.environ.get("INGRESS_NAMESPACE", "kube-system")
        }
        backup = {
            "url": "s3://backups/mall",
            "endpoint": "http://own-s3:8333",
            "existingSecret": "own-s3",
        }
        self.values = {
            "settings": {"CURRENCY": "USD", "TIME_ZONE": "Europe/Paris"},
            "services": {"payments": {"settings": {"STRIPE_URL": "http://own-cards:8000"}}},
            "ingress": {"host": host, "tlsSecret": "own-tls"},
            "console": {"publicUrl": url},
            "networkPolicy": {"ingressFrom": [{"namespaceSelector": {"matchLabels": ingress}}]},
            "oidc": {"issuer": "http://own-issuer:8000"},
            "stripe": {"existingSecret": "own-stripe", "publishableKey": "pk_test_1"},
            "mail": {"existingSecret": "own-smtp", "from": "orders@example.com"},
            "monitoring": {"email": {"to": OPERATOR}},
            "operators": {"postgres": {"backup": backup}},
        }
        (mine := folder / "mine.json").write_text(json.dumps(self.values))
        self.mine = f"--values={mine}"

    def mallbots(self, *arguments):
        """An operator's command, from outside the cluster."""
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("MALLBOTS_TOKEN", self.token("operator", ["admin"]))
            patch.setenv("SSL_CERT_FILE", str(self._ca))
            return run(sys.executable, "-m", "mallbots_cli", *arguments, f"--url={self.url}")

    def alerts_mailed(self):
        """The subjects of the emails to the operator."""
        with self.forwarding("deploy/own-mail", 8025) as mailbox:
            found = httpx.get(f"{mailbox}/api/v1/search?query=to:{OPERATOR}", trust_env=False)
        return [message["Subject"] for message in found.json()["messages"]]

    def must_refuse_a_stranger(self, *addresses):
        """A pod of this namespace that is not the release's, and so is nearer than any other."""
        code = (
            "import socket, sys\n"
            "for host, port in (each.split(':') for each in sys.argv[1:]):\n"
            "    with socket.socket() as probe:\n"
            "        probe.settimeout(3)\n"
            "        print(probe.connect_ex((host, int(port))) == 0)"
        )
        command = "python", "-c", code, "own-issuer:8000", *addresses
        reached = self.kubectl("exec", "deploy/own-cards", "--", *command).split()
        assert reached == ["True", *["False"] * len(addresses)]
