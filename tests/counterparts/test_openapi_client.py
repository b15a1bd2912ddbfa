"""openapi-python-client makes a whole client from our documents, and that client works."""

import json
import os
import subprocess
from pathlib import Path

import pytest

from mallbots_cli import topology
from tests.counterparts import installing
from tests.documents.published import operations_of, published
from tests.support.mall import answer, unique
from tests.upgrade.releases import LAST_RELEASE, install

pytestmark = pytest.mark.slow

_MERGE = """
import json, pathlib, sys, yaml
from mallbots_cli.topology import WITH_DATABASE
from mallbots_console import openapi
folder = pathlib.Path(sys.argv[1])
parts = {name: yaml.safe_load((folder / f"{name}.yaml").read_bytes()) for name in WITH_DATABASE}
print(json.dumps(openapi.merge(parts, {"title": "MallBots", "version": "released"})))
"""


def generate(document, folder):
    """Makes the package `mall`. Returns the operations that it lacks, and any warnings."""
    (folder / "openapi.json").write_text(json.dumps(document))
    # Its hooks only format the code.
    (folder / "config.json").write_text('{"post_hooks": []}')
    options = ["--path=openapi.json", "--config=config.json", "--meta=none", "--output-path=mall"]
    program = installing.client_generator() / "openapi-python-client"
    command = [program, "generate", *options]
    said = subprocess.check_output(command, cwd=folder, stderr=subprocess.STDOUT, text=True)
    made = {path.stem for path in folder.glob("mall/api/*/*.py")}
    lacked = {operation["operationId"] for operation in operations_of(document).values()} - made
    # The import has a second media type, which the generator does know.
    warnings = [
        w for w in said.split("WARNING")[1:] if "Unsupported content type text/csv" not in w
    ]
    return lacked, warnings


@pytest.mark.parametrize("service", topology.WITH_DATABASE)
def test_the_client_of_a_service_has_every_operation(service, tmp_path):
    assert generate(published(f"openapi/{service}"), tmp_path) == (set(), [])


def test_two_enums_with_one_title_would_cost_an_operation(tmp_path):
    document = published("openapi/depot")
    for name, schema in document["components"]["schemas"].items():
        if name.endswith("__Status"):
            schema["title"] = "Status"

    lacked, warnings = generate(document, tmp_path)

    assert "depot_list_shopping_lists" in lacked
    assert warnings


def released_document():
    """Of the whole mall, as the last release's console served it."""
    release = install(LAST_RELEASE)
    return json.loads(release.run("-c", _MERGE, str(release.source / "contracts/openapi")))


@pytest.mark.parametrize("made_from", ["today", LAST_RELEASE])
def test_the_client_of_the_whole_mall_goes_from_an_import_to_a_refund(
    stack, mall, tmp_path, made_from
):
    is_old = made_from == LAST_RELEASE
    document = released_document() if is_old else answer(mall.http.get("/openapi.json"))
    assert generate(document, tmp_path) == (set(), [])
    environment = {
        "PYTHONPATH": os.pathsep.join([str(tmp_path), str(Path(__file__).parents[2])]),
        "URL": stack.url,
        "STORE": mall.open_store(),
        "CUSTOMER_TOKEN": stack.token(mall.customer().subject, []),
        "ADMIN_TOKEN": stack.token(unique("admin"), ["admin"]),
    }
    program = [installing.client_generator() / "python", "-m", "tests.counterparts.generated_order"]

    order = subprocess.check_output(program, env=environment, cwd=tmp_path, text=True).strip()

    assert mall.until_order(order, "completed")["total"] == 900
    assert [r["amount"] for r in mall.admin.read(f"/invoices/{order}/refunds")["items"]] == [100]
