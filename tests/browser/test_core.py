"""What all screens share: the press guard, the question before leaving, and the names of seats."""

import pytest
from playwright.sync_api import expect

from harness.browser import base_url

PHONE = (360, 640)

# Each press of the button swaps it for a new one in the same place, and is counted.
SWAPPING_BUTTON = """({screenChanged}, on) => {
  window.presses = 0;
  const show = () => {
    const button = document.createElement("button");
    button.style.cssText = "position: fixed; inset: 0; width: 100%; height: 100%";
    button.addEventListener("click", () => presses++);
    button.addEventListener(on, () => {
      if (on !== "click") presses++;
      show();
      screenChanged();
    });
    document.getElementById("app").replaceChildren(button);
    button.focus();
  };
  show();
}"""


def call(page, module, function, argument=None):
    """Runs `function` in the page, on the exports of one of its modules."""
    script = f"""async (argument) => {{
      const main = document.querySelector("script[type=module]").src;
      return ({function})(await import(new URL("{module}.js", main)), argument);
    }}"""
    return page.evaluate(script, argument)


@pytest.fixture
def page(open_page):
    page = open_page("rules", PHONE, touch=True)
    page.get_by_role("heading", level=1).wait_for()
    return page


def tap_at(page, *taps):
    """Taps at each (seconds, x, y). The times are stamped on the events, so none is waited for."""
    session = page.context.new_cdp_session(page)
    now = page.evaluate("Date.now() / 1000")
    for seconds, x, y in taps:
        for kind, points in (("touchStart", [{"x": x, "y": y}]), ("touchEnd", [])):
            touch = {"type": kind, "touchPoints": points, "timestamp": now + seconds}
            session.send("Input.dispatchTouchEvent", touch)


@pytest.mark.parametrize("on", ["click", "pointerdown"])
def test_only_the_second_tap_of_a_double_tap_is_ignored(page, on):
    call(page, "lib/press", SWAPPING_BUTTON, on)
    double, elsewhere, later = (0.2, 110, 105), (0.25, 100, 300), (0.8, 100, 300)
    tap_at(page, (0, 100, 100), double, elsewhere, later)
    assert page.evaluate("presses") == 3


@pytest.mark.parametrize(
    ("on", "key"), [("click", "Enter"), ("keydown", "Enter"), ("keydown", " ")]
)
def test_a_held_key_acts_once_and_a_fresh_press_acts_at_once(page, on, key):
    call(page, "lib/press", SWAPPING_BUTTON, on)
    for _ in range(3):
        page.keyboard.down(key)
    page.keyboard.up(key)
    assert page.evaluate("presses") == 1
    page.keyboard.press(key)
    assert page.evaluate("presses") == 2


@pytest.mark.motion
def test_a_double_tap_opens_one_sheet_and_leaves_it_open(page):
    page.get_by_role("button", name="Settings").dblclick()
    expect(page.get_by_role("dialog")).to_have_count(1)
    page.keyboard.press("Escape")
    expect(page.locator("dialog")).to_have_count(0)


def test_back_and_links_ask_before_a_guarded_screen_is_left(page):
    guard = """({guardLeaving}) => {
      window.answers = [false, false, true];
      guardLeaving(async () => answers.shift());
    }"""
    call(page, "lib/router", guard)
    address = page.url
    page.get_by_role("link", name="Speed").click()
    page.evaluate("new Promise((done) => { onpopstate = () => done(); history.back(); })")
    assert (page.evaluate("answers"), page.evaluate("location.href")) == ([True], address)
    expect(page.get_by_role("heading", level=1)).to_have_text("How to play Spit")
    page.evaluate("history.back()")
    expect(page.locator("[data-test=play-spit]")).to_be_visible()
    assert page.url == base_url(page)


def test_names_that_look_alike_are_numbered(page):
    tables = [
        ["Red", "Red\u200b", " R\u2060ed"],
        ["Zo\u00eb", "Zoe\u0308", "Zoe"],
        ["Al  Bo", "Al\u00a0Bo"],
        ["Player 2", "", "\u200d\u3164"],
        ["👩‍👩‍👧", "လျှော့", "x" + "\u0301" * 90],
        ["Red", "Red", "Red 1", "You"],
    ]
    name_all = """({seatName}, tables) => tables.map((names) =>
      names.map((_, seat) => seatName(names.map((name) => ({name})), seat)))"""
    assert call(page, "ui/names", name_all, tables) == [
        ["Red 1", "Red\u200b 2", "R\u2060ed 3"],
        ["Zo\u00eb 1", "Zo\u00eb 2", "Zoe"],
        ["Al Bo 1", "Al Bo 2"],
        ["Player 2 1", "Player 2 2", "Player 3"],
        ["👩‍👩‍👧", "လျှော့", "x" + "\u0301" * 3],
        ["Red 2", "Red 3", "Red 1", "You 1"],
    ]


def test_a_name_keeps_to_one_line_of_its_row(page):
    measure = """({nameElement}, names) => names.map((name) => {
      const row = document.createElement("p");
      row.append(nameElement(name));
      document.querySelector("main").append(row);
      return [row.scrollWidth, row.scrollHeight];
    })"""
    plain, wide = call(page, "ui/names", measure, ["Ada", "\u200d" * 30 + "W " * 54])
    assert wide == plain


def test_a_text_that_a_translator_split_is_replaced_whole(page):
    change = """({h, setText}) => {
      const line = h("p", null, "3 ", h("font", null, "Karten"));
      setText(line, "2 cards");
      return line.textContent;
    }"""
    assert call(page, "lib/dom", change) == "2 cards"


def test_back_returns_to_the_place_on_the_page(page):
    link = page.get_by_role("link", name="Change the house rules")
    link.click()
    expect(page.locator("[data-test=start]")).to_be_visible()
    page.go_back()
    expect(link).to_be_in_viewport()
    assert page.evaluate("scrollY") > PHONE[1]
