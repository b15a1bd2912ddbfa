"""Real Keycloak on loopback, with its data in memory, and realms made from the shipped file."""

import json
import os
import secrets
import signal
import socket
import subprocess
import tarfile
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx
import psutil

from mallbots_chassis.local.downloads import cache_folder, cached
from mallbots_cli.stack import maven, tools
from tests.support.waiting import eventually

REALM_FILE = Path(__file__).parents[2] / "deploy/keycloak/realm.json"
# Of every account, for this run only.
PASSWORD = secrets.token_hex()
_POM = Path(__file__).with_name("keycloak.pom.xml")


def install():
    """Returns the path of kc.sh, after fetching Keycloak into the tool cache if it is missing."""

    def fill(folder):
        repository = cache_folder() / "maven"
        maven.copy_dependencies(_POM, folder, tools.install_programs(), repository)
        [archive] = folder.glob("*.tar.gz")
        with tarfile.open(archive) as files:
            files.extractall(folder, filter="data")
        archive.unlink()

    [script] = cached("keycloak", _POM.read_text(), "Keycloak", fill).glob("*/bin/kc.sh")
    return script


@contextmanager
def running(log):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    options = ["--http-host=127.0.0.1", f"--http-port={port}", "--cache=local", "--db=dev-mem"]
    environment = {
        "PATH": os.environ["PATH"],
        "JAVA_HOME": str((tools.install_programs() / "java").resolve().parents[1]),
        "JAVA_OPTS_APPEND": "-XX:TieredStopAtLevel=1 -Djava.net.preferIPv4Stack=true",
        "KC_BOOTSTRAP_ADMIN_USERNAME": "admin",
        "KC_BOOTSTRAP_ADMIN_PASSWORD": PASSWORD,
    }
    with (
        log.open("w") as output,
        httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=120, trust_env=False) as http,
        subprocess.Popen(
            [install(), "start-dev", *options],
            env=environment,
            stdout=output,
            stderr=output,
            start_new_session=True,
        ) as process,
    ):

        def has_settled():
            with suppress(httpx.TransportError):
                return process.poll() is not None or http.get("/realms/master").is_success

        try:
            eventually(has_settled, timeout=480)
            assert process.poll() is None, log.read_text()
            assert _addresses_of(process.pid) == {"127.0.0.1"}
            keycloak = Keycloak(http)
            eventually(lambda: keycloak.admin("GET", "/master"))
            yield keycloak
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


def _addresses_of(pid):
    family = [psutil.Process(pid), *psutil.Process(pid).children(recursive=True)]
    sockets = [each for member in family for each in member.net_connections()]
    return {each.laddr.ip for each in sockets if each.status == psutil.CONN_LISTEN}


class Keycloak:
    def __init__(self, http):
        self.http = http

    def token(self, realm, **grant):
        answer = self.http.post(f"/realms/{realm}/protocol/openid-connect/token", data=grant)
        assert answer.is_success, answer.text
        return answer.json()["access_token"]

    def admin(self, method, path, body=None):
        login = {"client_id": "admin-cli", "username": "admin", "password": PASSWORD}
        token = self.token("master", grant_type="password", **login)
        headers = {"Authorization": f"Bearer {token}"}
        answer = self.http.request(method, f"/admin/realms{path}", json=body, headers=headers)
        assert answer.is_success, answer.text
        return answer.json() if answer.content else None


class Realm:
    """The shipped file, imported as the admin console does it, with `people` and their roles."""

    def __init__(self, keycloak, people):
        self._keycloak, self._name = keycloak, f"mall-{secrets.token_hex(4)}"
        self.url = str(keycloak.http.base_url.join(f"/realms/{self._name}"))
        realm = json.loads(REALM_FILE.read_text()) | {"realm": self._name}
        realm["users"] += [_account(name, roles) for name, roles in people.items()]
        keycloak.admin("POST", "", realm)

    def admin(self, method, path, body=None):
        return self._keycloak.admin(method, f"/{self._name}{path}", body)

    def client(self, client_id):
        [client] = self.admin("GET", f"/clients?clientId={client_id}")
        return client

    def change_console(self, **changes):
        client = self.client("mallbots-console")
        self.admin("PUT", f"/clients/{client['id']}", client | changes)

    def id_of(self, username):
        [user] = self.admin("GET", f"/users?username={username}&exact=true")
        return user["id"]

    def operators_token(self):
        client = self.client("mallbots-operator")
        secret = self.admin("GET", f"/clients/{client['id']}/client-secret")["value"]
        login = {"client_id": client["clientId"], "client_secret": secret}
        return self._keycloak.token(self._name, grant_type="client_credentials", **login)


def _account(name, roles):
    return {
        "username": name,
        "enabled": True,
        "email": f"{name}@example.com",
        "firstName": name.title(),
        "lastName": "Example",
        "realmRoles": roles,
        "credentials": [{"type": "password", "value": PASSWORD}],
    }
