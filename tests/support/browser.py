"""Real Chromium, which can reach nothing but loopback."""

import os
import shutil
import sysconfig
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

from tests.support.debian import unpacked

PHONE = {"width": 390, "height": 760}
SMALLEST_PHONE = {"width": 320, "height": 568}
DESKTOP = {"width": 1280, "height": 800}
_PATIENCE_MS = 60_000
_FLAGS = ["--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]


@contextmanager
def chromium():
    expect.set_options(timeout=_PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(args=[*_FLAGS, "--no-proxy-server"], **_program())


def _program():
    for name in ("chromium", "google-chrome", "chromium-browser"):
        if found := shutil.which(name):
            return {"executable_path": found}
    libraries = unpacked("chromium-headless-shell") / "usr/lib"
    path = libraries / sysconfig.get_config_var("MULTIARCH")
    return {
        "executable_path": libraries / "chromium/chromium-headless-shell",
        "env": os.environ | {"LD_LIBRARY_PATH": f"{path}:{path}/pulseaudio"},
    }


class Person:
    """Someone at the console, in a browser window of their own."""

    def __init__(self, context, url):
        self.page = context.new_page()
        self.page.set_default_timeout(_PATIENCE_MS)
        self.faults = []
        self.page.on("pageerror", lambda error: self.faults.append(error.message))
        self.page.on("request", self._must_be_local)
        self._url = url

    def sign_in(self, account):
        self.page.goto("/")
        self.page.get_by_role("link", name="Sign in", exact=True).click()
        self.page.locator(f"button[value={account}]").click()
        expect(self.button("Sign out")).to_be_visible()
        return self

    def open(self, path):
        return self.page.goto(path)

    def button(self, name):
        return self.page.get_by_role("button", name=name).first

    def follow(self, name):
        self.page.get_by_role("link", name=name).first.click()

    def fill(self, label, text):
        self.page.get_by_label(label).last.fill(text)

    def search(self, text):
        self.page.get_by_role("searchbox").fill(text)
        self.page.keyboard.press("Enter")

    def sees(self, text):
        expect(self.page.locator("main")).to_contain_text(text, use_inner_text=True)

    def has_in_view(self, text):
        """Wholly inside the window, without scrolling."""
        shown = self.page.locator("main").get_by_text(text).filter(visible=True).last
        expect(shown).to_be_in_viewport(ratio=0.99)

    def does_not_see(self, text):
        expect(self.page.locator("main")).not_to_contain_text(text, use_inner_text=True)

    def _must_be_local(self, request):
        # The issuer's own page is not the console's.
        if self.page.url.startswith(self._url) and not request.url.startswith("http://127.0.0.1:"):
            self.faults.append(f"asked for {request.url}")
