"""The score pad, tapped in as at a kitchen table."""

import json

import pytest
from playwright.sync_api import expect

from harness.browser import BLANK, assert_accessible, next_frame

PHONE = (360, 640)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def tap_in(page, *values):
    for value in values:
        page.locator(f'.pad-keys [data-value="{value}"]').tap()


def expect_scores(page, headline, *scores):
    expect(page.locator(".pad-race h2")).to_have_text(headline)
    expect(page.locator(".pad-score b")).to_have_text(list(scores))


def start(page, names, target):
    while page.locator(".pad-person").count() > len(names):
        button(page, "Remove player 1").tap()
    for seat, name in enumerate(names):
        page.get_by_role("textbox", name=f"Player {seat + 1}").fill(name)
    page.get_by_label("Target").fill(str(target))
    page.get_by_label("First to start").select_option(label=names[-1])
    button(page, "Start scoring").tap()


def line(page, round_and_seat):
    return page.locator(f'[data-line="{round_and_seat}"]')


def expect_boxes(page, *values):
    expect(page.locator(".pad-slot")).to_have_text(list(values))


def press(page, name):
    """By keyboard, since a test's next tap on the same spot would count as a double tap."""
    button(page, name).last.press("Enter")


def type_lines(page, *lines):
    for text in lines:
        page.keyboard.type(f"{text}\n")


def open_pad(open_page, *rounds, size=PHONE):
    """A pad of Ada and Bo, to 200, that already holds `rounds`."""
    page = open_page(BLANK, size=size, touch=True)
    pad = {"names": ["Ada", "Bo"], "style": "standard", "target": 200, "first": 0, "rounds": rounds}
    stored = {"spitsplit.pad": json.dumps(pad), "spitsplit.padTotals": "true"}
    page.evaluate("(stored) => void Object.assign(localStorage, stored)", stored)
    page.goto(page.url.replace(BLANK, "pad"))
    return page


def double_tap(page, target):
    box = target.bounding_box()
    for _ in range(2):
        page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def test_a_match_with_a_slip_and_a_reload(open_page):
    page = open_page("pad", size=PHONE, touch=True)
    for _ in range(2):
        button(page, "Add a player").tap()
    expect(button(page, "Add a player")).to_be_hidden()
    assert_accessible(page)
    start(page, ["<i>Ada</i>", "Bø 🎴"], 50)
    expect_scores(page, "Round 1: Bø 🎴 starts", "0", "0")

    button(page, "Score round 1").tap()
    tap_in(page, *"Q3T5")
    page.reload()
    expect(page.locator(".pad-slot")).to_have_text(["Q", "3", "10", "5", "", ""])
    button(page, "Erase").tap()
    tap_in(page, *"KAQ")
    expect(page.locator(".pad-sum")).to_have_text("(25 + 13) ÷ 12 ≈ 3.17")
    assert_accessible(page)
    button(page, "Next: Bø 🎴").tap()
    button(page, "Totals").tap()
    tap_in(page, 21, 21)
    button(page, "Done").tap()
    expect_scores(page, "Round 2: <i>Ada</i> starts", "3.17", "42")

    button(page, "Score round 2").tap()
    page.keyboard.type("2021")
    button(page, "Next: Bø 🎴").tap()
    page.keyboard.type("3 1")
    expect(page.locator(".pad-slot")).to_have_text(["3", "1"])
    button(page, "Erase").tap()
    button(page, "Erase").tap()
    page.keyboard.type("99")
    press(page, "Done")
    expect_scores(page, "Bø 🎴 wins!", "44.17", "60")

    # The 3 was an ace.
    page.locator('[data-line="0.0"]').tap()
    button(page, "Card 2: 3").tap()
    tap_in(page, "A")
    button(page, "Done").tap()
    expect(page.locator('[data-line="0.0"]')).to_contain_text("(23 + 13) ÷ 10 = 3.6")
    page.reload()
    expect_scores(page, "Bø 🎴 wins!", "44.6", "60")
    assert_accessible(page)

    button(page, "Names and rules").tap()
    page.get_by_label("Original").check()
    page.get_by_label("Target").fill("200")
    button(page, "Save").tap()
    expect_scores(page, "Round 3: Bø 🎴 starts", "3", "60")
    press(page, "Delete round 2")
    press(page.get_by_role("dialog"), "Delete round 2")
    expect_scores(page, "Round 2: <i>Ada</i> starts", "3", "42")


def test_taps_fill_a_scored_line_box_by_box_and_erase_empties_them_all(open_page):
    page = open_pad(open_page, [[20, 17], list("Q83K58")])
    line(page, "0.0").press("Enter")
    tap_in(page, 19, 15)
    expect(page.locator(".pad-sum")).to_contain_text("= 8.5")
    tap_in(page, 3)
    expect(page.locator(".pad-sum")).to_contain_text("No room for more")
    expect_boxes(page, "19", "15")
    expect_scores(page, "Round 2: Bo starts", "12.33", "3.6")
    button(page, "Done").tap()
    expect_scores(page, "Round 2: Bo starts", "8.5", "3.6")

    line(page, "0.1").press("Enter")
    for _ in range(6):
        button(page, "Erase").tap()
    expect_boxes(page, *[""] * 6)
    button(page, "Cancel").tap()
    expect(line(page, "0.1")).to_contain_text("Q 8 3 · K 5 8")


def test_two_totals_may_be_typed_where_cards_are_expected(open_page):
    page = open_pad(open_page)
    page.evaluate("localStorage.removeItem('spitsplit.padTotals')")
    page.reload()
    press(page, "Score round 1")
    type_lines(page, "5 8")
    expect_boxes(page, "5", "8", "", "", "", "")
    page.keyboard.press("Backspace")
    page.keyboard.press("Backspace")
    type_lines(page, "23 13", "17 19")
    expect_scores(page, "Round 2: Bo starts", "3.6", "18")


@pytest.mark.motion
def test_a_double_tap_or_a_closed_sheet_changes_nothing(open_page):
    page = open_pad(open_page, [[30, 29], [15, 15]])
    expect_scores(page, "Round 2: Bo starts", "59", "30")
    expect(line(page, "0.0")).to_contain_text("= 59")
    double_tap(page, line(page, "0.0"))
    expect_boxes(page, "30", "29")
    page.keyboard.type("3")
    page.touchscreen.tap(180, 5)
    expect_boxes(page, "3", "29")
    page.keyboard.press("Escape")
    expect(page.get_by_role("dialog")).to_have_count(0)
    expect(line(page, "0.0")).to_be_focused()
    page.reload()
    expect_scores(page, "Round 2: Bo starts", "59", "30")
    expect(button(page, "Undo")).to_have_count(0)


def test_a_round_is_typed_without_touching_the_screen(open_page):
    page = open_pad(open_page)
    button(page, "Score round 1").tap()
    type_lines(page, "23 13", "17 19")
    expect_scores(page, "Round 2: Bo starts", "3.6", "18")
    expect(button(page, "Score round 2")).to_be_focused()
    type_lines(page, "", "37 19")
    expect(page.locator(".pad-sum")).to_contain_text("No room for more")
    expect(page.get_by_role("dialog", name="Ada, round 2")).to_be_visible()
    page.keyboard.press("Backspace")
    page.keyboard.press("Backspace")
    type_lines(page, "7,9")
    button(page, "Cards").click()
    page.keyboard.type("10 j 1, 0 k 9")
    expect_boxes(page, "10", "J", "A", "10", "K", "9")
    page.keyboard.press("Enter")
    expect_scores(page, "Round 3: Ada starts", "11.6", "31.67")


def test_every_saved_change_can_be_undone_and_redone(open_page):
    page = open_pad(open_page, [[30, 29], [15, 15]])
    line(page, "0.0").press("Enter")
    type_lines(page, "3 1")
    expect_scores(page, "Round 2: Bo starts", "2", "30")
    for name in ("New match", "New match", "Start scoring"):
        press(page, name)
    expect_scores(page, "Round 1: Ada starts", "0", "0")
    page.reload()
    button(page, "Undo").dblclick()
    expect_scores(page, "Round 2: Bo starts", "2", "30")
    expect(page.locator(".pad-undo")).to_contain_text("Undone: new match")
    assert_accessible(page)
    press(page, "Delete round 1")
    press(page, "Delete round 1")
    expect_scores(page, "Round 1: Ada starts", "0", "0")
    for name, score in (("Undo", "2"), ("Undo", "59"), ("Redo", "2")):
        press(page, name)
        expect_scores(page, "Round 2: Bo starts", score, "30")


def test_names_and_who_starts_outlast_edits_and_reloads(open_page):
    page = open_page("pad", size=PHONE, touch=True)
    page.get_by_role("textbox", name="Player 1").focus()
    page.keyboard.type("Ada\nBo\nCy")
    page.get_by_label("First to start").select_option(label="Cy")
    press(page, "Add a player")
    press(page, "Remove player 1")
    page.reload()
    press(page, "Start scoring")
    expect_scores(page, "Round 1: Cy starts", "0", "0", "0")
    press(page, "Names and rules")
    expect(page.locator("[name=first] :checked")).to_have_text("Cy")
    page.get_by_role("textbox", name="Player 2").fill("Cyd")
    page.reload()
    press(page, "Save")
    expect_scores(page, "Round 1: Cyd starts", "0", "0", "0")


def test_a_draft_outlasts_back_and_does_not_count(open_page):
    page = open_pad(open_page, [[30, 29], [15, 15]])
    page.get_by_role("link", name="Spit & Split").tap()
    page.get_by_role("link", name="Score pad").click()
    line(page, "0.0").press("Enter")
    page.keyboard.type("12")
    page.go_back()
    expect(page.get_by_role("dialog")).to_have_count(0)
    page.go_forward()
    expect_boxes(page, "12", "29")
    expect_scores(page, "Round 2: Bo starts", "59", "30")


def test_without_the_server_the_last_totals_or_a_dash_show(open_page):
    page = open_pad(open_page, [[30, 29], [15, 15]])
    expect_scores(page, "Round 2: Bo starts", "59", "30")
    page.route("**/api/*", lambda route: route.abort())
    page.reload()
    expect(page.get_by_role("alert")).to_contain_text("Your entries are kept")
    expect_scores(page, "Round 2: Bo starts", "59", "30")
    expect(line(page, "0.0")).to_contain_text("30 and 29")
    press(page, "Score round 2")
    type_lines(page, "1 1", "3 3")
    expect_scores(page, "Round 3: Ada starts", "59", "30")
    expect(page.locator(".pad-race")).to_contain_text("Scores after round 1")
    assert_accessible(page)
    line(page, "0.0").press("Enter")
    type_lines(page, "5 5")
    expect_scores(page, "Round 3: Ada starts", "\u2013", "\u2013")
    page.unroute("**/api/*")
    expect_scores(page, "Round 3: Ada starts", "12", "36")
    expect(page.get_by_role("alert")).to_be_empty()


def test_full_storage_is_said_and_the_pad_goes_on(open_page):
    page = open_pad(open_page)
    page.evaluate(
        """() => {
          for (let size = 1 << 22, key = 0; size >= 1; key++) {
            try { localStorage.setItem(key, "x".repeat(size)); } catch { size >>= 1; }
          }
        }"""
    )
    press(page, "Score round 1")
    type_lines(page, "23 13", "17 19")
    expect_scores(page, "Round 2: Bo starts", "3.6", "18")
    expect(page.get_by_role("alert")).to_contain_text("storage is blocked or full")


def test_blocked_storage_is_said_and_the_pad_goes_on(open_page):
    page = open_page(BLANK, size=PHONE, touch=True)
    page.add_init_script(
        """Object.defineProperty(window, "localStorage", {
          get() { throw new DOMException("denied", "SecurityError"); },
        })"""
    )
    page.goto(page.url.replace(BLANK, "pad"))
    press(page, "Remove player 1")
    page.get_by_label("First to start").select_option(label="Player 1")
    press(page, "Start scoring")
    press(page, "Score round 1")
    type_lines(page, "q83k58", "999234")
    expect_scores(page, "Round 2: Player 2 starts", "3.6", "2")
    expect(page.get_by_role("alert")).to_contain_text("storage is blocked or full")
    press(page, "Undo")
    expect(line(page, "0.1")).to_contain_text("Not tapped in yet")


def test_next_is_in_view_on_a_short_phone(open_page):
    page = open_pad(open_page, size=(375, 553))
    press(page, "Score round 1")
    for mode, keys in (("Totals", "23 13"), ("Cards", "q83k58")):
        press(page, mode)
        page.keyboard.type(keys)
        expect(page.locator(".pad-sum")).to_contain_text("= 3.6")
        for name in ("Next: Bo", "Erase", mode):
            expect(button(page, name)).to_be_in_viewport(ratio=1)


def test_a_tap_outlasts_the_servers_answer(open_page):
    page = open_pad(open_page, [[30, 29], [15, 15]])
    expect_scores(page, "Round 2: Bo starts", "59", "30")
    held = []
    page.route("**/api/scoring", lambda route: held.append(route))
    with page.expect_request("**/api/scoring"):
        page.reload()
    button(page, "Score round 2").hover()
    page.mouse.down()
    with page.expect_response("**/api/scoring") as answer:
        held.pop().continue_()
    answer.value.finished()
    next_frame(page)
    page.mouse.up()
    expect(page.get_by_role("dialog", name="Ada, round 2")).to_be_visible()
    expect(line(page, "0.0")).to_contain_text("= 59")


def test_two_tabs_keep_each_others_lines(open_page):
    page = open_pad(open_page, [[30, 29], [15, 15]])
    other = page.context.new_page()
    other.goto(page.url)
    expect(line(other, "0.1")).to_be_visible()
    line(page, "0.0").press("Enter")
    page.keyboard.type("23")
    line(other, "0.1").press("Enter")
    type_lines(other, "17 19")
    expect_scores(page, "Round 2: Bo starts", "59", "18")
    type_lines(page, " 13")
    expect_scores(other, "Round 2: Bo starts", "3.6", "18")

    line(page, "0.0").press("Enter")
    press(other, "Undo")
    expect(page.locator(".toast")).to_contain_text("changed in another tab")
    expect(page.get_by_role("dialog")).to_have_count(0)
    expect_scores(page, "Round 2: Bo starts", "59", "18")


def test_a_fifth_card_of_a_rank_is_refused(open_page):
    page = open_pad(open_page, [list("777234"), None])
    line(page, "0.1").press("Enter")
    button(page, "Cards").tap()
    type_lines(page, "77 2345")
    expect(page.locator(".pad-sum")).to_contain_text("only four cards marked 7")
    expect(page.locator(".pad-sum")).to_contain_text("Ada")
    expect(button(page, "Done")).to_be_disabled()
    button(page, "Card 2: 7").tap()
    type_lines(page, "8")
    expect(line(page, "0.1")).to_contain_text("7 8 2 · 3 4 5")


def test_what_is_damaged_in_storage_is_left_blank(open_page):
    page = open_pad(open_page, [[99, "x"], [11, 17]])
    for key in ("padSteps", "padTally", "padForm"):
        page.evaluate("(key) => localStorage.setItem(`spitsplit.${key}`, '{\"undo\":[3]}')", key)
    page.reload()
    expect(page.locator(".pad-line-sum")).to_have_text(
        ["Not tapped in yet", "(11 + 17) ÷ 6 ≈ 4.67"]
    )
