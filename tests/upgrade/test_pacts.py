"""What the last release's consumers expect of today's providers."""

import json
from dataclasses import dataclass

import pytest

from tests.contracts.provider import BrokenContract, Provider
from tests.upgrade.releases import ROOT


@dataclass(frozen=True)
class Excuse:
    """An interaction of the last release that today's provider breaks on purpose."""

    # As in its file's name, such as "console-depot".
    pact: str
    description: str
    # Words from the row that announces it, under Breaks in CHANGELOG.md.
    announced_as: str


# Empty this at each release.
EXCUSES = [
    Excuse(pact, f"{call} once a price is from the first release", "the old-prices routes")
    for pact, call in [
        ("cli-stores", "Client.old_prices as admin"),
        ("cli-stores", "Client.correct_old_prices as admin"),
        ("cli-stores", "Client.keep_old_prices as admin"),
        ("console-stores", "StoresApi.old_prices as merchant"),
    ]
]


@pytest.fixture
def start_provider(start_service, cards_settings, monkeypatch):
    monkeypatch.setenv("PACT_DO_NOT_TRACK", "true")

    def start(name):
        settings = cards_settings if name == "payments" else {}
        # The pacts' webhook is on loopback, and is never called.
        return Provider(start_service(name, webhook_allow_private=True, **settings))

    return start


def provider_of(pact):
    return pact.stem.rpartition("-")[2]


def descriptions_in(pact):
    return {each["description"] for each in json.loads(pact.read_bytes())["interactions"]}


def copy_with_only(descriptions, pact, folder):
    content = json.loads(pact.read_bytes())
    kept = [each for each in content["interactions"] if each["description"] in descriptions]
    copy = folder / pact.name
    copy.write_text(json.dumps(content | {"interactions": kept}), encoding="utf-8")
    return copy


def copy_without_the_excused(pact, folder):
    excused = {excuse.description for excuse in EXCUSES if excuse.pact == pact.stem}
    return copy_with_only(descriptions_in(pact) - excused, pact, folder)


def announced_breaks():
    newest_entry = (ROOT / "CHANGELOG.md").read_text(encoding="utf-8").split("\n## ")[1]
    return newest_entry.partition("### Breaks")[2].partition("\n### ")[0]


def test_every_interaction_without_an_excuse_is_kept(release, start_provider, tmp_path):
    released = sorted((release.source / "contracts/pacts").glob("*.json"))
    pacts = [copy_without_the_excused(pact, tmp_path) for pact in released]
    assert pacts

    broken = []
    for name in sorted(set(map(provider_of, pacts))):
        try:
            start_provider(name).verify_files([pact for pact in pacts if provider_of(pact) == name])
        except BrokenContract as breach:
            broken.append(f"{name}: {breach}")
    assert not broken, "\n".join(broken)


@pytest.mark.parametrize("excuse", EXCUSES, ids=lambda excuse: excuse.description)
def test_an_excuse_is_announced_and_needed(excuse, release, start_provider, tmp_path):
    pact = release.source / f"contracts/pacts/{excuse.pact}.json"
    assert excuse.description in descriptions_in(pact)
    assert excuse.announced_as in announced_breaks()
    provider = start_provider(provider_of(pact))

    with pytest.raises(BrokenContract):
        provider.verify_files([copy_with_only({excuse.description}, pact, tmp_path)])
