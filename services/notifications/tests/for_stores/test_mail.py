from mallbots_chassis.ids import id_of
from mallbots_cli.stack.mail import text_of
from services.notifications.tests.for_stores.conftest import ITEMS


def test_each_store_is_emailed_its_part_once_even_if_its_own_event_is_late(news, mailpit):
    for _ in "twice", "published":
        news.order("approved", items=ITEMS)
    news.deliver()
    grocer = {"id": "grocer", "name": "Grocer", "owner_id": None, "email": "shop@example.com"}
    news.rig.event("stores", "store.created", version=1, **grocer)
    news.rig.event(
        "stores", "store.created", id="stationer", name="Pens", owner_id=id_of("me"), version=1
    )
    news.deliver(seconds=5)

    [letter] = mailpit.letters("shop@example.com")
    assert "1 x Tea (T-1): $3.00" in text_of(letter)
    assert "Pen" not in text_of(letter)
    assert "New order K7M2QX for Pens" in mailpit.subjects()
