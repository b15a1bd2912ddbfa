"""Fetching jars with Maven, through the same proxy and certificates as pip."""

import os
import warnings
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import unquote, urlsplit
from urllib.request import getproxies
from xml.etree import ElementTree

from cryptography import x509
from cryptography.hazmat.primitives.serialization import NoEncryption, pkcs12
from cryptography.utils import CryptographyDeprecationWarning

from mallbots_chassis.local.shell import run
from mallbots_cli.failure import Failure


def copy_dependencies(pom: Path, target: Path, programs: Path, repository: Path) -> None:
    with TemporaryDirectory() as name:
        scratch = Path(name)
        # A copy, because Maven writes beside the pom and the package may be read-only.
        (scratch / "pom.xml").write_bytes(pom.read_bytes())
        (scratch / "settings.xml").write_text(proxy_settings(getproxies()), encoding="utf-8")
        java_options = "-XX:TieredStopAtLevel=1"
        if bundle := os.environ.get("SSL_CERT_FILE"):
            (scratch / "trust.p12").write_bytes(_truststore(Path(bundle)))
            java_options += " -Djavax.net.ssl.trustStore=trust.p12"
        java_home = (programs / "java").resolve().parents[1]
        run(
            "Maven",
            [
                programs / "mvn",
                "--batch-mode",
                "--quiet",
                "--strict-checksums",
                "--update-snapshots",  # Also forgets that an earlier download failed.
                "--global-settings=settings.xml",  # Leaves the user's own mirrors in force.
                f"-Dmaven.repo.local={repository}",
                "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy-dependencies",
                "-DincludeScope=runtime",
                f"-DoutputDirectory={target}",
            ],
            cwd=scratch,
            env={**os.environ, "JAVA_HOME": str(java_home), "MAVEN_OPTS": java_options},
        )


def proxy_settings(proxies: dict[str, str]) -> str:
    """Maven ignores HTTPS_PROXY, so say the same in its settings file."""
    settings = ElementTree.Element("settings")
    if address := proxies.get("https"):
        url = urlsplit(address if "://" in address else f"http://{address}")
        direct = [host.strip() for host in proxies.get("no", "").split(",") if host.strip()]
        proxy = ElementTree.SubElement(ElementTree.SubElement(settings, "proxies"), "proxy")
        for tag, text in {
            "protocol": url.scheme,
            "host": url.hostname,
            "port": str(url.port or 80),
            "username": unquote(url.username or ""),
            "password": unquote(url.password or ""),
            "nonProxyHosts": "|".join(f"*{host.lstrip('*')}" for host in direct),
        }.items():
            if text:
                ElementTree.SubElement(proxy, tag).text = text
    return ElementTree.tostring(settings, encoding="unicode")


def _truststore(bundle: Path) -> bytes:
    """Java ignores SSL_CERT_FILE, and reads certificates only in its own format."""
    with warnings.catch_warnings():
        # Common bundles hold old roots whose serial numbers today's rules forbid.
        warnings.simplefilter("ignore", CryptographyDeprecationWarning)
        try:
            certificates = x509.load_pem_x509_certificates(bundle.read_bytes())
        except (OSError, ValueError) as error:
            raise Failure(f"SSL_CERT_FILE ({bundle}) holds no certificates: {error}") from error
        entries = [
            pkcs12.PKCS12Certificate(certificate, str(number).encode())
            for number, certificate in enumerate(certificates)
        ]
        return pkcs12.serialize_java_truststore(entries, NoEncryption())
