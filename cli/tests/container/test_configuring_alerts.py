import pytest
import yaml
from pydantic import ValidationError

from mallbots_cli.container import alertmanager


@pytest.fixture
def configure(tmp_path, monkeypatch):
    def configure(**settings):
        usual = {"smtp_url": "smtp://mail", "alert_email": "ops@example.com"}
        for name, value in (usual | settings).items():
            monkeypatch.setenv(f"MALLBOTS_{name.upper()}", value)
        alertmanager.configure_alerts(tmp_path / "alertmanager.yml")
        config = yaml.safe_load((tmp_path / "alertmanager.yml").read_text())
        return config["route"], config["receivers"][0]["email_configs"][0]

    return configure


def test_the_file_is_private_and_alerts_are_grouped_repeated_and_resolved(configure, tmp_path):
    route, email = configure()

    assert (tmp_path / "alertmanager.yml").stat().st_mode & 0o777 == 0o600
    assert (route["group_by"], route["repeat_interval"]) == (["alertname"], "12h")
    assert (email["to"], email["send_resolved"]) == ("ops@example.com", True)


@pytest.mark.parametrize(
    ("url", "smarthost", "starttls", "forced_tls"),
    [
        ("smtp://mail", "mail:25", False, None),
        ("smtp://[::1]:1025", "[::1]:1025", False, None),
        ("smtp://me:secret@mail", "mail:25", True, None),
        ("smtp+starttls://mail", "mail:587", True, None),
        ("smtp+starttls://mail:465", "mail:465", True, False),
        ("smtps://me:secret@mail", "mail:465", False, None),
        ("smtps://me:secret@mail:2465", "mail:2465", False, True),
    ],
)
def test_each_scheme_has_its_port_and_its_tls(configure, url, smarthost, starttls, forced_tls):
    _, email = configure(smtp_url=url)

    assert (email["smarthost"], email["require_tls"]) == (smarthost, starttls)
    assert email.get("force_implicit_tls") is forced_tls


def test_the_login_is_decoded_and_not_printed(configure, capsys):
    _, email = configure(smtp_url="smtps://me%40example.com:p%40ss+%2F@mail")

    assert (email["auth_username"], email["auth_password"]) == ("me@example.com", "p@ss+/")
    assert "p@ss" not in capsys.readouterr().out


def test_names_and_domains_are_written_in_ascii(configure):
    _, email = configure(mail_from="Café <a@straße.de>", alert_email="b@example.com,c@example.com")

    assert email["from"] == "=?utf-8?b?Q2Fmw6k=?= <a@xn--strae-oqa.de>"
    assert email["to"] == "b@example.com, c@example.com"


@pytest.mark.parametrize(
    "bad",
    [
        {"smtp_url": "https://me:secret@mail"},
        {"alert_email": "ops"},
        {"alert_email": ""},
        {"mail_from": "a@example.com, b@example.com"},
    ],
)
def test_a_bad_setting_is_named_and_not_quoted(configure, bad):
    with pytest.raises(ValidationError, match=next(iter(bad))) as refusal:
        configure(**bad)

    assert "secret" not in str(refusal.value)
