from mallbots_chassis.ids import id_of
from tests.support.mall import at_once
from tests.support.rig import key


def test_anyone_reads_a_store_but_its_owners_subject_stays_private(stores, store):
    shown = stores.as_(None).get(store).json()
    on_receipts = {"legal_name", "address", "tax_number"}
    assert shown.keys() == {"id", "name", "location", "participating", "version"} | on_receipts
    [event] = stores.sent()
    assert event.type == "mallbots.store.created.v1"
    private = {"email": None, "members": {}, "commissions": [], "payout_account": None}
    private |= {"bank_account": None, "scale_layouts": []}
    assert event.data == shown | private | {"owner_id": id_of("owner")}


def test_only_an_admin_opens_a_store_or_hands_it_over(store, admin, owner, rival):
    assert owner.post("/stores", json={"name": "Mine", "location": "B1"}).status_code == 403
    assert owner.patch(store, json={"owner": "rival"}).status_code == 403
    assert rival.patch(store, json={"name": "Taken"}).status_code == 404
    assert rival.get(f"{store}/history").status_code == 404

    assert admin.patch(store, json={"owner": "rival"}).status_code == 200
    assert rival.patch(store, json={"name": "Taken"}).status_code == 200
    assert owner.patch(store, json={"name": "Back"}).status_code == 404


def test_a_change_needs_the_current_etag_and_records_only_what_differs(store, owner):
    seen = {"If-Match": owner.get(store).headers["ETag"]}
    change = {"name": "Grocer", "participating": False}

    assert owner.patch(store, json=change, headers=seen).headers["ETag"] == '"2"'
    assert owner.patch(store, json={"name": "Late"}, headers=seen).status_code == 412
    assert owner.patch(store, json=change).status_code == 200
    history = owner.get(f"{store}/history").json()["items"]
    assert [event["type"] for event in history] == ["created", "participation-changed"]


def test_stores_are_listed_by_whether_they_take_part(stores, store, admin):
    admin.post("/stores", json={"name": "Shut", "location": "B1", "participating": False})

    def names(**query):
        return [s["name"] for s in stores.as_(None).get("/stores", params=query).json()["items"]]

    assert names() == ["Grocer", "Shut"]
    assert names(participating=True) == ["Grocer"]
    assert names(participating=False) == ["Shut"]


def test_a_merchant_lists_the_stores_that_they_own_now(store, admin, owner, rival):
    admin.post("/stores", json={"name": "Nobody's", "location": "B1"})
    shut = {"name": "Shut", "location": "B2", "owner": "owner", "participating": False}
    admin.post("/stores", json=shut)

    def names(caller):
        return [each["name"] for each in caller.get("/stores/mine").json()["items"]]

    assert (names(owner), names(rival)) == (["Grocer", "Shut"], [])
    assert names(admin) == ["Grocer", "Nobody's", "Shut"]
    admin.patch(store, json={"owner": "rival"})
    assert (names(owner), names(rival)) == (["Shut"], ["Grocer"])


def test_own_stores_come_in_pages_and_only_to_a_merchant(stores, store, admin, owner):
    for name, subject in ("Theirs", "rival"), ("Kiosk", "owner"):
        admin.post("/stores", json={"name": name, "location": "B1", "owner": subject})

    first = owner.get("/stores/mine", params={"limit": 1}).json()
    second = owner.get("/stores/mine", params={"limit": 1, "cursor": first["next_cursor"]}).json()
    assert first["items"] == [owner.get(f"{store}/settings").json()]
    assert ([each["name"] for each in second["items"]], second["next_cursor"]) == (["Kiosk"], None)

    others = stores.as_(None), stores.as_("owner"), stores.as_("clerk", "staff")
    assert [caller.get("/stores/mine").status_code for caller in others] == [401, 403, 403]


def test_a_repeat_with_no_key_does_not_open_the_store_twice(stores, admin):
    kiosk = {"name": "Kiosk", "location": "B1"}

    answers = at_once(lambda _: admin.post("/stores", json=kiosk), range(4))

    assert sorted(answer.status_code for answer in answers) == [201, 400, 400, 400]
    assert len(stores.sent()) == 1
    assert admin.post("/stores", json=kiosk, headers=key()).status_code == 201
