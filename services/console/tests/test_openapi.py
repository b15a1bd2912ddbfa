from mallbots_console.api_docs.merging import SCHEMAS, merge

INFO = {"title": "MallBots", "version": "1"}
TEXT, NUMBER = {"type": "string"}, {"type": "integer"}


def ref(name):
    return {"$ref": SCHEMAS + name}


def document(path, **schemas):
    """One route, which answers with the first schema."""
    operation = {"operationId": "read", "responses": {"200": ref(next(iter(schemas)))}}
    return {"paths": {path: {"get": operation}}, "components": {"schemas": schemas}}


def answer(merged, path):
    return merged["paths"][path]["get"]["responses"]["200"]


def test_a_schema_that_is_the_same_everywhere_appears_once():
    a, b = document("/api/a", Problem=TEXT), document("/api/b", Problem=TEXT)
    assert merge({"a": a, "b": b}, INFO)["components"]["schemas"] == {"Problem": TEXT}


def test_schemas_that_share_only_a_name_are_both_kept():
    a, b = document("/api/a", Item=TEXT), document("/api/b", Item=NUMBER)
    merged = merge({"a": a, "b": b}, INFO)
    assert merged["components"]["schemas"] == {"a.Item": TEXT, "b.Item": NUMBER}
    assert (answer(merged, "/api/a"), answer(merged, "/api/b")) == (ref("a.Item"), ref("b.Item"))


def test_a_clash_spreads_to_schemas_that_read_the_same_but_refer_to_it():
    wrappers = {"Page": {"items": ref("Order")}, "Order": {"items": ref("Item")}}
    a, b = document("/api/a", **wrappers, Item=TEXT), document("/api/b", **wrappers, Item=NUMBER)
    schemas = merge({"a": a, "b": b}, INFO)["components"]["schemas"]
    assert schemas["a.Page"] == {"items": ref("a.Order")}
    assert schemas["b.Order"] == {"items": ref("b.Item")}


def test_operation_ids_stay_unique():
    merged = merge({"a": document("/api/a", A=TEXT), "b": document("/api/b", B=TEXT)}, INFO)
    assert [path["get"]["operationId"] for path in merged["paths"].values()] == ["a_read", "b_read"]


def test_a_route_that_the_ingress_does_not_reach_is_left_out():
    assert merge({"a": document("/healthz", A=TEXT)}, INFO)["paths"] == {}
