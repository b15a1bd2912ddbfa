"""The service that the last release's docs/extending.md describes, on today's chassis."""

from tests.support import loyalty


def test_it_awards_once_withdraws_and_keeps_a_tombstone(release, start_service, tmp_path):
    with loyalty.copied_from(release.source / "docs/extending.md", tmp_path):
        loyalty.check_that_it_awards_once_withdraws_and_keeps_a_tombstone(start_service("loyalty"))
