from mallbots_chassis.ids import id_of
from mallbots_chassis.messaging.claim_check import KAFKA_BYTES


def problem(answer):
    return answer.status_code, answer.json().get("code")


def test_an_order_is_priced_from_the_catalogue_with_repeated_lines_summed(mall, ordering):
    answer = mall.order(("tea", 1), ("jam", 1), ("tea", 2), expected_total=1100)

    order = answer.json()
    assert (answer.status_code, order["status"], order["total"]) == (202, "pending", 1100)
    assert answer.headers["Location"] == f"/api/v1/orders/{order['id']}"
    assert [(i["unit_price"], i["quantity"]) for i in order["items"]] == [(300, 3), (200, 1)]
    [event] = ordering.sent()
    assert event.type == "mallbots.order.created.v1"
    assert event.data.pop("stores") == [
        {"id": "grocer", "name": "Grocer", "location": "A1", "version": 1}
    ]
    assert (event.data.pop("slot_id"), order["slot"]) == (None, None)
    for sent, shown in zip(event.data.pop("items"), order["items"], strict=True):
        assert sent.items() <= shown.items()
    assert event.data.items() <= order.items()


def test_the_newest_price_holds_whatever_the_order_of_arrival(mall):
    mall.hear_of_product("tea", price=500, version=3)
    mall.hear_of_product("tea", price=400, version=2)
    answer = mall.order(("tea", 1), expected_total=300)
    assert (*problem(answer), answer.json()["total"]) == (409, "price_changed", 500)


def test_what_is_not_on_sale_cannot_be_ordered(mall, ordering):
    mall.hear_of_product("removed", removed=True)
    mall.hear_of_product("foreign", currency="EUR")
    assert problem(mall.order(("tea", 1), ("removed", 1))) == (422, "unknown_product")
    assert problem(mall.order(("foreign", 1))) == (422, "unknown_product")
    mall.hear_of_store(participating=False, version=2)
    assert problem(mall.order(("tea", 1))) == (422, "store_not_participating")
    assert ordering.sent() == []


def test_an_order_may_reach_each_limit_but_not_pass_it(mall):
    mall.hear_of_product("free", price=0)
    mall.hear_of_product("dear", price=99_999_999)
    for lines in [("free", 1_000_000)], [("dear", 1)], [("tea", 1)] * 2000:
        assert mall.order(*lines).status_code == 202
        assert problem(mall.order(*lines, lines[0])) == (422, "invalid_request")
    assert problem(mall.order()) == (422, "invalid_request")
    assert problem(mall.order(("tea", 0))) == (422, "invalid_request")


def test_only_an_order_that_costs_nothing_needs_no_hold(mall):
    mall.hear_of_product("free", price=0)
    assert mall.order(("free", 1), payment_id=None).status_code == 202
    assert mall.order(("tea", 1), payment_id=None).json()["errors"][0]["field"] == "payment_id"


def test_an_order_needs_an_idempotency_key(mall):
    body = {"payment_id": "hold", "items": [{"product_id": "tea", "quantity": 1}]}
    assert problem(mall.customer.post("/orders", json=body)) == (400, "idempotency_key_required")


def test_only_an_admin_orders_for_someone_else(mall, ordering):
    def order_as(role):
        return mall.order(("tea", 1), by=ordering.as_(role, role), customer_id=id_of("customer"))

    assert order_as("staff").status_code == 403
    assert order_as("admin").json()["customer_id"] == id_of("customer")


def test_an_order_is_accepted_only_if_its_later_messages_will_fit_in_kafka(mall, ordering):
    ordering.sql(
        """INSERT INTO products (id, store_id, name, price, currency, removed, version)
           SELECT n, 'grocer', :name, 0, 'USD', false, 1 FROM generate_series(1000, 2999) n""",
        name="🍵" * 200,
    )
    lines = [(str(n), 1_000_000) for n in range(1000, 3000)]
    assert mall.order(*lines[:1020]).status_code == 413
    assert ordering.sent() == []

    order_id = mall.order(*lines[:1000]).json()["id"]
    ordering.command("approve-order", order_id=order_id)
    picked = [{"product_id": id_, "picked": quantity} for id_, quantity in lines[:1000]]
    ordering.event("depot", "shopping-list.completed", id=order_id, items=picked)
    gone = [
        {"line_id": id_, "product_id": id_, "quantity": 500_000, "amount": 0} for id_, _ in lines
    ]
    ordering.event("payments", "invoice.paid", id=order_id, taken_off=gone[:1000])
    completed = ordering.sent()[-1]
    assert completed.data["status"] == "completed"
    assert 0.95 < len(completed.row["payload"].encode()) / KAFKA_BYTES <= 1


def test_a_customer_may_order_only_so_often_but_an_admin_may_go_on_for_them(open_mall):
    mall = open_mall(orders_per_minute=2)
    first, second, third = (mall.order(("tea", 1)) for _ in range(3))
    admin = mall.rig.as_("root", "admin")
    for_them = mall.order(("tea", 1), by=admin, customer_id=first.json()["customer_id"])

    assert [answer.status_code for answer in (second, third, for_them)] == [202, 429, 202]
    assert len(mall.rig.sent()) == 3


def test_a_limit_of_0_counts_nothing(open_mall):
    mall = open_mall(orders_per_minute=0)

    assert mall.order(("tea", 1)).status_code == 202
    assert mall.rig.sql("SELECT id FROM quotas") == []


def test_a_hold_is_released_on_rejection_unless_the_order_says_otherwise(mall, ordering):
    mall.order(("tea", 1))
    mall.order(("tea", 1), release_on_rejection=False)

    assert [event.data["release_on_rejection"] for event in ordering.sent()] == [True, False]


def test_an_order_records_the_version_of_each_store_that_it_saw(mall, ordering):
    mall.hear_of_store(version=7)

    mall.order(("tea", 1))

    assert [store["version"] for store in ordering.sent()[-1].data["stores"]] == [7]


def test_substitutes_need_the_yes_of_both_the_customer_and_the_store(mall):
    mall.hear_of_product("wine", terms={"substitutable": False})
    lines = [("tea", {}), ("jam", {"substitutes": True}), ("wine", {"substitutes": True})]

    order = mall.order(items=[{"product_id": id_, "quantity": 1} | wish for id_, wish in lines])

    assert [item["substitutes"] for item in order.json()["items"]] == [False, True, False]


def test_a_product_that_is_off_sale_cannot_be_ordered(mall):
    mall.hear_of_product("tea", version=2, terms={"on_sale": False})

    assert mall.order(("tea", 1)).json()["code"] == "unknown_product"
