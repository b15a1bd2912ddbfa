"""No refusal of the API reaches a page in the API's own words."""

import re
from pathlib import Path

from mallbots_console.calls import Refused
from mallbots_console.refusals import in_words
from mallbots_mall.api.calls import Problem

DOCUMENTS = (Path(__file__).parents[3] / "contracts/openapi").glob("*.yaml")
CODES = {code for each in DOCUMENTS for code in re.findall(r" code: (\w+)", each.read_text())}


def test_no_code_shows_its_detail():
    assert {"hold_gone", "basket_changed", "invalid_request"} <= CODES
    errors = [{"field": "payment_id", "message": "String should match 4500"}]

    # These sentences hold no id or field: only a wait, money, a product's name or a token's fault.
    for code in CODES - {
        "too_many_requests",
        "refund_too_large",
        "invoice_changed",
        "not_counted",
        "unauthenticated",
    }:
        problem = Problem(code=code, detail="Send payment_id, of 4500.", errors=errors)
        assert not re.search(r"_|4500", in_words(Refused(422, problem))), code


def test_a_refused_token_shows_the_reason_for_whoever_sets_the_issuer_up():
    problem = Problem(code="unauthenticated", detail='It is missing the "aud" claim.')

    assert in_words(Refused(401, problem)).endswith('sign in again. It is missing the "aud" claim.')
