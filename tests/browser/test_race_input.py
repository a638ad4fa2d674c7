"""The board's answer to each kind of input, in positions chosen for the purpose.

The board is the real one, in a real browser, but the test plays the table's part.
"""

from functools import partial

import pytest
from playwright.sync_api import expect

from spitsplit import fits
from tests.support.browser import watch_for_faults

MINUTE = 60_000
RULES = {
    "layout": "classic",
    "round_end": "slap",
    "wrap": True,
    "same_rank": False,
    "stacking": False,
    "auto_flip": True,
    "max_rounds": None,
}

IMPORT = """(path) =>
  import(new URL(`../${path}`, document.querySelector("link[href$='base.css']").href))"""

MOUNT = f"""async ({{table, live}}) => {{
  const {{createBoard}} = await ({IMPORT})("race/board.js");
  const root = document.createElement("main");
  root.id = "stage";
  root.className = "felt";
  root.style.cssText = "position: fixed; inset: 0; z-index: 99";
  document.body.append(root);
  window.sent = [];
  window.board = await createBoard(root, {{table, live, send: (command) => sent.push(command)}});
}}"""

UNMOUNT = """() => {
  window.board?.destroy();
  window.board = null;
  document.querySelectorAll("#stage, dialog, [aria-live] > *").forEach((node) => node.remove());
  localStorage.clear();
}"""


def side(cards, down):
    """`cards` has a word for each stock pile: its face-up cards joined by +, or a dash."""
    up = [[] if word == "-" else word.split("+") for word in cards.split()]
    return {"up": up, "down": list(down), "spit": 8}


class Stage:
    def __init__(self, page, rules=None, you=(0,), live=True, opponent="bot", **table):
        self.page = page
        self.rules = RULES | (rules or {})
        seats = [{"kind": "person", "name": "Ada"}, {"kind": opponent, "name": "Bo"}]
        table = {
            "game": "spit",
            "rules": self.rules,
            "seats": seats,
            "you": list(you),
            "locks": [MINUTE],
            "lock_reset": MINUTE,
            "grace": MINUTE,
        } | table
        page.evaluate(MOUNT, {"table": table, "live": live})

    def state(self, cards, tops, down=(1, 1, 1, 1, 1), far="KC KD KH KS QC", view=None, **more):
        view = {
            "game": "spit",
            "seat": 0,
            "rules": self.rules,
            "round": 1,
            "sides": [side(cards, down), side(far, [1] * 5)],
            "tops": tops.split(),
            "sizes": [3, 9],
            "one_pile": False,
            "leader": None,
        } | (view or {})
        return {"status": "playing", "seq": 1, "rounds": [], "views": [view]} | more

    def show(self, *args, **more):
        self.page.evaluate("(state) => board.update(state)", self.state(*args, **more))

    def slot(self, index, seat=0):
        return self.page.locator(f"[data-place=slot][data-seat='{seat}'][data-index='{index}']")

    def pile(self, index):
        return self.page.locator(f"[data-place=pile][data-index='{index}']")

    def drag(self, source, target):
        source.hover()
        self.page.mouse.down()
        target.hover(force=True)
        self.page.mouse.up()

    @property
    def sent(self):
        commands = self.page.evaluate("sent")
        return [" ".join(str(value) for value in command.values()) for command in commands]

    @property
    def note(self):
        return self.page.locator(".race-note.race-near")

    @property
    def locked(self):
        return self.page.locator(".race-row[data-locked]").count() > 0


def face(place):
    return place.locator(".race-top").get_attribute("data-card")


@pytest.fixture(scope="module")
def kept():
    """Holds the one page that these tests share, since loading it is most of a test's time."""
    phone = {}
    yield phone
    if phone:
        phone["page"].close()


@pytest.fixture
def phone(kept, visitor, server):
    if not kept:
        browser = visitor().context.browser
        page = browser.new_page(viewport={"width": 360, "height": 640}, has_touch=True, locale="en")
        kept.update(page=page, faults=watch_for_faults(page.context))
        page.goto(server.url)
        page.wait_for_selector("main")
        page.evaluate("document.querySelector('main').parentElement.hidden = true")
    yield kept["page"]
    kept["page"].evaluate(UNMOUNT)
    kept["page"].mouse.up()
    faults = kept["faults"].copy()
    kept["faults"].clear()
    assert not faults


@pytest.fixture
def stage(phone):
    return partial(Stage, phone)


def test_the_page_and_python_agree_on_what_fits(phone):
    ranks = "A23456789TJQK"
    cases = [
        (f"{rank}H", f"{top}S", {"wrap": wrap, "same_rank": same_rank})
        for rank in ranks
        for top in ranks
        for wrap in (True, False)
        for same_rank in (True, False)
    ]
    answers = phone.evaluate(
        f"""async (cases) => {{
          const {{fits}} = await ({IMPORT})("race/fits.js");
          return cases.map((each) => fits(...each));
        }}""",
        [*map(list, cases), ["AH", None, {"wrap": True, "same_rank": True}]],
    )
    assert answers == [*(fits(card, top, **rules) for card, top, rules in cases), False]


def test_a_quick_run_plays_the_cards_that_were_pressed(stage):
    table = stage()
    table.show("8C 6D 9S 7H 2C", "5S QH")
    boxes = [table.slot(index).bounding_box() for index in range(5)]
    for key in "ssfaad":  # Twice on a card is once: what lay under it is not yet known.
        table.page.keyboard.press(key)
    assert table.sent == ["play 0 6D 0", "play 0 7H 0", "play 0 8C 0", "play 0 9S 0"]
    assert face(table.pile(0)) == "9S"
    assert not table.locked

    # The first answer arrives, and the rest of the run stays drawn.
    table.show("8C 3D 9S 7H 2C", "6D QH", answer={"id": 1, "ok": True})
    assert [face(table.slot(index)) for index in range(5)] == ["", "3D", "", "", "2C"]
    assert face(table.pile(0)) == "9S"
    assert [table.slot(index).bounding_box() for index in range(5)] == boxes


def test_a_double_tap_does_not_play_the_card_that_it_uncovers(stage):
    table = stage()
    table.show("6D 2C 2D 2H 2S", "5S QH")
    table.slot(0).tap()
    answer = table.state("7D 2C 2D 2H 2S", "6D QH", answer={"id": 1, "ok": True})
    table.page.evaluate(
        """(state) => addEventListener(
          "pointerdown", () => board.update(state), {capture: true, once: true})""",
        answer,
    )
    table.slot(0).tap()
    assert (table.sent, face(table.slot(0)), table.locked) == (["play 0 6D 0"], "7D", False)
    while len(table.sent) < 2 and not table.locked:
        table.slot(0).tap()
    assert table.sent[1:] == ["play 0 7D 0"]


def test_a_lost_race_takes_back_the_play_and_all_built_on_it(stage):
    table = stage()
    table.show("6D 7H 2D 2H 2S", "5S QH")
    table.slot(0).click()
    table.slot(1).click()
    lost = {"id": 1, "ok": False, "code": "lost_race", "margin": 42}
    table.show("6D 7H 2D 2H 2S", "4C QH", answer=lost)
    assert [face(table.slot(0)), face(table.slot(1)), face(table.pile(0))] == ["6D", "7H", "4C"]
    expect(table.note).to_have_text("Beaten to it by 42 ms.")
    assert not table.locked


def test_a_press_on_a_card_just_covered_is_sent_undrawn_and_is_no_miss(stage):
    table = stage()
    table.show("6D - 2D 2H 2S", "5S QH", down=(1, 0, 1, 1, 1))
    table.show("6D - 2D 2H 2S", "4C QH", down=(1, 0, 1, 1, 1))
    table.slot(0).dblclick()
    assert table.sent == ["play 0 6D 0"]
    assert (face(table.slot(0)), face(table.pile(0)), table.locked) == ("6D", "4C", False)


@pytest.mark.parametrize(("locks", "sent"), [([MINUTE], []), ([], ["play 0 3D 0"])])
def test_a_miss_locks_the_cards_unless_the_table_is_relaxed(stage, locks, sent):
    table = stage(grace=0, locks=locks)
    table.show("6D 3D 2D 2H 2S", "5S QH")
    table.show("6D 3D 2D 2H 2S", "4C QH")
    table.slot(0).click()
    assert table.locked == bool(locks)
    table.slot(1).click()
    assert table.sent == sent


def test_lock_outs_grow_with_misses_in_a_row_and_obey_the_table(phone):
    lengths = phone.evaluate(
        f"""async (state) => {{
          const {{Game}} = await ({IMPORT})("race/game.js");
          const table = {{locks: [400, 800, 1600], lock_reset: 1000, grace: 250}};
          const game = new Game({{table, send: () => 1}}, state);
          const miss = (now) => (game.miss(0, now), game.lockLeft(0, now));
          const lengths = [0, 500, 1400, 3100, 5800].map(miss);
          game.send({{type: "take", seat: 0, pile: 0}}, null, false, 9000);
          game.receive({{...state, answer: {{id: 1, ok: false, code: "early", lock: 800}}}}, 9000);
          return [...lengths, game.lockLeft(0, 9000), game.lockLeft(1, 9000)];
        }}""",
        {"views": [{"game": "spit", "rules": RULES, "sides": [], "tops": [], "sizes": []}]},
    )
    assert lengths == [400, 800, 1600, 1600, 400, 800, 0]


def test_a_slap_before_the_signal_is_a_miss_and_is_not_sent(stage):
    table = stage()
    table.show("6D 3D 2D 2H 2S", "5S QH", status="steady")
    table.pile(0).click()
    table.show("6D 3D 2D 2H 2S", "5S QH", status="taking")
    table.pile(0).click()
    assert (table.sent, table.locked) == ([], True)


def test_the_loser_of_a_close_slap_learns_the_margin_and_who_took_what(stage):
    table = stage()
    cards = ("6D 3D 2D 2H 2S", "5S QH")
    result = {"leader": 1, "taker": 1, "piles": [1, 0], "taken": [21, 9], "owned": [33, 19]}
    over = {"status": "round_over", "rounds": [result]}
    table.show(*cards, status="taking")
    table.show(*cards, **over)
    table.page.keyboard.press("ArrowRight")
    assert table.sent == ["take 0 0"]
    table.show(*cards, **over, answer={"id": 1, "ok": False, "code": "lost_race", "margin": 31})
    sheet = table.page.locator(".race-sheet")
    for words in ("You got 21 cards.", "Bo slapped first and took 9 cards.", "31 ms"):
        expect(sheet).to_contain_text(words)
    expect(sheet.locator("tbody td")).to_have_text(["26", "33", "26", "19"])


def test_the_board_says_what_the_table_is_waiting_for(stage):
    table = stage(rules={"round_end": "choose"})
    cards = ("6D 3D 2D 2H 2S", "5S QH")
    start = {"status": "countdown", "countdown": {"reason": "start", "ms": MINUTE}}
    for state, words in [
        (start | {"view": {"one_pile": True}}, "One pile only"),
        ({"pressed": [1]}, "wants new cards"),
        ({"warning": {"seats": [0], "ms": MINUTE}}, "Make it, or press Spit"),
        ({"status": "taking", "view": {"leader": 1}}, "is picking a pile"),
        ({"status": "taking", "view": {"leader": 0}}, "Pick the smaller pile"),
    ]:
        table.show(*cards, **state)
        expect(table.note).to_contain_text(words)
        table.page.keyboard.press("ArrowLeft")
    assert (table.sent, table.locked) == (["take 0 1"], False)

    table.show(*cards, **start)
    table.slot(0).click()
    expect(table.page.locator(".race-signal[data-kind=start]")).to_be_visible()
    assert (table.sent[1:], table.locked) == ([], False)


def test_a_drag_chooses_the_place(stage):
    table = stage(rules={"stacking": True})
    table.show("6D 4H - 8C 8S", "5S 7H", down=(1, 1, 0, 1, 1))
    table.drag(table.slot(0), table.pile(1))
    table.drag(table.slot(1), table.slot(2))
    table.drag(table.slot(3), table.slot(4))
    assert table.sent == ["play 0 6D 1", "move 0 4H 2", "move 0 8C 4"]
    assert [face(table.slot(index)) for index in range(5)] == ["", "", "4H", "", "8C"]
    table.drag(table.slot(2), table.pile(1))
    assert (len(table.sent), face(table.slot(2)), table.locked) == (3, "4H", True)


def test_after_a_tap_a_card_with_one_place_is_played_as_the_finger_lands(stage):
    table = stage()
    table.show("6D 7C 2D 2H 2S", "5S QH")
    table.slot(0).hover()
    table.page.mouse.down()
    assert table.sent == []
    table.page.mouse.up()
    table.slot(1).hover()
    table.page.mouse.down()
    assert (table.sent, face(table.pile(0))) == (["play 0 6D 0", "play 0 7C 0"], "7C")


def test_a_tap_stacks_fills_a_space_or_flips(stage):
    table = stage(rules={"stacking": True, "auto_flip": False})
    table.show("9D 9C 2D - -", "5S QH", down=(1, 1, 1, 0, 2))
    for index in (0, 2, 4, 4, 0):
        table.slot(index).click()
    assert table.sent == ["move 0 9D 1", "move 0 2D 3", "flip 0 4", "flip 0 0"]


def test_keys_choose_the_place_held_or_pressed_beforehand(stage):
    table = stage()
    table.show("6D 6H 7S - 2S", "5S 7H", down=(1, 1, 1, 0, 1))
    for keys in ("ArrowLeft+a", "ArrowDown", "d", "ArrowRight", "s", "Space"):
        table.page.keyboard.press(keys)
    assert table.sent == ["play 0 6D 1", "move 0 7S 3", "play 0 6H 0", "press 0"]
    table.slot(3).press("Enter")
    assert table.sent[4:] == ["play 0 7S 0"]


def test_keys_go_by_position_show_their_caps_and_can_be_changed(stage):
    table = stage()
    page = table.page
    table.show("6D 7H 2D 2H 2S", "5S QH")
    azerty = {"type": "keyDown", "code": "KeyA", "key": "q"}
    page.context.new_cdp_session(page).send("Input.dispatchKeyEvent", azerty)
    assert table.sent == ["play 0 6D 0"]
    expect(table.slot(0).locator("kbd")).to_have_text("Q")

    page.evaluate(f"""async () => {{
      await (await ({IMPORT})("race/keys-dialog.js")).openKeySettings();
    }}""")
    page.locator("[data-test=solo-1]").click()
    page.keyboard.press("g")
    expect(page.locator(".keys-help")).to_contain_text("“Card 5” (Alone) is now S")
    page.keyboard.press("Escape")
    expect(page.locator("dialog")).to_have_count(0)
    expect(page.locator(".race-row.race-near kbd")).to_have_text(["Q", "G", "D", "F", "S"])
    page.keyboard.press("g")
    assert table.sent[1:] == ["play 0 7H 0"]


def test_two_players_share_a_keyboard(stage):
    table = stage(you=(0, 1), opponent="person")
    table.show("6D 2C 2D 2H 2S", "5S QH", far="7C KD KH KS QC")
    for key in "qucm":
        table.page.keyboard.press(key)
    assert table.sent == ["play 0 6D 0", "play 1 7C 0", "press 0", "press 1"]


def test_two_fingers_drag_at_once_and_each_half_of_a_pile_slaps_for_its_player(stage):
    table = stage(you=(0, 1), opponent="person")
    cards = {"cards": "6D 2C 2D 2H 2S", "tops": "5S 7H", "far": "KC KD KH KS 6C"}
    table.show(**cards)
    expect(table.slot(4, seat=1).locator(".race-top")).to_have_css("rotate", "180deg")
    session = table.page.context.new_cdp_session(table.page)

    def touch(kind, *places):
        points = []
        for finger, (place, height) in enumerate(places):
            box = place.bounding_box()
            x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] * height
            points.append({"id": finger, "x": x, "y": y})
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    touch("touchStart", (table.slot(0), 0.5), (table.slot(4, seat=1), 0.5))
    touch("touchMove", (table.pile(1), 0.5), (table.pile(0), 0.5))
    expect(table.page.locator("[data-held=moving]")).to_have_count(2)
    touch("touchEnd")
    assert sorted(table.sent) == ["play 0 6D 1", "play 1 6C 0"]

    table.show(**cards, status="taking")
    touch("touchStart", (table.pile(0), 0.2), (table.pile(1), 0.8))
    touch("touchEnd")
    assert sorted(table.sent[2:]) == ["take 0 1", "take 1 0"]


@pytest.mark.parametrize(("opponent", "lit"), [("bot", 1), ("person", 0)])
def test_the_aid_and_hints_are_only_against_bots(stage, opponent, lit):
    table = stage(opponent=opponent)
    table.show("6D 2C 2D 2H 2S", "5S QH")
    table.page.evaluate(f"""async () => {{
      const {{setPref}} = await ({IMPORT})("core/prefs.js");
      setPref("aid", true);
    }}""")
    expect(table.page.locator(".race-slot[data-lit]")).to_have_count(lit)
    expect(table.page.locator(".race-hint")).to_have_count(lit)


def test_the_left_handed_layout_moves_the_button_and_keeps_the_arrows_true(stage):
    table = stage()
    table.show("6D 2C 2D 2H 2S", "5S 7H")
    table.page.evaluate(f"""async () => {{
      const {{setPref}} = await ({IMPORT})("core/prefs.js");
      setPref("leftHanded", true);
    }}""")
    assert table.page.locator(".race-press").bounding_box()["x"] < 90
    assert table.slot(0).bounding_box()["x"] < table.slot(1).bounding_box()["x"]
    assert table.pile(0).bounding_box()["x"] < table.pile(1).bounding_box()["x"]
    table.page.keyboard.press("ArrowRight+a")
    assert table.sent == ["play 0 6D 1"]


def test_a_disabled_board_drops_its_predictions_and_takes_no_input(stage):
    table = stage()
    table.show("6D 4C 2D 2H 2S", "5S QH")
    expect(table.page.locator("[aria-live]", has_text="Piles: 5 and queen")).to_have_count(1)
    table.slot(0).click()
    table.page.evaluate("board.setEnabled(false)")
    table.slot(1).click()
    table.page.keyboard.press("s")
    assert (table.sent, face(table.slot(0)), face(table.pile(0))) == (["play 0 6D 0"], "6D", "5S")


def test_a_replay_of_speed_shows_both_hands_and_takes_no_input(stage):
    table = stage(game="speed", live=False, you=())
    common = {"game": "speed", "rules": table.rules, "tops": ["5S", "QH"], "sizes": [1, 1]}
    common |= {"held": [1, 1], "draw": [0, 0], "side": [2, 2], "round": 1}
    hands = [["6D", None, None, None, None], [None, None, "KC", None, None]]
    views = [common | {"seat": seat, "hand": hand} for seat, hand in enumerate(hands)]
    table.show("- - - - -", "", views=views)
    assert (face(table.slot(0)), face(table.slot(2, seat=1))) == ("6D", "KC")
    table.slot(0).click()
    assert table.sent == []
