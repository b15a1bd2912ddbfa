from mallbots_search.refolding import refold_some
from tests.contracts.providers.search import state


def test_a_name_is_found_by_its_words_also_if_the_first_release_folded_it(start_service):
    search = start_service("search")
    state["the caller's order is ready"](search)
    search.sql("UPDATE customers SET folded_name = :name", name="ada o\u2019dell")
    search.sql("UPDATE product_names SET folded_name = 'red œufs'")

    assert [search.service.database.run(refold_some) for _ in "ab"] == [True, False]

    for typed, orders in {"O'Dell Ada": 1, "odell": 1, "oeufs RED": 1, "red odell": 0}.items():
        found = search.as_("clerk", "staff").get("/search/orders", params={"q": typed})
        assert len(found.json()["items"]) == orders, typed
