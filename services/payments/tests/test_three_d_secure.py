from tests.support.rig import key

CHALLENGED = "pm_card_threeDSecure2Required"


def test_the_client_secret_reaches_its_owner_and_nothing_else(payments, customer, capfd, caplog):
    answer = customer.ask_for_hold(card=CHALLENGED)
    hold = answer.json()
    secret, path = hold["client_secret"], f"/payments/{hold['id']}"
    assert (answer.status_code, hold["status"]) == (201, "requires_action")
    assert "_secret_" in secret
    assert answer.headers["Cache-Control"] == "no-store"
    assert customer.http.get(path).json()["client_secret"] == secret
    assert payments.as_("admin", "admin").get(path).json()["client_secret"] is None

    stored = [payments.sql("SELECT * FROM payments"), payments.sql("TABLE idempotency_keys")]
    assert secret not in f"{stored} {capfd.readouterr()} {caplog.text}"


def test_a_passed_challenge_shows_at_once_and_only_then_backs_an_order(customer, cards):
    request = {"card": CHALLENGED, "headers": key()}
    hold = customer.hold(**request)
    assert customer.confirm(hold, "too early") == "payment_refused"
    cards.do("authenticate", hold)
    repeat = customer.ask_for_hold(**request).json()
    assert (repeat["id"], repeat["status"], repeat["client_secret"]) == (hold, "authorized", None)
    assert customer.confirm(hold) is None


def test_a_passed_challenge_is_found_even_if_nobody_says_so(payments, customer, cards):
    hold = customer.hold(card=CHALLENGED)
    cards.do("authenticate", hold)
    payments.pass_time(minutes=1)
    assert customer.confirm(hold) is None


def test_a_failed_challenge_is_declined_and_its_intent_voided(payments, customer, cards):
    hold = customer.hold(card=CHALLENGED)
    cards.do("authenticate", hold, passed=False)
    assert customer.status_of(hold) == "declined"
    payments.pass_time()
    assert (customer.status_of(hold), cards.statuses(hold)) == ("declined", ["canceled"])
