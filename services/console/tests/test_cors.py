import pytest


@pytest.mark.parametrize("settings", [{"CORS_ORIGINS": "https://shop.example"}])
def test_a_storefront_may_read_the_ingresss_errors_and_no_page(console):
    def is_shared(path):
        answer = console.get(path, headers={"Origin": "https://shop.example"})
        return "Access-Control-Allow-Origin" in answer.headers

    assert (is_shared("/errors/unavailable/depot"), is_shared("/")) == (True, False)
