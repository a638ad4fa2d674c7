"""What a play costs the browser, counted in elements and not in time."""

import json

import pytest

from tests.support.race_stage import IMPORT, face

# Presses a slot as a screen reader does, and looks before the next frame. The slot's own touch area
# goes with the card, so the card is found among all that lies there.
PRESS = """([slot, pile]) => {
  slot.click();
  const box = pile.querySelector(".race-stack").getBoundingClientRect();
  const card = document.elementsFromPoint(box.x + 8, box.y + 8)
    .find((element) => element.matches(".race-top"));
  const {x, y, width} = card.getBoundingClientRect();
  return [card.dataset.card, Math.round(Math.hypot(x - box.x, y - box.y, width - box.width))];
}"""


def work(page, script, argument=None):
    """The most elements that `script` restyles at once, and the boxes that it lays out afresh."""
    page.evaluate("document.body.offsetTop")
    browser = page.context.browser
    browser.start_tracing(page=page, categories=["devtools.timeline"])
    page.evaluate(f"async (it) => {{ await ({script})(it); document.body.offsetTop; }}", argument)
    events = json.loads(browser.stop_tracing())["traceEvents"]
    restyled = [e["args"].get("elementCount", 0) for e in events if e["name"] == "UpdateLayoutTree"]
    layouts = [e["args"]["endData"]["layoutRoots"] for e in events if e["name"] == "Layout"]
    return max(restyled, default=0), {root["nodeName"] for roots in layouts for root in roots}


@pytest.mark.parametrize(("seat", "card", "pile"), [(0, "6D", 0), (1, "KD", 1)])
def test_a_played_card_covers_its_pile_in_the_first_frame(stage, seat, card, pile):
    table = stage(you=(0, 1), opponent="person")
    table.show("8C 6D 9S 7H 2C", "5S QH")
    assert table.page.locator(".race-table[data-turned]").count() == 1
    places = [table.slot(1, seat).element_handle(), table.pile(pile).element_handle()]
    assert table.page.evaluate(PRESS, places) == [card, 0]
    assert (face(table.pile(pile)), face(table.slot(1, seat))) == (card, "")


def test_changing_words_and_faces_does_not_lay_out_the_table(stage):
    table = stage()
    table.show("8C 6D 9S 7H 2C", "5S QH")
    parts = ".race-score, .race-slot .sr-only, .race-line, .race-signal, .card-rank"
    change = "(parts) => document.querySelectorAll(parts).forEach((el) => el.append('7'))"
    _, roots = work(table.page, change, parts)
    assert roots
    assert "#document" not in roots


def test_a_countdown_or_a_stored_deal_does_not_restyle_the_table(stage):
    table = stage()
    table.show("8C 6D 9S 7H 2C", "5S QH")
    elements = table.page.locator(".race *").count()
    state = table.state("8C 6D 9S 7H 2C", "5S QH", status="countdown")
    state["countdown"] = {"reason": "blocked", "ms": 3000}
    restyled, _ = work(table.page, "(state) => board.update(state)", state)
    assert 0 < restyled < elements / 20

    measured = f"""async () => {{
      const {{setPref}} = await ({IMPORT})("lib/prefs.js");
      const table = document.querySelector(".race-table");
      let count = 0;
      table.getBoundingClientRect = () => (count++, new DOMRect());
      return [["deals", []], ["leftHanded", true]].map((pref) => (setPref(...pref), count));
    }}"""
    assert table.page.evaluate(measured) == [0, 1]
