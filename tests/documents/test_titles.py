"""A client generator makes one class for each title, so a title must mean one thing."""

from collections import defaultdict
from dataclasses import replace

import pytest
from pydantic import create_model

from mallbots_chassis.http.schema_titles import tell_apart
from mallbots_cli import topology
from mallbots_cli.development.describe.asyncapi import asyncapi
from mallbots_cli.development.describe.services import unstarted_services
from mallbots_cli.development.describe.traffic import traffic_of
from mallbots_cli.failure import Failure
from mallbots_console.api_docs.merging import merge
from tests.documents.published import published

OPENAPI = [f"openapi/{service}" for service in topology.WITH_DATABASE]


def shared_titles(document):
    """Generators ignore case and punctuation, and use the name if there is no title."""
    names = defaultdict(list)
    for name, schema in document["components"]["schemas"].items():
        names["".join(filter(str.isalnum, schema.get("title", name))).lower()].append(name)
    return [sharing for sharing in names.values() if len(sharing) > 1]


@pytest.mark.parametrize("name", [*OPENAPI, "asyncapi"])
def test_no_two_schemas_of_a_document_share_a_title(name):
    assert shared_titles(published(name)) == []


def test_no_two_schemas_of_the_consoles_merged_document_share_a_title():
    documents = {name.removeprefix("openapi/"): published(name) for name in OPENAPI}

    assert shared_titles(merge(documents, {})) == []


def test_a_shared_title_takes_as_much_of_its_name_as_tells_it_apart():
    titles = {
        "mallbots_depot__picking__domain__Status": "Status",
        "a__old_saga__Status": "Status",
        "b__old_saga__Status": "Status",
        "Item-Input": "Item",
        "Item-Output": "Item",
        "Order": "Order",
    }
    schemas = {name: {"title": title} for name, title in titles.items()}

    tell_apart(schemas)

    assert [schema["title"] for schema in schemas.values()] == [
        "DepotStatus",
        "OldSagaStatus",
        "BOldSagaStatus",
        "ItemInput",
        "ItemOutput",
        "Order",
    ]


def test_two_messages_of_one_name_stop_the_generator_and_neither_replaces_the_other():
    depot = traffic_of(unstarted_services()["depot"])
    sent = depot.sends[0]
    model = sent.model
    namesake = create_model(model.__name__, __base__=model, __module__=model.__module__, more=int)

    with pytest.raises(Failure, match=f"two types called {model.__name__}"):
        asyncapi([replace(depot, sends=[sent, replace(sent, model=namesake)], reads=[])])
