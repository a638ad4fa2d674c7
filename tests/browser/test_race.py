"""Spit and Speed on the real page, against the real server."""

import json
import re

import pytest
from playwright.sync_api import expect

from harness.browser import assert_accessible, assert_fits, new_table
from harness.race_player import look, play_match, press
from spitsplit import fits

ME = {"kind": "me", "name": "Ada"}
SIZES = [(360, 640), (640, 360), (600, 640), (820, 1180), (1024, 768)]


def record(page, table):
    return page.evaluate(
        """async (id) => {
          const {match} = await (await fetch(`api/tables/${id}`)).json();
          return (await (await fetch(`api/matches/${match}/record`)).text()).trim().split("\\n");
        }""",
        table,
    )


@pytest.mark.parametrize(
    ("game", "how", "rules"),
    [
        ("spit", "touch", {"max_rounds": 2, "layout": "four", "same_rank": True}),
        (
            "spit",
            "keys",
            {"max_rounds": 1, "stacking": True, "auto_flip": False, "free_spaces": True},
        ),
        ("speed", "click", {"same_rank": True}),
    ],
)
@pytest.mark.motion
def test_a_whole_match(visitor, game, how, rules):
    page = visitor(touch=how == "touch")
    table = new_table(page, game, [ME, "random@1200"], rules)
    play_match([page], how)
    events = [json.loads(line) for line in record(page, table)[1:]]
    assert any(event["type"] == "play" and event["seat"] == 0 for event in events)
    summary = ".race-chart" if game == "spit" else ".standings"
    expect(page.locator(f"[data-test=result] {summary}")).to_be_visible()
    if game == "spit":
        said = re.compile(r"^Last round: .*You .* Fewest cards wins\.$")
        expect(page.locator("[data-test=last-round]")).to_have_text(said)


class Line:
    """Sits in the page's socket, and can hold its commands back or change them."""

    def __init__(self, page):
        self.held = None
        page.route_web_socket("**/ws?*", self._connect)

    def _connect(self, socket):
        self.server = socket.connect_to_server()
        socket.on_message(self._from_page)

    def _from_page(self, message):
        if self.held is None:
            self.server.send(message)
        else:
            self.held.append(json.loads(message))


def still_table(page):
    """A table of Speed where nothing moves until we do. Gives a slot and the one pile it fits."""
    while True:
        new_table(page, "speed", [ME, {"kind": "me", "name": "Bo"}], relaxed=True)
        page.wait_for_selector(".race-table[data-status=playing], [data-test=result]")
        seen = look(page) or {"slots": []}
        for slot in seen["slots"]:
            piles = [pile for pile in seen["piles"] if fits(slot["card"], pile["card"])]
            if len(piles) == 1:
                return slot, piles[0]


def top(page, place, spot):
    where = f"[data-place={place}][data-seat='{spot['seat']}'][data-index='{spot['index']}']"
    return page.locator(f"{where} .race-top")


@pytest.mark.motion
def test_a_play_is_drawn_before_the_answer_and_slides_back_if_refused(visitor):
    page = visitor()
    line = Line(page)
    slot, pile = still_table(page)
    line.held = []
    press(page, slot, "click")
    assert top(page, "pile", pile).get_attribute("data-card") == slot["card"]
    assert top(page, "slot", slot).get_attribute("data-card") == ""

    top(page, "slot", slot).evaluate(
        """(card) => {
          window.slides = [];
          card.animate = (...how) => {
            slides.push(how[0]);
            return Element.prototype.animate.apply(card, how);
          };
        }"""
    )
    (command,) = line.held
    line.held = None
    line.server.send(json.dumps(command | {"pile": 1 - pile["index"]}))
    expect(top(page, "slot", slot)).to_have_attribute("data-card", slot["card"])
    expect(top(page, "pile", pile)).to_have_attribute("data-card", pile["card"])
    assert "translate" in page.evaluate("slides[0][0]")

    page.mouse.move(slot["x"], slot["y"])
    page.mouse.down()
    page.mouse.move(pile["x"], pile["y"], steps=3)
    page.mouse.up()
    expect(top(page, "slot", slot)).not_to_have_attribute("data-card", slot["card"])
    expect(top(page, "slot", slot)).not_to_have_attribute("data-card", "")


# Every card and button lies inside the board, and none lies on another.
CLASHES = """() => {
  const board = document.querySelector(".race").getBoundingClientRect();
  const words = ".race-who > div > :not([hidden])";
  const parts = [...document.querySelectorAll(`.race-stack, .race-press, .race-hint, ${words}`)]
    .map((el) => [(el.closest("[data-place]") ?? el).className, el.getBoundingClientRect()]);
  const overlap = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
  const outside = (a) => a.left < board.left - 1 || a.right > board.right + 1 ||
    a.top < board.top - 1 || a.bottom > board.bottom + 1;
  return parts.flatMap(([name, box], index) => [
    ...(outside(box) ? [`${name} is outside`] : []),
    ...parts.slice(0, index).flatMap(([on, b]) => overlap(box, b) ? `${name} on ${on}` : []),
  ]);
}"""


def test_every_layout_fits_every_size(visitor):
    page = visitor()
    for game, rules, other in [
        ("spit", {"layout": "classic"}, {"kind": "me", "name": "W" * 16}),
        ("spit", {"layout": "four"}, "level1"),
        ("spit", {"layout": "centre"}, "level1"),
        ("speed", {}, "level1"),
        ("speed", {}, {"kind": "me", "name": "Bo"}),
    ]:
        page.set_viewport_size({"width": 360, "height": 640})
        new_table(page, game, [ME, other], rules, relaxed=True)
        page.wait_for_selector(".race-table[data-open]")
        for width, height in SIZES:
            page.set_viewport_size({"width": width, "height": height})
            assert_fits(page)
            assert page.evaluate(CLASHES) == [], (game, rules, width, height)
    page.set_viewport_size({"width": 2560, "height": 1440})
    assert page.evaluate(CLASHES) == []


@pytest.mark.parametrize(("game", "scheme"), [("spit", "light"), ("speed", "dark")])
def test_axe_finds_nothing_in_mid_game_with_a_hint_on_show(visitor, game, scheme):
    page = visitor(scheme=scheme)
    new_table(page, game, [ME, "level1"], relaxed=True)
    page.wait_for_selector(".race-table[data-status=playing]")
    # The bot may move between the question and the answer, and then we are told to ask again.
    while not page.locator("[data-hinted]").count():
        with page.expect_response("**/hint?*") as answer:
            page.get_by_role("button", name="Hint").click()
        assert answer.value.ok
        page.wait_for_selector(".race-note.race-near > :not(:empty)")
    assert_accessible(page)


def test_a_watcher_sees_the_table_but_no_hand_of_speed(visitor, open_page):
    page = visitor()
    table = new_table(page, "speed", [ME, "level1"], relaxed=True)
    watcher = open_page(f"t/{table}", size=(360, 640))
    watcher.wait_for_selector(".race-table[data-open]")
    expect(watcher.locator(".race-slot .race-top[data-card='']")).to_have_count(10)
    expect(watcher.locator(".race-pile .race-top:not([data-card=''])")).to_have_count(2)
    expect(watcher.locator(".race button")).to_have_count(0)
