from urllib.parse import parse_qsl

import pytest
from fastapi.responses import JSONResponse

from mallbots_chassis.ids import id_of
from mallbots_console.sign_in.issuer import User
from services.console.tests.pages import fields_of


def test_a_visitor_signs_in_and_is_taken_back_with_a_token_that_no_script_can_read(
    console, neighbours, sign_in
):
    assert console.get("/account").headers["location"] == "/sign-in?next=%2Faccount"
    back = sign_in()
    assert back.headers["location"] == "/account"
    for cookie in back.headers.get_list("set-cookie"):
        assert cookie.startswith("__Host-")
        assert {"HttpOnly", "Secure", "SameSite=lax"} <= set(cookie.split("; "))

    page = console.get("/account")
    assert neighbours.asked == [("GET", f"Bearer {neighbours.latest}")]
    assert neighbours.latest not in page.text + str(back.headers)


def test_a_callback_that_this_browser_did_not_start_signs_nobody_in(console, sign_in):
    assert sign_in(state="another").status_code == 400
    assert console.get("/account").status_code == 303


@pytest.mark.parametrize("elsewhere", ["https://other.example", "//other.example", "/\\o", "/\t/o"])
def test_signing_in_never_ends_on_another_site(sign_in, elsewhere):
    assert sign_in(elsewhere).headers["location"] == "/"


def test_a_form_from_another_site_does_nothing(console, neighbours, sign_in):
    sign_in()
    fields = fields_of(console.get("/account"))
    for forged in ("", "guess", "é"):
        assert console.post("/account/erase", data=fields | {"csrf": forged}).status_code == 403
    assert [method for method, _ in neighbours.asked] == ["GET"]

    assert console.post("/account/erase", data=fields).status_code == 303
    assert [method for method, _ in neighbours.asked] == ["GET", "DELETE"]


def test_two_tabs_sign_in_at_once_and_the_first_ones_forms_still_work(console, start_signing_in):
    first, second = start_signing_in("/account"), start_signing_in("/orders")
    assert first().headers["location"] == "/account"
    fields = fields_of(console.get("/account"))
    assert second().headers["location"] == "/orders"

    assert console.post("/account/erase", data=fields).status_code == 303
    assert first().headers["location"] == "/", "going back to the callback is no error"


def test_someone_else_who_signs_in_cannot_send_the_last_persons_forms(console, neighbours, sign_in):
    sign_in()
    fields, neighbours.subject = fields_of(console.get("/account")), "someone else"
    sign_in()
    assert console.post("/account/erase", data=fields).status_code == 403


def test_abandoned_attempts_do_not_pile_up_in_the_browser(console, start_signing_in):
    latest = [start_signing_in() for _ in range(20)][-1]
    assert len(console.cookies) == 8
    assert latest().status_code == 303


@pytest.mark.parametrize(
    ("trouble", "changes", "status", "cause"),
    [
        (JSONResponse({}, 504), {}, 503, "is not answering"),
        (JSONResponse({"error": "too_many_requests"}, 429), {}, 503, "is not answering"),
        (JSONResponse({"error": "invalid_client"}, 401), {}, 400, "invalid_client"),
        (JSONResponse({"access_token": "opaque"}), {}, 400, "not a JWT"),
        (None, {"code": "", "error": "<b>denied"}, 400, "&lt;b&gt;denied"),
    ],
)
def test_a_failed_sign_in_names_its_cause_and_offers_another_try_without_polling(
    neighbours, sign_in, trouble, changes, status, cause
):
    neighbours.trouble = trouble
    page = sign_in("/orders", **changes)

    assert "data-poll" not in page.text
    assert (page.status_code, cause in page.text) == (status, True)
    assert 'href="/sign-in?next=/orders"' in page.text


def test_a_token_that_has_expired_on_arrival_ends_in_an_error_and_not_a_loop(neighbours, sign_in):
    neighbours.lifetime = -5
    assert "has already expired" in sign_in().text


def test_a_token_too_large_for_one_cookie_is_kept_in_several(console, neighbours, sign_in):
    neighbours.claims = {"groups": "g" * 6000}
    assert max(map(len, sign_in().headers.get_list("set-cookie"))) <= 4096
    console.get("/account")
    assert neighbours.asked == [("GET", f"Bearer {neighbours.latest}")]

    neighbours.claims = {}
    sign_in()
    assert [name for name in console.cookies if "access" in name] == ["__Host-mallbots-access"]
    assert console.get("/account").status_code == 200


def test_a_token_too_large_for_any_cookies_is_refused_with_its_size(neighbours, sign_in):
    neighbours.claims = {"groups": "g" * 20_000}
    page = sign_in()
    assert (page.status_code, "at most 16,000" in page.text) == (400, True)


def test_a_browser_that_drops_the_token_is_told_so_and_not_sent_round_again(console, sign_in):
    sign_in()
    del console.cookies["__Host-mallbots-access"]
    assert "did not keep" in console.get("/account").text


@pytest.mark.parametrize(
    "settings", [{"OIDC_IDENTITY_CLAIM": "uid", "OIDC_ROLES_PREFIX": "mall-"}], ids=["okta"]
)
def test_the_console_reads_a_token_as_the_services_do(console, neighbours, sign_in):
    assert "names nobody in uid" in sign_in().text

    neighbours.claims, neighbours.roles = {"uid": "00u1"}, ["mall-staff", "admin"]
    sign_in()
    user = User.of(neighbours.latest, console.app.state.settings)
    assert (user.name, user.id, user.roles) == ("someone", id_of("00u1"), {"staff"})
    assert console.get("/ops").status_code == 403


def sign_out(console):
    return console.post("/sign-out", data=fields_of(console.get("/account"))).headers["location"]


def test_signing_out_revokes_the_refresh_token_and_ends_the_issuers_session(
    console, neighbours, sign_in
):
    sign_in()
    address, _, query = sign_out(console).partition("?")
    callback = "https://mall.example/sign-in/callback"

    assert address == f"{neighbours.url}/out"
    assert dict(parse_qsl(query)) == {
        "id_token_hint": "who",
        "client_id": "mallbots-console",
        "post_logout_redirect_uri": callback,
    }
    assert set(neighbours.revoked) == neighbours.refresh_tokens
    assert "You are signed out." in console.get(callback, follow_redirects=True).text
    assert console.get("/account").status_code == 303
    assert "prompt=login" in console.get("/sign-in").headers["location"]


@pytest.mark.parametrize(
    ("settings", "address"),
    [
        ({"OIDC_SIGN_OUT_URL": "https://a.example/?h={id_token}"}, "https://a.example/?h=who"),
        ({"OIDC_SIGN_OUT_URL": "/"}, "/"),
        # Browsers cannot reach the addresses that this issuer publishes.
        ({"OIDC_AUTHORIZE_URL": "/authorize"}, "/"),
    ],
)
def test_where_signing_out_leads_is_a_setting(console, sign_in, address):
    sign_in()
    assert sign_out(console) == address


def test_signing_out_works_while_the_issuer_does_not(console, neighbours, sign_in):
    neighbours.lifetime = 20
    sign_in()
    fields, neighbours.trouble = fields_of(console.get("/account")), JSONResponse({}, 503)

    assert console.post("/sign-out", data=fields).status_code == 303
    assert console.get("/account").headers["location"].startswith("/sign-in")


def test_a_renewal_that_arrives_after_signing_out_signs_nobody_back_in(console, sign_in):
    sign_in()
    late = console.cookies["__Host-mallbots-access"]
    sign_out(console)
    console.cookies.set("__Host-mallbots-access", late, "mall.example")
    assert console.get("/account").status_code == 303
