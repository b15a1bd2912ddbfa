"""Someone who never waits for a page, on a network that is slow and loses answers.

A seed fixes what they do and how long they hesitate. The browser's timing is not fixed, so a
failure prints the story of its run.
"""

import json
import os
import time
from contextlib import suppress
from random import Random

from playwright.sync_api import Error

from tests.support.network import Network

SEEDS = [int(seed) for seed in os.environ.get("SEEDS", "1").split()]

# Reports what is visible when a button is pressed, before the console's scripts run. Of two fields
# with one name, it gives the first.
_CAMERA = """addEventListener("submit", ({ submitter }) => {
  const fields = [...document.querySelectorAll("main :is(input:not([type=hidden]), select)")];
  const shown = (field) => field.type === "checkbox" ? field.checked : field.value;
  const name = (field) => `${field.closest("li")?.id ?? ""} ${field.name}`.trim();
  const rows = [...document.querySelectorAll("main li[id]")];
  console.debug("pressed " + JSON.stringify({
    at: Date.now() / 1000,
    button: submitter?.ariaLabel ?? submitter?.innerText ?? "",
    text: document.querySelector("main").innerText,
    rows: Object.fromEntries(rows.map((row) => [row.id, row.innerText])),
    fields: Object.fromEntries(fields.reverse().map((field) => [name(field), shown(field)])),
  }));
}, true)"""


class Erratic(Network):
    """While it `is_bad`, an exchange takes up to two seconds, and one answer in eight is lost."""

    def __init__(self, seed):
        super().__init__()
        self.is_bad = False
        self._draw = Random(seed)
        # When the request was carried out after which `is_done` first held.
        self.is_done, self.done_at = lambda: False, None

    def lets_in(self, line):
        return self._survives(line, loss=1 / 25)

    def lets_out(self, line):
        if line.startswith("POST") and self.done_at is None and self.is_done():
            self.done_at = time.time()
        return self._survives(line, loss=1 / 8)

    def _survives(self, line, loss):
        if not self.is_bad:
            return True
        time.sleep(self._draw.random() ** 2)
        # Without its scripts a page is a plain form, which is another test's concern.
        return "/assets/" in line or self._draw.random() > loss


class Hurried:
    def __init__(self, person, network, seed, path):
        self.draw, self.network, self.story = Random(seed), network, []
        self._path, self._context = path, person.page.context
        self._context.add_init_script(_CAMERA)
        self._person = person
        # What the screen showed at each press, with the number of its tab.
        self.presses = []
        self.tabs = []
        self.tab = self._adopt(person.page)
        self.tab.goto(path)

    @property
    def number(self):
        return self.tabs.index(self.tab)

    def rush(self, deeds, until, steps=30):
        """`deeds` maps each thing that they may do to how often they do it."""
        deeds = {self.reload: 2, self.change_tabs: 2} | deeds
        self.network.is_bad, self.network.is_done, self.network.done_at = True, until, None
        for _ in range(steps):
            [deed] = self.draw.choices(list(deeds), list(deeds.values()))
            self.story.append(f"tab {self.number}: {deed.__name__}")
            self.try_to(deed)
            self.tab.wait_for_timeout(self.draw.choice([0, 0, 100, 400, 1200]))
            if until():
                break
        self.network.is_bad = False

    def insist(self, deed, until):
        """On a good network again, they must be able to get it done."""
        for _ in range(40):
            if until():
                return
            self.try_to(deed)
            self.tab.wait_for_timeout(700)
        raise AssertionError(self.tell("it cannot be finished", self.tab.inner_text("main")))

    def try_to(self, deed):
        """What they reach for may have gone, or be frozen."""
        if self.tab.url.startswith("chrome-error"):
            self.reload()
        with suppress(Error):
            deed()

    def reload(self):
        for _ in range(10):
            with suppress(Error):
                if self.tab.url == "about:blank":
                    return self.tab.goto(self._path, timeout=20_000)
                return self.tab.reload(timeout=20_000)
            self.tab.wait_for_timeout(500)  # They read the browser's own error page.
        raise AssertionError(self.tell("the page does not load"))

    def change_tabs(self):
        if len(self.tabs) == 1:
            self.tab = self._adopt(self._context.new_page())
            self.reload()
        else:
            self.tab = self.tabs[1 - self.number]

    def tap(self, name):
        self.story.append(f"  taps {name}")
        self.tab.get_by_role("button", name=name).first.click(no_wait_after=True)

    def type(self, field, text, then=None):
        """Key by key, over what the field holds. Perhaps they press Enter or Tab afterwards."""
        then = then or self.draw.choice(["Enter", "Tab", ""])
        self.story.append(f"  types {text!r} {then}")
        field.click()
        self.tab.keyboard.press("Control+A")
        self.tab.keyboard.type(text, delay=self.draw.choice([0, 40]))
        assert field.input_value() == text, self.tell(f"{text!r} became {field.input_value()!r}")
        if then:
            self.tab.keyboard.press(then)

    def screens_at(self, button):
        self.tab.wait_for_timeout(0)  # Takes in the reports that are on their way.
        return [screen for screen in self.presses if screen["button"].startswith(button)]

    def screens_that_may_have_done_it(self, button):
        """A later press, made while the answer was on its way, excuses nothing."""
        done_at = self.network.done_at or time.time()
        return [screen for screen in self.screens_at(button) if screen["at"] <= done_at]

    def tell(self, *facts):
        return "\n".join(map(str, [*self.story, *facts]))

    def _adopt(self, tab):
        number = len(self.tabs)

        def note(message):
            if message.text.startswith("pressed "):
                self.presses.append(
                    json.loads(message.text.removeprefix("pressed ")) | {"tab": number}
                )

        tab.set_default_timeout(1500)
        tab.on("console", note)
        tab.on("dialog", lambda dialog: dialog.accept())
        tab.on("pageerror", lambda error: self._person.faults.append(error.message))
        self.tabs.append(tab)
        return tab
