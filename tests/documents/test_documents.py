import re
from dataclasses import replace

import pytest
from jsonschema import Draft202012Validator
from openapi_spec_validator import OpenAPIV31SpecValidator

from mallbots_cli import topology
from mallbots_cli.development.describe.asyncapi import asyncapi
from mallbots_cli.development.describe.command import describe
from mallbots_cli.development.describe.services import unstarted_services
from mallbots_cli.development.describe.traffic import traffic_of
from mallbots_cli.failure import Failure
from tests.documents.published import FOLDER, operations_of, published

each_service = pytest.mark.parametrize("service", topology.WITH_DATABASE)


@pytest.fixture(scope="module")
def traffic():
    return {name: traffic_of(service) for name, service in unstarted_services().items()}


def texts_in(folder):
    paths = [*folder.glob("asyncapi.*"), *folder.glob("openapi/*")]
    return {str(path.relative_to(folder)): path.read_text(encoding="utf-8") for path in paths}


def faults_of(example, schema, document):
    validator = Draft202012Validator(
        schema | {"components": document["components"]},
        format_checker=Draft202012Validator.FORMAT_CHECKER,
    )
    return [f"{error.json_path}: {error.message}" for error in validator.iter_errors(example)]


def test_the_documents_are_what_the_code_generates_whatever_the_settings(tmp_path, monkeypatch):
    monkeypatch.setenv("MALLBOTS_REPLY_TOPICS", '["elsewhere"]')

    describe(tmp_path)

    drifted = sorted(dict(texts_in(tmp_path).items() ^ texts_in(FOLDER).items()))
    assert not drifted, "Run `make documents`, and delete the document of any service that is gone."


def test_a_folder_that_cannot_be_written_is_named(tmp_path):
    (tmp_path / "file").touch()

    with pytest.raises(Failure, match=r"cannot write .*file"):
        describe(tmp_path / "file")


@each_service
def test_an_openapi_document_is_valid(service):
    validator = OpenAPIV31SpecValidator(published(f"openapi/{service}"))

    assert [error.message for error in validator.iter_errors()] == []


@each_service
def test_every_body_and_answer_has_examples_that_fit_its_schema(service):
    document = published(f"openapi/{service}")

    for label, operation in operations_of(document).items():
        for body in [operation.get("requestBody", {}), *operation["responses"].values()]:
            for content in body.get("content", {}).values():
                assert content["examples"], label
                for example in content["examples"].values():
                    assert faults_of(example["value"], content["schema"], document) == [], label


def test_every_message_has_an_example_that_fits_its_schemas():
    document = published("asyncapi")

    for type_, message in document["components"]["messages"].items():
        [example] = message["examples"]
        for part in ("headers", "payload"):
            assert faults_of(example[part], message[part], document) == [], type_


def test_every_topic_that_a_service_sends_to_or_reads_is_in_the_topology(traffic):
    used = {each.topic for one in traffic.values() for each in [*one.sends, *one.reads]}

    assert used == set(topology.TOPICS)


@pytest.mark.parametrize("side", ["sends", "reads"])
def test_a_topic_that_is_not_in_the_topology_stops_the_generator(traffic, side):
    stray = replace(getattr(traffic["depot"], side)[0], topic="mallbots.depot.typo")
    depot = replace(traffic["depot"], **{side: [stray]})

    with pytest.raises(Failure, match=re.escape("depot uses mallbots.depot.typo")):
        asyncapi([depot])


def test_a_subscription_to_what_nobody_sends_stops_the_generator(traffic):
    without_stores = [one for name, one in traffic.items() if name != "stores"]

    with pytest.raises(Failure, match=r"which nobody sends to mallbots\.stores\.events"):
        asyncapi(without_stores)


def test_a_reader_may_keep_an_earlier_version_but_not_wait_for_a_later_one(traffic):
    def with_version(version):
        read = traffic["depot"].reads[0]

        class Other(read.model):
            type = read.model.type.replace(".v1", version)

        reads = [*traffic["depot"].reads, replace(read, model=Other)]
        return list((traffic | {"depot": replace(traffic["depot"], reads=reads)}).values())

    assert asyncapi(with_version(".v0")) == asyncapi(list(traffic.values()))
    with pytest.raises(Failure, match=r"\.v2, which nobody sends"):
        asyncapi(with_version(".v2"))


def test_a_reader_receives_only_the_types_that_it_subscribes_to():
    operations = published("asyncapi")["operations"]

    assert types_in(operations["payments.receive.ordering.events"]) == [
        "mallbots.order.ready.v1",
        "mallbots.order.notes-erased.v1",
    ]
    assert types_in(operations["search.receive.ordering.events"]) == types_in(
        operations["ordering.send.ordering.events"]
    )


def test_a_command_is_shown_with_both_of_its_replies():
    reply = published("asyncapi")["operations"]["depot.receive.depot.commands"]["reply"]

    assert reply["channel"] == {"$ref": "#/channels/mallbots.cosec.replies"}
    assert types_in(reply) == ["mallbots.reply.succeeded.v1", "mallbots.reply.refused.v1"]


def types_in(operation):
    return [message["$ref"].rpartition("/")[2] for message in operation["messages"]]
