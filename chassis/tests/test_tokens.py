import time

import jwt
import pytest

from mallbots_chassis.http.tokens import Tokens, Unauthenticated
from mallbots_chassis.ids import id_of
from mallbots_chassis.testing.servers import Issuer, serving
from tests.support.waiting import eventually


def status_for(rig, token):
    return rig.as_(None).get("/notes", headers={"Authorization": f"Bearer {token}"}).status_code


def test_only_a_valid_token_of_the_issuer_gets_in(rig, issuer):
    stranger = Issuer()
    stranger.url = issuer.url
    claims = {
        "iss": issuer.url,
        "aud": "mallbots",
        "sub": "a",
        "roles": ["admin"],
        "exp": time.time() + 60,
    }
    bad = {
        "expired": issuer.token("a", ["admin"], exp=time.time() - 1),
        "never expiring": issuer.token("a", ["admin"], exp=None),
        "not yet valid": issuer.token("a", ["admin"], nbf=time.time() + 600),
        "for another audience": issuer.token("a", ["admin"], aud="other"),
        "of another issuer": issuer.token("a", ["admin"], iss="https://other.example"),
        "with no subject": issuer.token(None, ["admin"]),
        "with an empty subject": issuer.token("", ["admin"]),
        "signed by a stranger": stranger.token("a", ["admin"]),
        "unsigned": jwt.encode(claims, None, "none", {"kid": "1"}),
        "signed with a shared secret": jwt.encode(claims, "s" * 32, "HS256", {"kid": "1"}),
        "not a token": "hello",
    }

    assert status_for(rig, issuer.token("a", ["admin"])) == 200
    assert {how: status_for(rig, token) for how, token in bad.items()} == dict.fromkeys(bad, 401)


def test_a_token_that_has_been_seen_still_expires(rig, issuer, monkeypatch):
    token, now = issuer.token("a", ["admin"]), time.time
    assert status_for(rig, token) == 200

    monkeypatch.setattr(time, "time", lambda: now() + 3600)
    assert status_for(rig, token) == 401


def test_no_token_is_401_and_the_wrong_role_403(rig):
    anonymous = rig.as_(None).get("/notes")

    assert (anonymous.status_code, anonymous.headers["WWW-Authenticate"]) == (401, "Bearer")
    assert rig.as_("a", "staff").get("/notes").status_code == 403


@pytest.mark.parametrize(
    ("claim", "claims"),
    [
        ("realm_access.roles", {"realm_access": {"roles": ["admin"]}}),
        ("https://mall.example/roles", {"https://mall.example/roles": ["admin"]}),
        ("scope", {"scope": "openid admin"}),
        ("cognito:groups", {"cognito:groups": ["admin"]}),
        ("groups, scp", {"groups": ["Everyone"], "scp": ["admin"]}),
        ("mall roles", {"mall roles": ["admin"]}),
    ],
)
def test_the_claim_that_holds_roles_is_a_setting(start_notes, issuer, claim, claims):
    rig = start_notes(oidc_roles_claim=claim)

    assert status_for(rig, issuer.token("a", **claims)) == 200
    assert status_for(rig, issuer.token("a", ["admin"])) == 403


def test_with_a_prefix_the_admins_of_another_system_are_not_the_malls(start_notes, issuer):
    rig = start_notes(oidc_roles_prefix="mall-")

    assert status_for(rig, issuer.token("a", ["mall-admin"])) == 200
    assert status_for(rig, issuer.token("a", ["admin", "wiki-admin", "mall-staff"])) == 403


def test_the_claim_that_says_who_is_calling_is_a_setting(start_notes, issuer):
    tokens = start_notes(oidc_identity_claim="uid,cid").service.state.wiring[Tokens]
    tokens.ask_issuer()

    for login in ("ann@example.com", "ann.renamed@example.com"):
        assert tokens.verify(issuer.token(login, uid="00u1", cid="console"))[0] == "00u1"
    assert tokens.verify(issuer.token("robot", cid="0oa2"))[0] == "0oa2"
    for nobody in ({}, {"uid": ""}, {"uid": ["00u1"]}):
        with pytest.raises(Unauthenticated, match="names nobody in uid,cid"):
            tokens.verify(issuer.token("ann@example.com", **nobody))


def test_a_token_with_no_audience_gets_in_only_from_a_listed_client(rig, start_notes, issuer):
    def token(**claims):
        return issuer.token("a", ["admin"], **{"aud": None} | claims)

    assert status_for(rig, token(client_id="console")) == 401

    rig = start_notes(oidc_client_ids="console,robot")
    for good in (token(client_id="console"), token(client_id="robot"), token(aud="mallbots")):
        assert status_for(rig, good) == 200
    bad = {
        "of no client": token(),
        "of another client": token(client_id="con"),
        "for another audience": token(client_id="console", aud="other"),
        "an ID token": token(aud="console"),
        "of another issuer": token(client_id="console", iss="https://other.example"),
    }
    assert {how: status_for(rig, each) for how, each in bad.items()} == dict.fromkeys(bad, 401)


def test_a_new_key_is_fetched_and_a_known_one_outlasts_the_issuer(start_notes, monkeypatch):
    issuer = Issuer()
    with serving(issuer.app) as issuer.url:
        rig = start_notes(oidc_issuer=issuer.url)
        old = issuer.token("a", ["admin"])
        assert status_for(rig, old) == 200
        issuer.rotate()
        new = issuer.token("a", ["admin"])
        eventually(lambda: status_for(rig, new) == 200)
        assert status_for(rig, old) == 401

    issuer.rotate()
    eventually(lambda: status_for(rig, issuer.token("a", ["admin"])) == 503)
    assert status_for(rig, new) == 200

    monkeypatch.setattr("mallbots_chassis.http.tokens._KEYS_LAST_SECONDS", 0)
    monkeypatch.setattr("mallbots_chassis.http.tokens._ASK_EVERY_SECONDS", 0)
    assert status_for(rig, new) == 200


def test_the_id_of_a_subject_never_changes():
    assert id_of("subject") == "e6d41fbf-c424-56a2-9f8a-6bb257e5dc5b"
