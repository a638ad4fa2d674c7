"""Plays Spit and Speed on the page as a person would: by looking at it, and with real input."""

import itertools
import time
from collections.abc import Sequence
from typing import Any

from playwright.sync_api import Page

from harness.browser import next_frame
from spitsplit import fits

# Only what is on the screen: the cards' faces, and which of them are ours to touch.
_LOOK = """() => {
  const table = document.querySelector(".race-table");
  if (!table || document.querySelector("[data-test=result]")) return null;
  const face = (place) => place.querySelector(".race-top:not([hidden])")?.dataset.card ?? null;
  const spot = (place) => {
    const box = place.querySelector(".race-stack").getBoundingClientRect();
    return {
      seat: Number(place.dataset.seat), index: Number(place.dataset.index), card: face(place),
      x: box.x + box.width / 2, y: box.y + box.height / 2, height: box.height,
      key: place.querySelector(".race-key").textContent,
      turning: "turning" in place.dataset,
      stacked: Number(place.querySelector(".race-badge")?.textContent.slice(1) || 1),
      depth: Number(place.querySelector(".race-edge").style.getPropertyValue("--depth")),
      locked: Boolean(place.closest("[data-locked]")),
    };
  };
  return {
    game: table.dataset.game, status: table.dataset.status, open: "open" in table.dataset,
    // For one frame a played card is only moved onto its pile, and the faces are out of date.
    settled: !table.querySelector(".race-top[style*=transform]"),
    slots: [...table.querySelectorAll("button.race-slot")].map(spot),
    piles: [...table.querySelectorAll("button.race-pile")].map(spot),
  };
}"""

_RULES = """async () => {
  const main = document.querySelector("script[type=module]").src;
  const load = window.importInPage ?? ((url) => import(url));
  const backend = await load(new URL("backend/index.js", main).href);
  return (await backend.table(location.href.match(/[/]t[/]([^/?#]+)/)[1])).rules;
}"""

_KEYS = {"←": "ArrowLeft", "→": "ArrowRight", "[": "BracketLeft"}

Json = dict[str, Any]
_rules_by_url: dict[str, Json] = {}
_turns = itertools.count()


def look(page: Page) -> Json | None:
    """Our slots and the centre piles as drawn, or None when no board is in play."""
    seen: Json | None = page.evaluate(_LOOK)
    return seen


def key_of(spot: Json) -> str:
    """The code of the key that the board shows on a spot."""
    cap = spot["key"].split(" · ")[0]
    return _KEYS.get(cap, f"Key{cap}")


def press(page: Page, spot: Json, how: str) -> None:
    """Click, touch or press the key of one of the spots that `look` gave."""
    if how == "keys":
        page.keyboard.press(key_of(spot))
    elif how == "touch":
        # Below the middle: face to face, each player has their own half of a centre pile.
        page.touchscreen.tap(spot["x"], spot["y"] + 0.3 * spot["height"])
    else:
        page.mouse.click(spot["x"], spot["y"])


def _has_use(slot: Json, seen: Json, rules: Json) -> bool:
    card = slot["card"]
    if card is None or slot["turning"] or slot["locked"]:
        return False
    if card == "":
        return True
    tops = [pile["card"] for pile in seen["piles"] if pile["card"]]
    if any(fits(card, top, wrap=rules["wrap"], same_rank=rules["same_rank"]) for top in tops):
        return True
    if seen["game"] == "speed":
        return False
    others = [s["card"] for s in seen["slots"] if s["seat"] == slot["seat"] and s is not slot]
    if rules["stacking"] and any(other and other[0] == card[0] for other in others):
        return True
    return None in others and slot["depth"] >= slot["stacked"]


def choose(page: Page) -> Json | None:
    """The spot to press now, if any. Of `page` it needs only `evaluate` and `url`."""
    seen = look(page)
    if not seen or not seen["slots"]:
        return None
    if seen["status"] == "taking":
        smaller: Json = min(seen["piles"], key=lambda pile: pile["depth"])
        return smaller
    if not (seen["open"] and seen["settled"]):
        return None
    if page.url not in _rules_by_url:
        _rules_by_url[page.url] = page.evaluate(_RULES)
    usable = [slot for slot in seen["slots"] if _has_use(slot, seen, _rules_by_url[page.url])]
    # Going round the slots leaves each new card time to be read.
    return usable[next(_turns) % len(usable)] if usable else None


def step(page: Page, how: str = "click") -> bool:
    """Make one real input if there is one to make.

    As for a person, a press on a card in the instant that it appears does nothing.
    """
    spot = choose(page)
    if spot:
        press(page, spot, how)
    return bool(spot)


def play_match(pages: Page | Sequence[Page], how: str = "click", timeout: float = 150) -> None:
    """Play on a page, or on each of a list of pages, until all show the result."""
    pages = [pages] if isinstance(pages, Page) else pages
    deadline = time.monotonic() + timeout
    while not all(page.locator("[data-test=result]").count() for page in pages):
        assert time.monotonic() < deadline, f"The match did not end: {look(pages[0])}"
        for page in pages:
            step(page, how)
        next_frame(pages[0])
