"""The review page, in a real browser."""

import json
import re

import pytest
from playwright.sync_api import expect

from harness.browser import assert_accessible, new_table, wait_for_status
from spitsplit.arena.contest import Contest
from spitsplit.records import Player
from spitsplit.review.report import review_of
from tests.support.review_page import drop, expect_frame, pick

NAME = "<b>Åse</b> 🃏"


def played(game, *bots, seed=2, **rules):
    record = Contest(game, bots, rules).play(seed)[1]
    record.players = (Player(NAME), *(Player("", bot) for bot in bots[1:]))
    return record


@pytest.mark.motion
def test_a_spit_record_replays_and_its_moments_lead_into_the_replay(open_page):
    record = played("spit", "random@2500", "random@2000", max_rounds=4)
    review = review_of(record)
    page = open_page("review")
    pick(page, record.to_bytes()[:-9])
    expect(page.get_by_role("alert")).to_contain_text(f"Line {len(record.entries) + 1} is damaged")
    drop(page, record.to_bytes())
    expect(page.get_by_role("radio", name=NAME)).to_be_checked()

    missed = max((m for m in review["analysis"].missed if m.seat == 0), key=lambda m: m.ms)
    page.locator("[data-test=missed] .moment-row").first.click()
    expect_frame(page, missed.frame)
    expect(page.locator(".replay-remark")).to_contain_text(f"{NAME} could play")
    for card in (missed.card, missed.top):
        expect(page.locator(f".replay-board [data-card='{card}']:visible").first).to_be_visible()
    board, centre = (page.locator(part).bounding_box() for part in (".race", ".race-centre"))
    assert abs(2 * (centre["x"] - board["x"]) + centre["width"] - board["width"]) < 2
    assert_accessible(page)

    page.keyboard.press("ArrowRight")
    expect_frame(page, missed.frame + 1)
    page.locator("[data-test=cards] .seat-0 > svg > path").nth(2).click(force=True)
    expect_frame(page, review["analysis"].counts[2].frame)

    last = len(review["frames"]) - 1
    page.get_by_role("slider").fill(str(last - 2))
    page.clock.install()
    page.get_by_role("button", name="Play in real time").click()
    page.clock.run_for(review["frames"][last].ms - review["frames"][last - 2].ms + 50)
    expect_frame(page, last)
    expect(page.get_by_role("button", name="Play in real time")).to_be_visible()


def test_split_shows_the_three_costliest_decisions_first_on_a_phone(open_page):
    record = played("split", "random", "greedy", "random", "random", "random", target=100)
    own = [each for each in review_of(record)["analysis"].decisions if each.seat == 0]
    worst = sorted(own, key=lambda decision: -decision.cost)[:3]
    page = open_page("review", size=(360, 640), touch=True, scheme="dark")
    pick(page, record.to_bytes())
    expect(page.locator(".slip-show")).to_have_count(3)
    shown = page.locator(".slip-show").evaluate_all("all => all.map((el) => +el.dataset.frame)")
    assert shown == [decision.frame for decision in worst]

    page.locator(".slip-show").first.tap()
    expect_frame(page, worst[0].frame)
    expect(page.locator(".replay-remark")).to_be_in_viewport()
    page.get_by_role("button", name="Back to the list").tap()
    expect(page.locator(".slip-show").first).to_be_focused()
    page.locator("[data-test=decisions] summary").first.tap()
    expect(page.locator("[data-test=decisions] .moment-row").first).to_contain_text("xpert")
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert_accessible(page)


def test_a_finished_match_has_a_link_that_opens_at_a_moment(open_page, visitor):
    page = visitor()
    new_table(page, "speed", ["me", "random@5000"])
    wait_for_status(page, "playing")
    page.get_by_role("button", name="Menu").click()
    page.get_by_role("button", name="Resign").click()
    page.get_by_role("dialog").last.get_by_role("button", name="Resign").click()
    page.get_by_role("link", name="Review").click()
    expect(page.locator(".review-result")).to_contain_text("resigned")
    with page.expect_download() as download:
        page.get_by_role("button", name="Save record").click()
    assert json.loads(download.value.path().read_bytes().splitlines()[0])["game"] == "speed"

    page.get_by_role("button", name="Next move").click()
    page.get_by_role("button", name="Share").click()
    page.get_by_role("switch").check()
    link = page.get_by_role("textbox", name="Link").input_value()
    friend = open_page(re.sub("^http://[^/]+", "", link))
    expect_frame(friend, 1)
    expect(friend.locator(".replay-event")).to_have_text("Spit! The round begins.")
    friend.goto(re.sub(r"/m/.*", "/m/nothing", link))
    expect(friend.get_by_text("There is no finished match")).to_be_visible()
