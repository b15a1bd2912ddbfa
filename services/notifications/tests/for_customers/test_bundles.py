"""The receipts that were issued together go in one email, in whatever way their events arrive."""

import re
from email import message_from_string

import pytest
from pydantic_settings import SettingsError

from mallbots_cli.stack.mail import text_of
from services.notifications.tests.conftest import News
from tests.support.restoring import beat, recover, resume

SIX = ["Baker", "Butcher", "Deli", "Florist", "Grocer", "Kiosk"]
CREDIT_NOTE = {"kind": "credit_note", "refund_id": "refund-1", "corrects": 1}


def sellers_in(text):
    return re.findall(r"^(?:Receipt|Credit note) 1 from (\w+), for order K7M2QX", text, re.M)


@pytest.fixture
def sold_with(news_with):
    """A mall whose customer has been told that the order is ready."""

    def start(**settings):
        news = news_with(**settings)
        news.customer()
        news.order("ready")
        news.deliver()
        return news

    return start


@pytest.fixture
def sold(sold_with):
    return sold_with()


@pytest.fixture
def mailed(mailpit):
    """For each email after "ready", the stores whose receipts it has."""
    return lambda: [sellers_in(text_of(letter)) for letter in mailpit.letters()[1:]]


def test_six_receipts_that_come_apart_in_any_order_and_twice_are_one_email(sold, mailpit, mailed):
    for store in reversed(SIX):
        assert mailed() == []
        sold.receipt(store, 6)
        sold.receipt(store, 6)
        sold.deliver(seconds=8)
    sold.receipt("Deli", 6)

    assert sold.deliver(minutes=5) == [("ready", "sent"), ("receipt", "sent")]
    assert mailed() == [SIX]
    letter = mailpit.letters()[-1]
    assert letter["Subject"] == "Your 6 receipts for order K7M2QX"
    assert letter.get_body(("html",)).get_content().count("Total: $8.00") == 6


def test_a_single_receipt_goes_at_once_under_its_own_subject(sold, mailpit):
    sold.receipt("Grocer")
    sold.deliver()

    assert mailpit.subjects()[1:] == ["Receipt 1 from Grocer, for order K7M2QX"]


def test_the_sale_each_refund_and_a_refunds_failure_have_an_email_each(sold, mailpit, mailed):
    occasions = {}, CREDIT_NOTE, CREDIT_NOTE | {"refund_id": "refund-2"}, {"refund_id": "refund-2"}
    for store in "Baker", "Deli":
        for occasion in occasions:
            sold.receipt(store, 2, **occasion)
    sold.deliver()

    assert mailed() == [["Baker", "Deli"]] * 4
    assert [subject.removesuffix(" for order K7M2QX") for subject in mailpit.subjects()[1:]] == [
        "Your 2 receipts",
        "Your 2 credit notes",
        "Your 2 credit notes",
        "Your 2 receipts",
    ]


def test_after_a_minute_it_goes_without_the_rest_which_follow_once(sold, mailed):
    sold.receipt("Baker", 4)
    sold.receipt("Deli", 4)
    sold.deliver(seconds=61)
    assert mailed() == [["Baker", "Deli"]]

    for store in "Kiosk", "Baker", "Grocer", "Kiosk":
        sold.receipt(store, 4)
        sold.deliver(seconds=5)

    assert mailed() == [["Baker", "Deli"], ["Grocer", "Kiosk"]]


def test_a_latecomer_follows_even_when_it_is_too_old_to_be_news_by_itself(sold, mailed):
    sold.receipt("Baker", 2)
    sold.deliver(days=8)

    sold.receipt("Deli", 2)
    sold.deliver()

    assert mailed() == [["Baker"], ["Deli"]]


def test_the_wait_does_not_hold_up_the_orders_other_news(sold):
    sold.receipt("Baker", 2)
    sold.refund("refund-1")

    assert sold.deliver() == [("ready", "sent"), ("receipt", "pending"), ("refunded", "sent")]


def test_a_repeat_of_an_email_that_may_have_gone_has_the_same_receipts(sold_with, relay):
    sold = sold_with(smtp_url=relay.url, mail_html=False)
    relay.replies["message"] = "451 try again"
    sold.receipt("Baker", 2)
    sold.deliver(seconds=61)

    sold.receipt("Deli", 2)
    relay.replies.clear()
    sold.deliver(seconds=31)

    first, repeat, late = map(message_from_string, relay.letters[1:])
    assert first["Message-ID"] == repeat["Message-ID"] != late["Message-ID"]
    texts = [each.get_payload(decode=True).decode() for each in (first, repeat, late)]
    assert list(map(sellers_in, texts)) == [["Baker"], ["Baker"], ["Deli"]]


def test_a_failed_one_is_resent_whole(sold, mailed):
    admin = sold.rig.as_("admin", "admin")
    sold.customer(email="me at home", version=2)
    sold.receipt("Baker", 2)
    sold.receipt("Deli", 2)
    sold.deliver()
    sold.customer(version=3)

    [failed] = admin.get("/notifications?status=failed").json()["items"]
    admin.post(f"/notifications/{failed['id']}/resend").raise_for_status()
    sold.deliver()

    assert mailed() == [["Baker", "Deli"]]


@pytest.mark.parametrize("plain", ["Baker", "Deli"], ids=["first", "last"])
def test_a_receipt_with_no_tax_or_legal_details_goes_with_one_that_has_them(sold, mailed, plain):
    for store in "Baker", "Deli":
        sold.receipt(store, 2, is_plain=store == plain)
        sold.deliver(seconds=5)

    assert mailed() == [["Baker", "Deli"]]


def test_such_a_receipt_also_follows_the_email_that_it_missed(sold, mailed):
    sold.receipt("Baker", 2)
    sold.deliver(seconds=61)

    sold.receipt("Deli", 2, is_plain=True)
    sold.deliver()

    assert mailed() == [["Baker"], ["Deli"]]


def test_if_all_are_such_there_is_no_email(sold, mailed):
    for store in "Baker", "Deli":
        sold.receipt(store, 2, is_plain=True)
        sold.deliver()

    assert sold.deliver(minutes=5) == [("ready", "sent"), ("receipt", "skipped")]
    assert mailed() == []


def test_pruning_forgets_them_all_and_a_republished_one_is_not_sent_again(sold_with, mailed):
    sold = sold_with(notice_retention=24 * 3600)
    issued = {"issued_at": sold.rig.service.database.clock().isoformat()}
    sold.receipt("Baker", 2, **issued)
    sold.receipt("Deli", 2, **issued)
    sold.deliver()
    sold.deliver(days=3)

    sold.rig.prune()
    sold.receipt("Deli", 2, **issued)

    assert sold.deliver(minutes=5) == []
    assert sold.rig.sql("SELECT id FROM receipts") == []
    assert mailed() == [["Baker", "Deli"]]


@pytest.mark.parametrize("in_the_backup", [0, 1])
def test_a_restore_sends_none_of_the_lost_time_again_but_does_send_a_latecomer(
    sold, mailpit, mailed, back_up, in_the_backup
):
    stores = ["Baker", "Deli"]
    for store in stores[:in_the_backup]:
        sold.receipt(store, 3)
    backup = back_up(sold.rig)
    for store in stores[in_the_backup:]:
        sold.receipt(store, 3)
    sold.deliver(seconds=61)
    beat(sold.rig)

    restored = News(backup.restore(smtp_url=mailpit.smtp_url))
    assert recover(restored.rig).keys() == {"notifications"}
    resume(restored.rig)
    restored.receipt("Kiosk", 3)
    restored.deliver()

    assert mailed() == [["Baker", "Deli"], ["Kiosk"]]


def test_a_notice_that_the_last_release_stored_goes_once_and_the_rest_follow(sold, mailed):
    sold.receipt("Baker", 3)
    sold.rig.sql("UPDATE threads SET notices = notices #- '{1,bundle}'")

    for store in "Baker", "Deli", "Kiosk":
        sold.receipt(store, 3)
    sold.deliver(seconds=61)

    assert mailed() == [["Baker"], ["Deli", "Kiosk"]]


@pytest.fixture
def letter_from(sold_with, mailpit, tmp_path):
    """The email of two receipts in a mall that has these templates of its own."""

    def send(templates):
        (folder := tmp_path / "emails").mkdir()
        for name, text in templates.items():
            (folder / name).write_text(text)
        sold = sold_with(mail_templates=folder)
        sold.receipt("Baker", 2)
        sold.receipt("Deli", 2)
        sold.deliver()
        [_, letter] = mailpit.letters()
        return letter

    return send


BELEG = "Beleg von {{ receipt.seller.name }}\nSumme: {{ receipt.gross | money }}"


def test_the_malls_own_receipt_template_words_each_receipt_and_the_subject(letter_from):
    own_page = "<p>{{ receipt.seller.name }}</p>"

    letter = letter_from({"receipt.txt": BELEG, "receipt.html": own_page})

    assert letter["Subject"] == "Beleg von Baker (+1)"
    worded = ["Beleg von Baker", "Summe: $8.00", "", "Beleg von Deli", "Summe: $8.00"]
    assert text_of(letter).splitlines()[4:11] == [*worded[:3], "----------", *worded[2:]]
    assert "<p>Beleg von Deli<br>Summe: $8.00</p>" in letter.get_body(("html",)).get_content()


def test_the_mall_can_word_the_whole_email_too(letter_from):
    whole = "{{ receipts | length }} Belege\n{{ parts | map(attribute='subject') | join(', ') }}"

    letter = letter_from({"receipt.txt": BELEG, "receipts.txt": whole})

    assert letter["Subject"] == "2 Belege"
    assert "Beleg von Baker, Beleg von Deli" in text_of(letter)


def test_a_template_that_fails_for_one_receipt_gives_way_to_the_built_in_ones(letter_from):
    letter = letter_from({"receipt.txt": "{{ 1 // (receipt.seller.name != 'Deli') }}"})

    assert letter["Subject"] == "Your 2 receipts for order K7M2QX"
    assert sellers_in(text_of(letter)) == ["Baker", "Deli"]


def test_a_faulty_template_for_several_stops_the_start(letter_from):
    with pytest.raises(SettingsError, match="the receipts email cannot be written"):
        letter_from({"receipts.txt": "{{ receipt.number }}"})
