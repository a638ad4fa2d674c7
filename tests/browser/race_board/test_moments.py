"""The call of "Spit!", runs and the other effects, none of which may get in a player's way."""

import pytest
from playwright.sync_api import expect

from tests.support.race_stage import face

HAND = "5C 6D 7H 8S 2C"
SPIT = [{"type": "spit"}]

# Shows a state, and stops its effects early on. What then lies on top along each pile's rank?
ON_TOP = """(state) => {
  board.update(state);
  const effects = document.getAnimations();
  for (const effect of effects) [effect.playbackRate, effect.currentTime] = [0, 60];
  const all = [...document.querySelectorAll(".race-table *")];
  for (const element of all) element.style.pointerEvents = "auto";
  const covered = [...document.querySelectorAll(".race-pile .race-top")].some((card) => {
    const {x, y, width, height} = card.getBoundingClientRect();
    const at = (down) => document.elementFromPoint(x + width / 2, y + height * down);
    return ![0.1, 0.5, 0.9].every((down) => card.contains(at(down)));
  });
  for (const element of all) element.style.pointerEvents = "";
  const ends = effects.map(({effect}) => effect.getComputedTiming().endTime);
  return {covered, ends, said: document.querySelector(".race-note.race-near").textContent};
}"""


@pytest.mark.parametrize("you", [(0,), (0, 1)])
def test_the_call_is_short_and_leaves_the_ranks_and_the_hand_free(stage, you):
    table = stage(you=you)
    table.show(HAND, "9D JD")
    seen = table.page.evaluate(ON_TOP, table.state(HAND, "4D QD", events=SPIT))
    assert (seen["said"], seen["covered"]) == ("Spit!", False)
    assert 0 < max(seen["ends"]) < 1000
    table.slot(0).tap()
    assert face(table.pile(0)) == "5C"


def test_with_reduced_motion_the_call_is_shown_and_nothing_moves(stage, phone):
    phone.emulate_media(reduced_motion="reduce")
    try:
        table = stage()
        table.show(HAND, "9D JD")
        seen = phone.evaluate(ON_TOP, table.state(HAND, "4D QD", events=[{"type": "deal"}, *SPIT]))
    finally:
        phone.emulate_media(reduced_motion="null")
    assert (seen["said"], seen["ends"]) == ("Spit!", [])


@pytest.mark.parametrize(("seats", "said"), [((0, 0, 0), "3 in a row"), ((0, 0, 1, 0), "")])
def test_a_run_is_cheered_unless_the_other_player_cuts_in(stage, seats, said):
    table = stage()
    plays = [{"type": "play", "seat": seat, "card": "4D", "pile": 0} for seat in seats]
    shown = table.page.evaluate(
        """async (state) => {
          board.update(state);
          for (const _ of [1, 2, 3]) await new Promise(requestAnimationFrame).then(
            () => new Promise((done) => setTimeout(done)));
          return document.querySelector(".race-note.race-near").textContent;
        }""",
        table.state(HAND, "4D QD", events=plays),
    )
    assert shown == said


def test_a_bot_has_its_name_level_and_face_on_its_plate(stage):
    table = stage(seats=[{"kind": "person", "name": "Ada"}, {"kind": "bot", "bot": "level3"}])
    table.show(HAND, "9D JD")
    expect(table.page.locator(".race-plate.race-far")).to_contain_text("Bramble")
    expect(table.page.get_by_role("img", name="Level 3")).to_have_text("3")
    expect(table.page.locator(".race-plate img")).to_have_js_property("naturalWidth", 150)


def test_a_tapped_card_is_all_that_changes_before_the_next_frame(stage):
    table = stage()
    table.show(HAND, "4D QD")
    changed = table.slot(0).evaluate(
        """(slot) => {
          const watch = new MutationObserver(() => {});
          const all = {subtree: true, attributes: true, childList: true, characterData: true};
          watch.observe(slot.closest(".race"), all);
          slot.click();
          return watch.takeRecords().map((it) => [it.target.dataset.card, it.attributeName]);
        }"""
    )
    assert changed == [["5C", "style"]]
    expect(table.slot(0).locator(".race-top")).to_have_attribute("data-card", "")
