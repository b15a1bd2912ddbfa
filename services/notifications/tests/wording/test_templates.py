"""The mall's name, locale and templates, in both parts of an email."""

import pytest
from alembic import command
from pydantic_settings import SettingsError

from mallbots_chassis.schema import alembic_config, upgrade
from mallbots_chassis.settings import DatabaseSettings
from mallbots_cli.stack.mail import text_of


@pytest.fixture
def letter_with(news_with, mailpit):
    def send(**settings):
        news = news_with(**settings)
        news.customer(name="<b>Zoë</b>")
        news.order("approved", created_at="2099-07-01T22:30:00Z")
        news.deliver()
        return mailpit.letters()[-1]

    return send


def test_both_parts_are_in_the_malls_name_locale_and_time_zone(letter_with):
    letter = letter_with(mall_name="Hof & Halle", locale="de-DE", time_zone="Europe/Berlin")

    text, html = text_of(letter), letter.get_body(("html",)).get_content()
    for shown in "9,00\u00a0$", "2. Juli, 00:30 CEST":
        assert shown in text
        assert shown in html
    assert ("Hello <b>Zoë</b>," in text, "Hof & Halle" in text) == (True, True)
    assert ("<b>" in html, "Hof &amp; Halle" in html) == (False, True)


def test_an_operator_replaces_a_template_as_notepad_saves_it(letter_with, tmp_path):
    (folder := tmp_path / "emails").mkdir()
    saved = "\ufeffDanke, {{ name }}\r\nSumme: {{ order.total | money }}\r\n"
    (folder / "approved.txt").write_bytes(saved.encode())

    letter = letter_with(mail_templates=folder)

    assert letter["Subject"] == "Danke, <b>Zoë</b>"
    assert "<p>Summe: $9.00</p>" in letter.get_body(("html",)).get_content()


def test_a_template_can_use_every_name_that_the_docs_have_promised(letter_with, tmp_path):
    promised = [
        "name, mall_name, mall_logo, slot, place, hours, collect_by, min_age, weighed, substituted",
        "reason, missing, refunded, order.code, order.picked_total, order.total | money",
        "item.name, item.picked, item.amount, item.substitute, item.quantity | of(item.unit)",
        "at | moment, at.date() | day, slot and slot | slot",
    ]
    text = "".join("{{" + name + "}}\n" for names in promised for name in names.split(", "))
    (folder := tmp_path / "emails").mkdir()
    (folder / "approved.txt").write_text(f"Ours\n{{% set item = order.items[0] %}}{text}")
    (folder / "approved.html").write_text('{% extends "email.html" %}')

    letter = letter_with(mail_templates=folder)

    assert (letter["Subject"], "3 x" in text_of(letter)) == ("Ours", True)


def test_a_template_that_fails_for_one_order_gives_way_to_the_built_in_one(letter_with, tmp_path):
    (folder := tmp_path / "emails").mkdir()
    (folder / "approved.txt").write_text("{{ 1 // (order.total - 900) }}")

    assert letter_with(mail_templates=folder)["Subject"] == "Your order K7M2QX is confirmed"


@pytest.mark.parametrize(
    ("name", "said"), [("ready.html", "ready email .* 'totl'"), ("redy.txt", "redy.txt is not")]
)
def test_a_faulty_template_stops_the_start(news_with, tmp_path, name, said):
    (folder := tmp_path / "emails").mkdir()
    (folder / name).write_text("{{ totl }}")

    with pytest.raises(SettingsError, match=said):
        news_with(mail_templates=folder)


def test_the_setting_alone_decides_on_html_also_in_a_mall_that_began_on_the_first_release(
    letter_with, databases
):
    url = databases.empty()
    with alembic_config("mallbots_notifications", DatabaseSettings(database_url=url)) as config:
        command.upgrade(config, "notifications_0001")
    upgrade("mallbots_notifications", DatabaseSettings(database_url=url))
    copy = databases.copy_of(url)

    assert letter_with(database_url=url, mail_html=False).get_content_type() == "text/plain"
    assert letter_with(database_url=copy).is_multipart()
