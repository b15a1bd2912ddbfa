import pytest

from mallbots_chassis.ids import id_of

DETAILS = {"name": "Zoë", "email": "zoe@example.com"}
ID = id_of("customer")


@pytest.fixture
def customers(start_service):
    return start_service("customers")


@pytest.fixture
def customer(customers):
    client = customers.as_("customer")
    assert client.post("/customers", json=DETAILS).status_code == 201
    return client


@pytest.fixture
def admin(customers):
    return customers.as_("admin", "admin")


def test_a_caller_registers_once_under_the_id_of_their_subject(customers, customer):
    same = customer.post("/customers", json=DETAILS)
    other = customer.post("/customers", json=DETAILS | {"name": "Other"})

    assert (same.status_code, same.json()["id"]) == (200, ID)
    assert (other.status_code, other.json()["code"]) == (409, "already_registered")
    [event] = customers.sent()
    assert (event.type, event.key) == ("mallbots.customer.registered.v1", ID)
    unset = {"phone": None, "erased_at": None}
    assert event.data == DETAILS | unset | {"id": ID, "enabled": True, "version": 1}


def test_only_an_admin_registers_someone_else(customers, admin):
    body = DETAILS | {"subject": "customer"}
    assert customers.as_("stranger").post("/customers", json=body).status_code == 403
    assert admin.post("/customers", json=body).headers["Location"] == f"/api/v1/customers/{ID}"
    assert [found["id"] for found in admin.get("/customers").json()["items"]] == [ID]


def test_details_are_for_their_owner_and_the_switch_is_for_an_admin(customers, customer):
    stranger = customers.as_("stranger", "staff", "merchant")
    assert customer.get("/customers/me").json()["email"] == DETAILS["email"]
    assert customers.as_(None).get(f"/customers/{ID}").status_code == 401
    assert stranger.get(f"/customers/{ID}").status_code == 404
    assert stranger.patch(f"/customers/{ID}", json={"name": "Other"}).status_code == 404
    assert stranger.get("/customers").status_code == 403
    assert customer.post("/customers/me/enable").status_code == 403
    assert customer.post("/customers/me/disable").status_code == 403


def test_a_change_needs_the_current_etag_and_is_published_once(customers, customer):
    seen = {"If-Match": customer.get("/customers/me").headers["ETag"]}
    change = {"phone": "+44 20 7946 0000"}
    customers.sent()

    assert customer.patch("/customers/me", json=change, headers=seen).headers["ETag"] == '"2"'
    assert customer.patch("/customers/me", json={"name": "Z"}, headers=seen).status_code == 412
    assert customer.patch("/customers/me", json=change).headers["ETag"] == '"2"'
    [event] = customers.sent()
    assert (event.data["name"], event.data["phone"]) == ("Zoë", change["phone"])


def test_a_bad_detail_is_refused_by_name(customer):
    for field, value in [
        ("name", "x" * 201),
        ("name", " "),
        ("name", None),
        ("email", "zoe"),
        ("email", "zoe@example.com\n"),
        ("phone", "call me"),
        ("enabled", True),
    ]:
        answer = customer.patch("/customers/me", json={field: value})
        assert (answer.status_code, answer.json()["errors"][0]["field"]) == (422, field)


def test_an_address_that_no_mail_could_reach_is_refused_with_the_cause(customers, customer):
    for address, cause in [
        ("pat.@example.com", "period"),
        ("p..at@example.com", "two periods"),
        ("pat@example.com.", "period"),
        ("pat@-example.com", "hyphen"),
        ("pat@exam_ple.com", "invalid characters"),
        ("pat@10.0.0.1", "top-level domain"),
        ("pat\u200b@example.com", "unsafe characters"),
    ]:
        for answer in (
            customers.as_("pat").post("/customers", json={"name": "Pat", "email": address}),
            customer.patch("/customers/me", json={"email": address}),
        ):
            assert answer.status_code == 422, address
            [error] = answer.json()["errors"]
            assert error["field"] == "email"
            assert cause in error["message"]


def test_a_good_address_is_kept_as_it_was_written(customer):
    for address in [
        "Ada+mall@Example.com",
        "x@bücher.example",
        "zoë@example.com",
        "o'neil@mall.test",
        "clerk@mall.local",
    ]:
        assert customer.patch("/customers/me", json={"email": address}).json()["email"] == address


def test_a_bad_address_that_is_stored_already_blocks_nothing(customers, customer):
    stored = DETAILS | {"email": "pat.@example.com"}
    customers.sql("UPDATE customers SET email = :email", email=stored["email"])

    assert customer.get("/customers/me").json()["email"] == stored["email"]
    assert customer.post("/customers", json=stored).status_code == 200
    assert customer.patch("/customers/me", json=stored | {"name": "Pat"}).json()["name"] == "Pat"
    assert authorize(customers, "order") is None


def authorize(customers, order_id):
    """The reason for the refusal, if there is one."""
    reply = customers.command("authorize-customer", order_id=order_id, customer_id=ID)
    return reply.data.get("reason")


def test_an_order_keeps_its_answer_when_the_customer_is_switched(customers, customer, admin):
    assert authorize(customers, "before") is None
    assert admin.post(f"/customers/{ID}/disable").json()["enabled"] is False
    assert authorize(customers, "before") is None
    assert authorize(customers, "during") == "customer_not_authorized"
    assert admin.post(f"/customers/{ID}/enable").json()["enabled"] is True
    assert authorize(customers, "during") == "customer_not_authorized"
    assert authorize(customers, "after") is None


def test_registering_later_does_not_save_an_order_that_was_refused(customers):
    assert authorize(customers, "early") == "customer_not_authorized"
    customers.as_("customer").post("/customers", json=DETAILS)
    assert authorize(customers, "early") == "customer_not_authorized"
    assert authorize(customers, "later") is None
