"""Firefox and Safari's engine, driven by Selenium, and what a person does in one."""

import os
import shutil
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

from selenium import webdriver
from selenium.common.exceptions import (
    ElementClickInterceptedException,
    StaleElementReferenceException,
    TimeoutException,
)
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from support.browsing import BETWEEN_TAPS
from support.computers import GECKODRIVER, OLDEST_FIREFOX

LAPTOP, PHONE = (1280, 820), (500, 900)
"""No desktop window is as narrow as a phone, but this one has a phone's layout."""

# Each is one script, so that no redrawing falls between finding an element and reading it.
_CONTROL = """const [selector, name] = arguments;
const nameOf = (control) => control.getAttribute("aria-label") ?? (control.labels?.[0] ?? control).textContent;
const controls = [...(document.querySelector("dialog[open]") ?? document).querySelectorAll(selector)].filter(
  (control) => control.getClientRects().length && !control.disabled && nameOf(control).trim().startsWith(name));
return controls.find((control) => nameOf(control).trim() === name) ?? controls[0];"""
_TEXTS = """return [...document.querySelectorAll(arguments[0])]
  .filter((part) => part.getClientRects().length).map((part) => part.innerText);"""
_IS_READY = """if (!window.faults) {
  window.faults = [];
  for (const type of ["error", "unhandledrejection", "securitypolicyviolation"]) {
    addEventListener(type, (event) => faults.push(String(event.message ?? event.reason ?? event.violatedDirective)));
  }
}
return document.readyState === "complete" && !document.body.hasAttribute("aria-busy");"""


@contextmanager
def firefox(program="firefox-esr", driver=GECKODRIVER):
    options = webdriver.FirefoxOptions()
    options.binary_location = str(shutil.which(program))
    options.add_argument("-headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(str(driver))) as browser:
        yield browser


def oldest_firefox():
    return firefox(OLDEST_FIREFOX, OLDEST_FIREFOX.parents[1] / "geckodriver")


@contextmanager
def webkit():
    with _virtual_screen() as display:
        service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"), env=os.environ | {"DISPLAY": display})
        with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as browser:
            yield browser


@contextmanager
def _virtual_screen():
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1400x1000x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            yield f":{screen.stdout.readline().strip()}"
        finally:
            screen.terminate()


class Window:
    """One window of a browser. Each step waits until it can be done, and fails if a script has thrown."""

    def __init__(self, browser, link, size, pictures: Path):
        self._browser, self._pictures = browser, pictures
        browser.switch_to.new_window("window")
        self._handle = browser.current_window_handle
        browser.set_window_size(*size)
        browser.get(link)

    def press(self, name, kind="button, a, summary"):
        time.sleep(BETWEEN_TAPS / 1000)
        self._until(lambda: (control := self._control(kind, name)) and not control.click(), f"nothing is called {name}")

    def write(self, label, keys):
        self._until(lambda: self._control("input, textarea", label), f"no field is called {label}").send_keys(keys)

    def choose_file(self, path):
        """A browser's own file chooser cannot be driven, so the file is given to its field."""
        field = self._until(lambda: self._browser.find_element(By.CSS_SELECTOR, "[type=file]"), "no file is asked for")
        field.send_keys(str(path))

    def shows(self, words, within="body"):
        self._until(lambda: any(words in text for text in self._texts(within)), f"{within} does not show {words}")

    def shows_no(self, selector):
        self._until(lambda: not self._texts(selector), f"{selector} is still there")

    def link_to(self, name):
        return self._until(lambda: self._control("a", name), f"no link is called {name}").get_attribute("href")

    def picture(self, name):
        """Keep a screenshot, of a page that does not scroll sideways."""
        self._until(lambda: True, "the page is busy")
        time.sleep(0.5)  # WebKit gives what it last painted.
        self._browser.save_screenshot(self._pictures / f"{name}.png")
        assert self._browser.execute_script("return document.documentElement.scrollWidth <= innerWidth")

    def _texts(self, selector):
        return self._browser.execute_script(_TEXTS, selector)

    def _control(self, kind, name):
        return self._browser.execute_script(_CONTROL, kind, name)

    def _until(self, found, complaint):
        self._browser.switch_to.window(self._handle)
        passing = (StaleElementReferenceException, ElementClickInterceptedException)
        waiting = WebDriverWait(self._browser, 30, poll_frequency=0.1, ignored_exceptions=passing)
        try:
            return waiting.until(lambda browser: browser.execute_script(_IS_READY) and found(), complaint)
        except TimeoutException:
            self._browser.save_screenshot(self._pictures / "failure.png")
            raise
        finally:
            assert self._browser.execute_script("return window.faults ?? []") == []
