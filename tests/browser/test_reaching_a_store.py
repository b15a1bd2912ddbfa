"""A store's people find their way to it, or are told what they lack."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import SMALLEST_PHONE
from tests.support.mall import answer, unique


@pytest.fixture
def window():
    return {"viewport": SMALLEST_PHONE}


def merchant_link(person):
    return person.page.get_by_role("navigation", name="Main").get_by_role("link", name="Merchant")


def test_a_member_has_a_link_for_as_long_as_they_are_in_the_team(person, mall, store):
    owner, member = person("merchant"), person("staff2")
    expect(merchant_link(member)).to_have_count(0)
    owner.open(f"/merchant/stores/{store}/settings")
    owner.fill("Sign-in id", "staff2")
    owner.button("Add to the team").click()
    owner.sees("The team is changed")

    member.page.reload()

    merchant_link(member).click()
    member.sees(mall.admin.read(f"/stores/{store}")["name"])
    owner.button("Remove staff2").click()
    expect(owner.button("Remove staff2")).to_have_count(0)
    member.page.reload()
    member.sees("You have no store yet")
    expect(merchant_link(member)).to_have_count(0)


def test_an_owner_who_lacks_the_role_is_told_so_and_so_is_the_admin(person, mall):
    admin = person("admin")
    admin.open("/merchant")
    for label, text in {"Name": unique("Hatter"), "Where": "Level 2", "owner": "staff2"}.items():
        admin.fill(label, text)
    admin.button("Open the store").click()
    admin.has_in_view("gives them the role merchant")
    store, owner = admin.page.url.split("/")[-2], person("staff2")

    try:
        merchant_link(owner).click()
        owner.has_in_view("your sign-in lacks the role")
    finally:
        answer(mall.admin.send("PATCH", f"/stores/{store}", {"owner": None}))
