"""What a change of card costs the browser, counted in elements and not in time."""

import json

import pytest

from harness.browser import new_table

CHANGE = """() => {
  const card = document.querySelector(".race-slot .race-top");
  card.firstElementChild.textContent = "7";
  card.hidden = true;
  return card.offsetTop;
}"""


@pytest.mark.motion
def test_changing_a_card_does_not_restyle_the_table(visitor):
    page = visitor(touch=True)
    new_table(page, "speed", ["me", "me"])
    page.wait_for_selector(".race-table[data-open]")
    elements = page.evaluate("document.body.offsetTop + document.querySelectorAll('*').length")
    browser = page.context.browser
    browser.start_tracing(page=page, categories=["devtools.timeline"])
    page.evaluate(CHANGE)
    events = json.loads(browser.stop_tracing())["traceEvents"]
    restyled = [e["args"].get("elementCount", 0) for e in events if e["name"] == "UpdateLayoutTree"]
    assert 0 < max(restyled) < elements / 4
