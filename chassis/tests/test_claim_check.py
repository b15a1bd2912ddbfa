import json
import os
import socket
import subprocess
from contextlib import ExitStack, contextmanager

import httpx
import pytest

from mallbots_chassis.local.downloads import from_conda
from tests.support.waiting import eventually

LARGE = "\N{TEACUP WITHOUT HANDLE}" * 400_000


def free_ports(count):
    with ExitStack() as held:
        return [
            held.enter_context(socket.create_server(("127.0.0.1", 0))).getsockname()[1]
            for _ in range(count)
        ]


@contextmanager
def seaweedfs(folder):
    """A real S3 server. Yields its address."""
    weed = from_conda("seaweedfs", "SeaweedFS", ["seaweedfs=4"]) / "weed"
    keys = [{"accessKey": "mall", "secretKey": "mall-secret"}]
    identities = [{"name": "mall", "credentials": keys, "actions": ["Admin", "Read", "Write"]}]
    (folder / "s3.json").write_text(json.dumps({"identities": identities}))
    names = [
        f"{part}.port{kind}"
        for part in ("s3", "master", "volume", "filer")
        for kind in ("", ".grpc")
    ]
    ports = dict(zip(names, free_ports(len(names)), strict=True))
    options = [
        "-dir=.",
        "-ip=127.0.0.1",
        "-ip.bind=127.0.0.1",
        "-master.telemetry=false",
        "-s3",
        "-s3.config=s3.json",
    ]
    options += [
        "-s3.port.iceberg=0",
        "-s3.localSocket=s3.sock",
        "-filer.localSocket=filer.sock",
        "-master.volumeSizeLimitMB=64",
        *(f"-{name}={port}" for name, port in ports.items()),
    ]
    with (folder / "log").open("w") as log:
        server = subprocess.Popen([weed, "server", *options], cwd=folder, stdout=log, stderr=log)
    try:

        def has_a_bucket():
            assert server.poll() is None, (folder / "log").read_text()
            try:
                httpx.get(f"http://127.0.0.1:{ports['s3.port']}/status", trust_env=False)
                bucket = f"http://127.0.0.1:{ports['filer.port']}/buckets/mall/"
                return httpx.post(
                    bucket, files={"file": ("first", b"x" * 5000)}, trust_env=False
                ).is_success
            except httpx.TransportError:
                return False

        eventually(has_a_bucket)
        yield f"http://127.0.0.1:{ports['s3.port']}"
    finally:
        server.kill()
        server.wait()


def use_s3(monkeypatch, endpoint):
    settings = {"ENDPOINT": endpoint, "REGION": "us-east-1"}
    settings |= {"ACCESS_KEY_ID": "mall", "SECRET_ACCESS_KEY": "mall-secret"}
    for name in [name for name in os.environ if name.startswith("AWS_")]:
        monkeypatch.delenv(name)
    for name, value in settings.items():
        monkeypatch.setenv(f"AWS_{name}", value)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    return "s3://mall/large"


@pytest.fixture(params=["folder", "s3"])
def store(request, tmp_path, monkeypatch):
    if request.param == "folder":
        yield (tmp_path / "a folder 100%").as_uri()
    else:
        with seaweedfs(tmp_path) as endpoint:
            yield use_s3(monkeypatch, endpoint)


def pointing_to(rig, place):
    return rig.envelope("mallbots.other.events", "mallbots.rumour.spread.v1", {}, ce_dataref=place)


def test_a_large_payload_travels_by_the_store_and_a_small_one_in_its_message(start_notes, store):
    sender, reader = start_notes(claim_check_url=store), start_notes(claim_check_url=store)
    sender.event("other", "rumour.spread", id="large", text=LARGE)
    sender.event("other", "rumour.spread", id="small", text="x" * 250_000)
    large, small = sender.sent()
    assert (large.data, small.row["data_ref"]) == ({}, None)

    reader.handle(pointing_to(reader, large.row["data_ref"]))
    assert reader.sql("SELECT id, text FROM notes") == [{"id": "large", "text": LARGE}]

    reader.receive(pointing_to(reader, "no/such/object"))
    assert "has no no/such/object" in reader.sql("SELECT error FROM parked_messages")[0]["error"]


def test_an_outage_of_the_store_blocks_nothing_and_kills_no_message(
    start_notes, nowhere, monkeypatch
):
    rig = start_notes(claim_check_url=use_s3(monkeypatch, f"http://{nowhere}"), max_attempts=2)
    small = rig.envelope(
        "mallbots.other.events", "mallbots.rumour.spread.v1", {"id": "a", "text": "x"}
    )
    rig.receive(pointing_to(rig, "some/object"), small)
    for _ in range(3):
        rig.pass_time(minutes=1)

    assert rig.sql("SELECT text FROM notes") == [{"text": "x"}]
    assert rig.sql("SELECT status, attempts FROM parked_messages") == [
        {"status": "parked", "attempts": 4}
    ]
