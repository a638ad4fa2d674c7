"""Drives the page in Chromium, and checks what it shows."""

import re
import shutil
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, BrowserContext, ConsoleMessage, Page, Playwright, expect

BLANK = "healthz"
"""The cheapest page to open, for a test that goes straight on to a table."""

_AXE = Path(__file__).parents[1] / "node_modules" / "axe-core" / "axe.min.js"

# Chromium logs each refusal and lost connection, which the page handles and tests cause on purpose.
_HANDLED = re.compile(r"WebSocket connection to|Failed to load resource: net::")

# Each window would load its address bar's pop-ups, at a quarter of a short test's cost. The flag
# replaces Playwright's own, so the lines after the first repeat those of its list that matter.
_UNWANTED = (
    *("WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "SpareRendererForSitePerProcess"),
    *("PaintHolding", "HttpsUpgrades", "LensOverlay", "MediaRouter", "OptimizationHints"),
    *("HttpsFirstBalancedModeAutoEnable", "NetworkTimeServiceQuerying", "PreconnectToSearch"),
    *("AimEnabled", "AvoidCorsURLLoaderRestartOnRedirect", "ThirdPartyStoragePartitioning"),
    *("DestroyProfileOnBrowserClose", "AvoidUnnecessaryBeforeUnloadCheckSync"),
)

# With no graphics card, emulating one costs more than all the rest of a test.
CHROMIUM_FLAGS = ("--disable-gpu", f"--disable-features={','.join(_UNWANTED)}")

_SETTLED = """() => Promise.allSettled(
  document.getAnimations()
    .filter((animation) => animation.effect.getComputedTiming().endTime < 1000)
    .map((animation) => animation.finished)
)"""

_AUDIT = """async () => {
  const tags = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"];
  // axe can't judge text on a gradient. Plain felt has its lightest colour, the worst case.
  const felts = [...document.querySelectorAll(".felt")];
  for (const felt of felts) felt.style.backgroundImage = "none";
  const {violations, inapplicable} =
    await axe.run({runOnly: tags, resultTypes: ["violations"], preload: false});
  for (const felt of felts) felt.style.backgroundImage = "";
  if (inapplicable.some((rule) => rule.id === "color-contrast")) return ["axe saw no text"];
  return violations.flatMap((rule) =>
    rule.nodes.map((node) => `${rule.id} at ${node.target}: ${node.failureSummary}`));
}"""

_OVERFLOW = """() => {
  const found = [];
  const page = document.documentElement;
  if (page.scrollWidth > innerWidth || page.scrollHeight > innerHeight) found.push("the page");
  for (const element of document.querySelectorAll(".table-screen :is(button, .card)")) {
    if (!element.checkVisibility({visibilityProperty: true, opacityProperty: true})) continue;
    if (element.closest(".sr-only, .result-body, .lobby")) continue;
    const {left, top, right, bottom} = element.getBoundingClientRect();
    if (left < -1 || top < -1 || right > innerWidth + 1 || bottom > innerHeight + 1) {
      found.push(element.outerHTML.slice(0, 120));
    }
  }
  return found;
}"""


def launch_chromium(
    playwright: Playwright, whole: bool = False, flags: Sequence[str] = ()
) -> Browser:
    """The Chromium on PATH, or else Playwright's own.

    Unless it must be `whole`, its headless shell comes first: the same engine without windows and
    toolbars, which takes a quarter off a test's time.
    """
    return playwright.chromium.launch(**_launch_options(whole, flags))


def launch_chromium_with_profile(playwright: Playwright, folder: Path) -> BrowserContext:
    """The whole Chromium with its storage in `folder`. Any other context keeps it in memory."""
    return playwright.chromium.launch_persistent_context(folder, **_launch_options(True))


def _launch_options(whole: bool, flags: Sequence[str] = ()) -> dict[str, Any]:
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    found = filter(None, map(shutil.which, names[whole:]))
    return {"executable_path": next(found, None), "args": [*CHROMIUM_FLAGS, *flags]}


def watch_for_faults(context: BrowserContext) -> list[str]:
    """A list that gathers the errors, missing texts and missing files of a context's pages."""
    faults: list[str] = []

    def on_console(message: ConsoleMessage) -> None:
        if message.type != "error" or _HANDLED.search(message.text):
            return
        url = message.location.get("url", "")
        refused = "Failed to load resource" in message.text and "status of 500" not in message.text
        if not refused or re.search(r"\.(js|css|svg|png)$", url):
            faults.append(f"{message.text} ({url})")

    context.on("console", on_console)
    context.on("weberror", lambda event: faults.append(event.error.stack or str(event.error)))
    return faults


def base_url(page: Page) -> str:
    """The address of the front page of the server that `page` is on."""
    return str(page.evaluate("new URL('.', document.baseURI).href"))


def new_table(
    page: Page,
    game: str,
    seats: Sequence[object],
    rules: Mapping[str, object] | None = None,
    **more: Any,
) -> str:
    """Create a table as the page's player, open it, and return its id.

    A seat is as in the protocol, or for short "me", "open" or the name of a bot.
    """

    def spelled(seat: object) -> object:
        if not isinstance(seat, str):
            return seat
        return {"kind": seat} if seat in ("me", "open") else {"kind": "bot", "bot": seat}

    base = base_url(page)
    body = {"game": game, "seats": [spelled(seat) for seat in seats], "rules": rules or {}, **more}
    answer = page.request.post(f"{base}api/tables", data=body)
    assert answer.ok, answer.text()
    table: str = answer.json()["id"]
    page.goto(f"{base}t/{table}")
    return table


def take_seat(page: Page, table: str, name: str = "") -> None:
    """Open an invitation and accept it, as a guest does."""
    page.goto(f"{base_url(page)}t/{table}")
    page.get_by_label("Your name").fill(name)
    page.get_by_role("button", name="Take a seat").click()


def resign(page: Page) -> None:
    """Resign through the menu."""
    page.get_by_role("button", name="Menu").click()
    page.get_by_role("dialog", name="Menu").get_by_role("button", name="Resign").click()
    page.get_by_role("dialog", name="Resign").get_by_role("button", name="Resign").click()


def wait_for_status(page: Page, *statuses: str) -> None:
    """Wait until the table on the page has one of `statuses`."""
    pattern = re.compile(f"^({'|'.join(statuses)})$")
    expect(page.locator(".table-screen")).to_have_attribute("data-status", pattern)


def next_frame(page: Page) -> None:
    """Wait until the page has drawn again, so that a player never looks twice at one picture."""
    page.evaluate("() => new Promise(requestAnimationFrame)")


@cache
def _axe_source() -> str:
    return _AXE.read_text(encoding="utf-8")


def assert_accessible(page: Page) -> None:
    """axe-core finds nothing against WCAG 2.2 AA or its own best practices."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(f"() => {{ {_axe_source()} }}")
    page.evaluate(_SETTLED)
    violations = page.evaluate(_AUDIT)
    assert not violations, "\n".join(violations)


def assert_fits(page: Page) -> None:
    """Nothing scrolls, and no card or button of the table lies outside the window."""
    page.evaluate(_SETTLED)
    outside = page.evaluate(_OVERFLOW)
    assert not outside, f"Too large for {page.viewport_size}: {outside}"
