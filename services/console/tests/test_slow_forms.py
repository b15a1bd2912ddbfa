from datetime import timedelta

import pytest
from fastapi import Request, Response

from mallbots_chassis.http.limits.bodies import Bodies
from mallbots_chassis.testing.servers import serving
from mallbots_console.app import create_app
from mallbots_console.cookies import Cookies
from tests.support.slow_clients import answer_on, begun, post_head

FORM = {"Content-Type": "application/x-www-form-urlencoded"}


@pytest.fixture
def app(monkeypatch, nowhere):
    monkeypatch.setenv("MALLBOTS_SERVICE_URLS", "{}")
    monkeypatch.setenv("MALLBOTS_OIDC_ISSUER", f"http://{nowhere}")
    monkeypatch.setenv("MALLBOTS_SESSION_SECRET", "s" * 32)
    return create_app()


def status_of_unfinished(app, path, headers):
    with serving(app) as url, begun(url, post_head(path, 100, headers) + b"-") as [connection]:
        return answer_on(connection)[0]


def signed_in(app, issuer):
    request = Request({"type": "http", "path": "/", "headers": [(b"host", b"service")]})
    cookies = Cookies(request, app.state.settings)
    cookies.set(csrf="mine", access=issuer.token("someone", ["merchant"]))
    written = cookies.write_to(Response()).headers.getlist("set-cookie")
    return {"Cookie": "; ".join(cookie.split(";")[0] for cookie in written)}


@pytest.mark.parametrize(("path", "status"), [("/sign-out", 403), ("/account/erase", 303)])
def test_a_strangers_form_is_answered_before_it_has_come(app, path, status):
    assert status_of_unfinished(app, path, FORM) == status


@pytest.mark.parametrize(
    ("path", "kind"),
    [
        ("/account/erase", FORM),
        ("/merchant/stores/1/import", {"Content-Type": "multipart/form-data; boundary=a"}),
    ],
)
def test_a_form_or_an_upload_that_stops_coming_is_given_up_on(app, issuer, path, kind):
    app.state.bodies = Bodies(timedelta(seconds=0.2))

    assert status_of_unfinished(app, path, kind | signed_in(app, issuer)) == 408
