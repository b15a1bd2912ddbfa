"""Mozilla's own Firefox, through Selenium. Playwright drives only its patched build."""

import os
from contextlib import contextmanager

from selenium import webdriver
from selenium.common.exceptions import WebDriverException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from mallbots_chassis.local.downloads import from_conda

_PACKAGES = ["firefox=157", "geckodriver", "gtk3", "alsa-lib"]


@contextmanager
def firefox(nowhere):
    """All but loopback goes to a dead proxy."""
    programs = from_conda("firefox", "Firefox", _PACKAGES)
    host, port = nowhere.split(":")
    settings = {"type": 1, "failover_direct": False, "allow_bypass": False}
    for scheme in "http", "ssl":
        settings |= {scheme: host, f"{scheme}_port": int(port)}
    options = webdriver.FirefoxOptions()
    options.binary_location = str(programs / "FirefoxApp/firefox")
    options.add_argument("--headless")
    for name, value in settings.items():
        options.set_preference(f"network.proxy.{name}", value)
    libraries = {"LD_LIBRARY_PATH": str(programs.parent / "lib")}
    service = webdriver.FirefoxService(str(programs / "geckodriver"), env=os.environ | libraries)
    with webdriver.Firefox(options, service) as driver:
        yield Window(driver)


class Window:
    """Each step waits until it can be done, since a page may still be changing."""

    def __init__(self, driver):
        self.driver = driver
        self.until = WebDriverWait(driver, 60, 0.1, [WebDriverException]).until

    def click(self, text):
        target = f"(//a|//button|//label)[contains(., '{text}') or contains(@aria-label, '{text}')]"
        self.until(lambda _: self.find(target).click() or True, text)

    def field(self, label):
        return self.until(lambda _: self.find(f"(//label[contains(., '{label}')]/input)[last()]"))

    def fill(self, label, text):
        self.field(label).clear()
        self.field(label).send_keys(text)

    def sees(self, text):
        self.until(lambda _: text in self.find("//body").text, text)

    def find(self, xpath):
        return self.driver.find_element(By.XPATH, xpath)
