"""The end of a round: the slap or the pick, its clock, the round's sheet and the chart."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.race_stage import MINUTE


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


@pytest.mark.parametrize(("round_end", "at_first"), [("slap", "taking"), ("choose", "clock")])
def test_a_clock_runs_while_the_piles_wait_and_nobody_is_credited_after(stage, round_end, at_first):
    table = stage(rules={"round_end": round_end})
    cards = {"cards": "6D 3D 2D 2H 2S", "tops": "5S QH", "view": {"leader": 1}}
    signal = table.page.locator(".race-signal")
    table.show(**cards, status="taking", take_ms=MINUTE)
    expect(signal).to_have_attribute("data-kind", at_first)
    table.show(**cards, status="taking", take_ms=1500)
    expect(signal).to_have_text("1")
    result = {"leader": 1, "taker": 1, "piles": [0, 1], "taken": [21, 9], "owned": [33, 19]}
    table.show(**cards, status="round_over", rounds=[result], auto_take=True)
    expect(table.page.locator(".race-sheet .race-took")).to_have_text(
        [re.compile("^Time ran out"), "You got 21 cards.", "Bo got 9 cards."]
    )
    ended = {"outcomes": ["loss", "win"], "ending": "played", "stand_ins": []}
    table.show(**cards, status="over", rounds=[result], auto_take=True, result=ended)
    assert "Time ran out" in table.page.evaluate("board.summary().textContent")


@pytest.mark.parametrize("count", [1, 7, 12, 99])
def test_the_chart_of_a_long_match_fits_a_phone_and_shows_the_final_score(stage, count):
    table = stage()
    rounds = [{"owned": [40, 12]}] * (count - 1) + [{"owned": [0, 52]}]
    table.show("6D 3D 2D 2H 2S", "5S QH", status="over", rounds=rounds)
    table.page.evaluate("""() => {
      const summary = board.summary();
      summary.style.width = "300px";
      document.querySelector("#stage").replaceChildren(summary);
    }""")
    chart = table.page.locator(".race-chart")
    assert chart.bounding_box()["width"] <= 300
    expect(chart.locator("tbody td")).to_have_count(2 * (count + 1))
    assert chart.locator("tbody th").first.bounding_box()["width"] > (90 if count == 1 else 55)
    for figure, text in zip(chart.locator("td:last-child span").all(), ("0", "52"), strict=True):
        expect(figure).to_have_text(text)
        expect(figure).to_have_css("opacity", "1")


def test_a_short_matchs_columns_are_equally_wide(stage):
    table = stage()
    table.show("6D 3D 2D 2H 2S", "5S QH", status="over", rounds=[{"owned": [30, 22]}] * 2)
    table.page.evaluate("document.querySelector('#stage').replaceChildren(board.summary())")
    widths = [head.bounding_box()["width"] for head in table.page.locator("thead th").all()]
    assert max(widths) - min(widths) < 1


@pytest.mark.parametrize(("width", "height"), [(768, 1024), (360, 640)])
def test_the_call_to_slap_leaves_the_piles_edges_in_view(stage, width, height):
    table = stage(you=(0, 1), opponent="person")
    table.page.set_viewport_size({"width": width, "height": height})
    table.show("6D 3D 2D 2H 2S", "5S QH", status="taking", view={"sizes": [12, 22]})
    call = table.page.locator(".race-note.race-near [data-tone=call]").bounding_box()
    edges = [each.bounding_box() for each in table.page.locator(".race-pile .race-edge").all()]
    table.page.set_viewport_size({"width": 360, "height": 640})
    assert max(edge["y"] + edge["height"] for edge in edges) <= call["y"]
