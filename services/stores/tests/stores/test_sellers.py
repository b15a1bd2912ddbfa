import pytest

TERMS = {"commission_rate": 1250, "payout_account": "acct_1"}


@pytest.fixture
def rig(start_service):
    return start_service("stores")


@pytest.fixture
def path(rig):
    body = {"name": "Grocer", "location": "A1", "owner": "me", "tax_number": "GB 1"} | TERMS
    return "/stores/" + rig.as_("ops", "admin").post("/stores", json=body).json()["id"]


def test_its_commission_and_account_are_never_public(rig, path):
    owner = rig.as_("me", "merchant")
    owner.put(f"{path}/members/clerk", json={"role": "clerk"})

    assert rig.as_(None).get(path).json()["tax_number"] == "GB 1"
    for public in path, "/stores":
        assert not any(word in rig.as_(None).get(public).text for word in ("commission", "acct_"))
    assert owner.get(f"{path}/settings").json().items() >= TERMS.items()
    assert rig.as_("clerk").get(f"{path}/settings").json().items() >= dict.fromkeys(TERMS).items()


@pytest.mark.parametrize("change", [{"commission_rate": 0}, {"payout_account": "acct_2"}], ids=str)
def test_only_an_admin_changes_them(rig, path, change):
    assert rig.as_("me", "merchant").patch(path, json=change).status_code == 403
    assert rig.as_("ops", "admin").patch(path, json=change).status_code == 200


def test_its_event_has_every_rate_that_it_has_had(rig, path):
    for rate in 1000, 1000, 0:
        rig.as_("ops", "admin").patch(path, json={"commission_rate": rate})

    assert [each["rate"] for each in rig.sent()[-1].data["commissions"]] == [1250, 1000, 0]


def test_each_rate_has_the_version_that_first_shows_it(rig, path):
    rig.as_("ops", "admin").patch(path, json={"name": "Greengrocer", "commission_rate": 0})

    set_ = [each.data for each in rig.sent() if "commission-set" in each.type]
    assert [(each["version"], each["commissions"][-1]["version"]) for each in set_] == [
        (2, 2),
        (5, 5),
    ]
