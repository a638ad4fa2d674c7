"""One person at one browser, who waits for what they expect to see and uses real input."""

import math
import time

from selenium.common import exceptions
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.wait import WebDriverWait

PATIENCE = 45  # Only a failing journey waits this many seconds.

_KEYS = {"ArrowLeft": Keys.LEFT, "ArrowRight": Keys.RIGHT, "BracketLeft": "[", "Enter": Keys.ENTER}

# The page may redraw or cover an element between finding it and using it.
_NOT_YET = (
    exceptions.StaleElementReferenceException,
    exceptions.ElementClickInterceptedException,
    exceptions.ElementNotInteractableException,
)

_FIND = """(selector, text) => [...document.querySelectorAll(selector)].find((element) =>
  element.getClientRects().length > 0 && !element.closest("[inert]")
    && (element.getAttribute("aria-label") ?? element.textContent).includes(text)) ?? null"""


class Visitor:
    """`base_url` is the front page. `faults` is a list that the page's errors are added to.

    Pictures are saved only if there is a `shots` path, with which each file's name then begins.
    """

    def __init__(self, driver, base_url, faults, shots=None):
        self.driver, self.base_url, self.faults, self._shots = driver, base_url, faults, shots

    @property
    def url(self):
        return self.driver.current_url

    def open(self, path=""):
        # Opening the same address would reload it, and on the site start Python once more.
        if self.url != self.base_url + path:
            self.driver.get(self.base_url + path)

    def reload(self):
        """Firefox's driver reloads as Shift-F5 does, which goes past a service worker."""
        if self.driver.name != "firefox":
            return self.driver.refresh()
        self.evaluate("() => { document.body.id = 'old'; location.reload(); }")
        return self.until("the reload", lambda: not self.find("#old"))

    def evaluate(self, function, *arguments):
        """Call a JavaScript function in the page, and wait for it if it is async."""
        return self.driver.execute_script(f"return ({function})(...arguments)", *arguments)

    def until(self, what, condition, seconds=PATIENCE):
        """The first true value of `condition()`. An error on the page ends the wait."""
        wait = WebDriverWait(self.driver, seconds, 0.08, _NOT_YET)
        try:
            result = wait.until(lambda _: self.faults or condition())
        except exceptions.TimeoutException:
            shown = self.evaluate("() => [document.body.innerText, window.warnings].join()")
            self.shoot("failure")
            raise AssertionError(f"Waited in vain for {what} at {self.url}:\n{shown}") from None
        assert not self.faults, "\n".join(self.faults)
        return result

    def find(self, selector, text=""):
        """The first such element on show whose label or text contains `text`, or None."""
        return self.evaluate(_FIND, selector, text)

    def see(self, selector, text=""):
        return self.until(f"{selector} {text}", lambda: self.find(selector, text))

    def click(self, selector, text="", *, then, seconds=PATIENCE):
        """Click until the selector `then` is on show.

        The page ignores a click that comes so soon after a new screen that it may be a double tap.
        """

        last_click = -math.inf

        def clicked():
            nonlocal last_click
            if shown := self.find(then):
                return shown
            if time.monotonic() > last_click + 0.4 and (element := self.find(selector, text)):
                element.click()
                last_click = time.monotonic()
            return None

        return self.until(f"{then} after a click on {selector} {text}", clicked, seconds)

    def click_at(self, x, y):
        actions = ActionChains(self.driver, duration=0)
        actions.w3c_actions.pointer_action.move_to_location(round(x), round(y)).click()
        actions.perform()

    def press(self, key):
        """`key` is a character, or a code such as "KeyA" or "Enter"."""
        self.type(_KEYS.get(key) or key.removeprefix("Key").lower())

    def type(self, text):
        ActionChains(self.driver).send_keys(text).perform()

    def fill(self, field, text):
        self.evaluate("(field) => { field.focus(); field.select(); }", field)
        self.type(text)

    def field(self, label):
        """The text or number box with this label."""
        find = """(label) => [...document.querySelectorAll("input")].find((field) =>
          [field.ariaLabel, field.labels[0]?.textContent].some((text) => text?.includes(label)))"""
        return self.until(f"the field {label}", lambda: self.evaluate(find, label))

    def shoot(self, name):
        if self._shots:
            self.driver.save_screenshot(f"{self._shots}-{name}.png")
