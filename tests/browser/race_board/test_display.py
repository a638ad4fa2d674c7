"""What the board shows and says: its notes, the aid, its layouts and a replay."""

import pytest
from playwright.sync_api import expect

from tests.support.race_stage import IMPORT, MINUTE, face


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


@pytest.mark.parametrize(("opponent", "lit"), [("bot", 1), ("person", 0)])
def test_the_aid_and_hints_are_only_against_bots(stage, opponent, lit):
    table = stage(opponent=opponent)
    table.show("6D 2C 2D 2H 2S", "5S QH")
    table.page.evaluate(f"""async () => {{
      const {{setPref}} = await ({IMPORT})("lib/prefs.js");
      setPref("aid", true);
    }}""")
    expect(table.page.locator(".race-slot[data-lit]")).to_have_count(lit)
    expect(table.page.locator(".race-hint")).to_have_count(lit)


def test_the_left_handed_layout_moves_the_button_and_keeps_the_arrows_true(stage):
    table = stage()
    table.show("6D 2C 2D 2H 2S", "5S 7H")
    table.page.evaluate(f"""async () => {{
      const {{setPref}} = await ({IMPORT})("lib/prefs.js");
      setPref("leftHanded", true);
    }}""")
    assert table.page.locator(".race-press").bounding_box()["x"] < 90
    assert table.slot(0).bounding_box()["x"] < table.slot(1).bounding_box()["x"]
    assert table.pile(0).bounding_box()["x"] < table.pile(1).bounding_box()["x"]
    table.page.keyboard.press("ArrowRight+a")
    assert table.sent == ["play 0 6D 1"]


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


@pytest.mark.parametrize("name", ["W" * 16, "\ufdfd" * 16, "\u0635" * 16, "<i>Bo</i>"])
def test_an_odd_name_stays_text_and_leaves_room_for_its_sentence(stage, name):
    table = stage(seats=[{"kind": "person", "name": "Ada"}, {"kind": "person", "name": name}])
    cards = ("6D 3D 2D 2H 2S", "5S QH")
    result = {"leader": 1, "taker": 1, "piles": [1, 0], "taken": [21, 9], "owned": [33, 19]}
    for state, where in [
        ({"pressed": [1]}, table.note),
        ({"status": "round_over", "rounds": [result]}, table.page.locator(".race-lines")),
    ]:
        table.show(*cards, **state)
        expect(where.locator("bdi")).to_have_text(name)
        assert where.locator("bdi").bounding_box()["width"] < 180


def test_a_stand_in_stays_marked_and_a_long_lead_keeps_off_the_buttons(stage):
    table = stage()
    table.show("6D - - - -", "5S QH", down=(0,) * 5, stand_ins=[1])
    expect(table.page.locator(".race-far .race-stand-in")).to_have_text("Stand-in")
    expect(table.page.locator(".race-stand-in:visible")).to_have_count(1)
    lead = table.page.locator(".race-near .race-lead")
    expect(lead).to_be_in_viewport(ratio=0.9)
    lead.evaluate("(lead) => lead.append('and a great deal more than fits')")
    expect(lead).not_to_be_in_viewport()


def test_on_one_device_both_ends_get_the_round_and_no_cheer_hides_the_wait(stage):
    table = stage(you=(0, 1), opponent="person", rules={"max_rounds": 3})
    lines = table.page.locator(".race-line")
    cards = ("6D - - - -", "5S QH", (0,) * 5)
    table.show(*cards)
    expect(lines).to_have_text(["Round 1 of 3"] * 2)
    states = [table.state(*cards, events=[{"type": "spit"}]), table.state(*cards, status="steady")]
    said = table.page.evaluate(
        """(states) => states.map((state) => {
          board.update(state);
          return [...document.querySelectorAll(".race-line")].map((line) => line.textContent);
        })""",
        states,
    )
    assert said == [["Spit!"] * 2, ["Which pile is smaller? Wait for the signal…"] * 2]


def test_nobody_leads_after_a_level_round(stage):
    table = stage()
    cards = ("- - - - -", "5S QH", (0,) * 5)
    table.show(*cards)
    expect(table.page.locator(".race-lead:visible")).to_have_text("10 ahead")
    level = {"leader": 0, "taker": 0, "piles": [0, 1], "taken": [15, 16], "owned": [26, 26]}
    table.show(*cards, status="round_over", rounds=[level])
    expect(table.page.locator(".race-lead:visible")).to_have_count(0)
    table.show(*cards, status="round_over", rounds=[level | {"owned": [19, 33]}])
    expect(table.page.locator(".race-lead:visible")).to_have_text("14 up overall")
