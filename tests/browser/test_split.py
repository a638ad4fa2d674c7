"""Split on the page, against the real server."""

import itertools
import re

import pytest
from playwright.sync_api import expect

from harness.browser import (
    assert_accessible,
    assert_fits,
    new_table,
    take_seat,
)
from harness.split_player import control, play_round, play_until, step
from spitsplit import split_points, split_totals
from tests.support.race_stage import IMPORT

PHONE, PHONE_ON_SIDE = (360, 640), (640, 360)
SUIT_NAMES = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}
RANK_NAMES = {"A": "ace", "T": "10", "J": "jack", "Q": "queen", "K": "king"}

# Parts of the table that lie over one another, or text that is cut off by a scrolling box.
CLASHES = """() => {
  const parts = [...document.querySelectorAll(
    ["seat", "headline", "piles", "news", "prompt", "hands", "me"].map((part) => `.split-${part}`)
  )].map((part) => [part.className, part.getBoundingClientRect()]);
  const meet = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
  const found = parts.flatMap(([name, box], at) =>
    parts.slice(at + 1).filter(([, other]) => meet(box, other)).map(([second]) => [name, second]));
  const sheet = document.querySelector(".split-sheet-body");
  return sheet.scrollHeight > sheet.clientHeight + 1 ? [...found, "the sheet scrolls"] : found;
}"""


NOTE_WARNINGS = """() => {
  const line = document.querySelector(".split-headline");
  window.warnings = [line.textContent];
  new MutationObserver(() => warnings.push(line.textContent)).observe(line, {childList: true});
}"""

NOTE_NEXT_CARD = """(place) => {
  const card = () => place.querySelector(".card").dataset.card;
  const old = card();
  window.nextCard = new Promise((seen) => new MutationObserver(() => card() !== old && seen(card()))
    .observe(place, {subtree: true, attributes: true}));
}"""


def cards_in(locator):
    return locator.locator(".card:not(.absent)").evaluate_all(
        "(all) => all.map((c) => c.dataset.card)"
    )


def hand_of(page):
    return cards_in(page.locator(".split-hands"))


def spoken(card):
    return f"{RANK_NAMES.get(card[0], card[0])} of {SUIT_NAMES[card[1]]}"


def figure(text):
    return pytest.approx(float(text), abs=0.0101)


def wait_for_step(page, name):
    expect(page.locator(".split[data-busy=false]")).to_have_attribute("data-step", name)


def resize(page, size):
    page.set_viewport_size({"width": size[0], "height": size[1]})


def assert_fits_either_way_up(page):
    for size in (PHONE_ON_SIDE, PHONE):
        resize(page, size)
        assert_fits(page)
        assert page.evaluate(CLASHES) == []


def assert_swaps_are_right(page, offer, style):
    hand = hand_of(page)
    totals = split_totals(hand)
    expect(page.locator(".split-total b")).to_have_text([str(total) for total in totals])
    assert split_points(*totals, style) == figure(page.inner_text(".split-worth").split()[0])
    for place in range(6):
        a, b = split_totals([*hand[:place], offer, *hand[place + 1 :]])
        new_total, points = control(page, place).locator(".split-swap > *").all_inner_texts()
        assert new_total == ("Split!" if a == b and a % 2 else f"→{a if place < 3 else b}")
        assert split_points(a, b, style) == figure(points)
        name = f"^Card {place + 1}: {spoken(hand[place])}.*{spoken(offer)}: Totals {a} and {b},"
        expect(control(page, place)).to_have_accessible_name(re.compile(name))


def assert_sums_are_right(page, where, style, players):
    """Returns each row's points and running score."""
    rows = page.locator(f"{where} .split-row").all()
    assert len(rows) == players
    found = []
    for row in rows:
        a, b = split_totals(cards_in(row))
        assert row.locator(".split-row-hand b").all_inner_texts() == [str(a), str(b)]
        worked = " ".join(row.locator(".split-row-sum").inner_text().split())
        points = split_points(a, b, style)
        assert points == figure(worked.split()[-1])
        assert not points or f"{a} + {b}" in worked
        found.append((points, float(row.locator(".split-row-score b").inner_text())))
    return found


@pytest.mark.motion
def test_a_whole_match_by_mouse_finger_and_keys(open_page):
    page = open_page(size=PHONE, touch=True)
    # No round is worth 72, so there are at least two.
    new_table(page, "split", ["me", "greedy"], {"target": 72})
    play_round(page, "touch")
    for points, score in assert_sums_are_right(page, ".split-sheet", "standard", 2):
        assert points == figure(score)
    expect(control(page, "next")).to_be_focused()
    expect(page.locator("[data-test=voice]")).to_contain_text("Munch gets")
    assert_accessible(page)

    result = page.locator("[data-test=result]")
    ways = itertools.cycle(("keys", "click", "touch"))
    while not result.count():
        before = page.locator(".table-screen").get_attribute("data-seq")
        seq_has_moved = page.locator(f'.table-screen:not([data-seq="{before}"])').count
        play_until(page, lambda moved=seq_has_moved: moved() or result.count(), next(ways))
    (_, best), (_, second) = assert_sums_are_right(page, "[data-test=result]", "standard", 2)
    assert best >= max(72, second)


def test_five_players_fit_and_every_swap_is_shown_on_request(open_page):
    page = open_page(size=PHONE, touch=True, scheme="dark")
    new_table(page, "split", ["me", *["greedy"] * 4], {"style": "original", "target": 1000})
    play_until(page, page.locator('.split[data-step="draw"]').count, "touch")
    expect(page.locator(".split-swap:visible")).to_have_count(0)
    expect(control(page, 0)).not_to_have_accessible_name(re.compile("Totals"))
    page.get_by_role("button", name="Menu").tap()
    page.get_by_role("button", name="Settings").tap()
    page.get_by_role("switch", name="Work out swaps").check()
    page.get_by_role("dialog", name="Settings").get_by_role("button", name="Close").tap()
    assert_swaps_are_right(page, cards_in(control(page, "discards"))[-1], "original")
    assert_fits_either_way_up(page)

    control(page, 0).tap(force=True)
    expect(page.locator(".split-news")).to_contain_text("Draw first")
    control(page, "hint").tap()
    expect(page.locator(".hinted")).to_have_count(1)
    control(page, "pile").tap()
    wait_for_step(page, "discard")
    [drawn] = cards_in(control(page, "drawn"))
    assert_swaps_are_right(page, drawn, "original")
    expect(page.locator("[data-test=voice]")).to_contain_text(f"You hold the {spoken(drawn)}.")
    assert_accessible(page)

    hand = hand_of(page)
    page.reload()
    wait_for_step(page, "discard")
    assert (hand_of(page), cards_in(control(page, "drawn"))) == (hand, [drawn])
    page.evaluate(NOTE_WARNINGS)
    page.keyboard.press("5")
    expect(control(page, 4).locator(".card")).to_have_attribute("data-card", drawn)

    play_round(page, "touch")
    assert any("split!" in warning for warning in page.evaluate("warnings"))
    assert_sums_are_right(page, ".split-sheet", "original", 5)
    assert_fits_either_way_up(page)

    sheet = page.get_by_text(page.inner_text(".split-sheet-head .note"), exact=True)
    expect(sheet).to_be_visible()
    page.get_by_role("heading", level=1).evaluate("(h1) => { h1.tabIndex = -1; h1.focus(); }")
    page.keyboard.press("Enter")
    expect(sheet).to_be_hidden()


def test_one_device_keeps_hidden_cards_out_of_the_page(open_page):
    page = open_page(size=PHONE, touch=True)
    names = ["<b>Ada</b>", "Bo"]
    # In this style the second player has a turn even if the first splits at once.
    new_table(
        page, "split", [{"kind": "me", "name": name} for name in names], {"style": "original"}
    )
    secrets = set()

    def assert_covered():
        expect(page.locator(".split-cover")).to_be_visible()
        public = set(cards_in(control(page, "discards")))
        assert set(cards_in(page.locator("body"))) - {""} == public
        content = page.content()
        for card in secrets - public:
            assert f'"{card}"' not in content
            assert spoken(card) not in content
        assert "Totals" not in content
        assert page.inner_text(".split-total >> nth=0") == ""
        return page.inner_text(".split-cover bdi")

    first = assert_covered()
    assert_accessible(page)
    control(page, "lift").tap()
    control(page, "pile").tap()
    wait_for_step(page, "discard")
    held = hand_of(page), cards_in(control(page, "drawn"))
    secrets.update(*held)
    assert len(secrets) == 7

    page.reload()
    assert assert_covered() == first
    control(page, "lift").tap()
    assert (hand_of(page), cards_in(control(page, "drawn"))) == held
    control(page, 1).evaluate(NOTE_NEXT_CARD)
    control(page, 1).tap()
    assert page.evaluate("nextCard") == held[1][0]
    assert {first, assert_covered()} == set(names)
    expect(control(page, "lift")).to_be_focused()
    control(page, "lift").tap()
    assert len(set(hand_of(page)) - secrets) == 6


def double_tap(page, name):
    box = control(page, name).bounding_box()
    page.mouse.dblclick(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, delay=60)


@pytest.mark.motion
def test_on_one_device_a_press_does_one_thing(visitor):
    page = visitor()
    new_table(page, "split", ["me", "me"], {"style": "original"})
    lift, remark = control(page, "lift"), page.locator(".split-news.remark")
    expect(lift).to_be_enabled()
    for _ in range(3):  # The key is held down.
        page.keyboard.down("Enter")
    page.keyboard.up("Enter")
    wait_for_step(page, "draw")
    double_tap(page, "pile")
    wait_for_step(page, "discard")
    expect(remark).to_have_count(0)

    page.reload()
    expect(lift).to_be_enabled()
    # The button lies over the third and fourth cards, and this is not the gap between them.
    lift.dblclick(position={"x": 30, "y": 10})
    wait_for_step(page, "discard")

    double_tap(page, 1)
    page.keyboard.press("2")
    expect(lift).to_be_visible()
    expect(remark).to_have_count(0)
    expect(page.locator(".split-news")).to_contain_text("drew a card and threw away")


@pytest.mark.parametrize(
    ("mine", "by_stand_in", "news", "ending"),
    [
        (True, [], "You drew a card and threw away the 9.", "You split!"),
        (True, [0, 1], "Your stand-in drew a card and threw away the 9.", "Your stand-in split!"),
        (False, [1], "Ada’s stand-in threw away the 9.", "Ada’s stand-in split!"),
        (False, [0], "Ada threw away the 9.", "Ada split!"),
    ],
)
def test_a_stand_ins_move_is_not_credited_to_the_player(open_page, mine, by_stand_in, news, ending):
    scene = {
        "table": {"seats": [{"name": "Ada"}, {"name": "Bo"}], "you": [0 if mine else 1]},
        "view": {"turns": [{"seat": 0, "taken": None, "discarded": "9C"}]},
        "state": {"stand_in_moves": by_stand_in},
    }
    page = open_page()
    page.wait_for_selector("main")
    assert [news, ending] == page.evaluate(
        f"""async (scene) => {{
          const {{ending, lastTurn, plain}} = await ({IMPORT})("games/split/words.js");
          return [lastTurn(scene), ending(scene, 0)].map(plain);
        }}""",
        scene,
    )


def test_a_replay_calls_its_reader_you(open_page):
    page = open_page()
    page.wait_for_selector("main")
    assert page.evaluate(
        f"""async (table) => {{
          const {{plain, prompt}} = await ({IMPORT})("games/split/words.js");
          const say = (turn, phase) =>
            plain(prompt({{live: false, table, turn, state: {{}}, view: {{phase, turns: []}}}}));
          return [say(0, "draw"), say(0, "discard"), say(1, "draw")];
        }}""",
        {"seats": [{"name": ""}, {"name": "Bo"}], "you": [0]},
    ) == ["You are to play.", "You have drawn a card…", "Bo is to play."]


def test_the_widest_names_leave_the_table_whole(visitor):
    page = visitor()
    letters = ["W", "\ufdfd", "\U0001f46a", "\u0635", "\u738b"]
    new_table(page, "split", [{"kind": "me", "name": letter * 16} for letter in letters])
    expect(control(page, "lift")).to_be_enabled()
    control(page, "lift").click()
    page.keyboard.press("d")
    wait_for_step(page, "discard")
    page.keyboard.press("x")
    expect(control(page, "lift")).to_be_enabled()
    assert_fits_either_way_up(page)
    # Whatever a name holds, it takes one line, and stays inside its sentence or its seat.
    spilling = """(names) => names.filter((name) => {
      const own = name.getBoundingClientRect();
      const room = name.closest("p, h2, li, .split-standing").getBoundingClientRect();
      const tall = own.height > 2 * parseFloat(getComputedStyle(name).fontSize);
      return tall || own.left < room.left - 1 || own.right > room.right + 1;
    }).map((name) => name.textContent)"""
    names = page.locator(".split bdi:visible")
    assert names.count() > len(letters)
    assert names.evaluate_all(spilling) == []


def test_friends_take_turns_and_a_watcher_sees_no_hand(open_page):
    host, guest = open_page(), open_page(size=PHONE)
    table = new_table(host, "split", [{"kind": "me", "name": "Ada"}, "open"])
    take_seat(guest, table, "Bo")
    watcher = open_page(f"t/{table}", size=PHONE)
    expect(watcher.locator(".split-seat")).to_have_count(2)
    name = watcher.inner_text('.split-seat[aria-current="true"] bdi')
    mover, waiter = (host, guest) if name == "Ada" else (guest, host)

    wait_for_step(mover, "draw")
    expect(waiter.locator(".split-prompt")).to_have_text(f"{name} is to play.")
    assert not step(waiter)
    expect(control(mover, "hint")).to_be_hidden()
    [top] = cards_in(control(mover, "discards"))
    control(mover, "discards").dblclick()
    for page in (waiter, watcher):
        expect(page.locator(".split-prompt")).to_contain_text(f"{name} has taken the")
    assert set(cards_in(watcher.locator("body"))) == {"", top}
    wait_for_step(mover, "discard")
    assert_fits(watcher)
