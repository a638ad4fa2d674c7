"""The score pad, tapped in as at a kitchen table."""

from playwright.sync_api import expect

from tests.support.browser import assert_accessible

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
    button(page, "Done").tap()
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
    button(page, "Delete round 2").tap()
    button(page.get_by_role("dialog"), "Delete round 2").tap()
    expect_scores(page, "Round 2: <i>Ada</i> starts", "3", "42")


def test_entries_outlast_a_lost_line_and_damaged_storage(open_page):
    page = open_page("pad", size=PHONE, touch=True, scheme="dark")
    expect(button(page, "Start scoring")).to_be_visible()
    start(page, ["Ada", "Bo"], 200)
    page.context.set_offline(True)
    button(page, "Score round 1").tap()
    page.keyboard.type("777772")
    expect(page.locator(".pad-sum")).to_contain_text("only four cards marked 7")
    button(page, "Next: Bo").tap()
    page.keyboard.type("k10q23")
    button(page, "Done").tap()
    expect(page.get_by_role("alert")).to_contain_text("Your entries are kept")
    assert_accessible(page)
    page.context.set_offline(False)
    expect_scores(page, "Round 2: Ada starts", "7.4", "4.67")

    page.evaluate(
        """() => {
          const pad = JSON.parse(localStorage["spitsplit.pad"]);
          pad.rounds[0][0] = [99, "x"];
          pad.draft = {taps: 3};
          localStorage["spitsplit.pad"] = JSON.stringify(pad);
        }"""
    )
    page.reload()
    expect(page.locator(".pad-line-sum")).to_have_text(
        ["Not tapped in yet", "(11 + 17) ÷ 6 ≈ 4.67"]
    )


def test_more_of_a_rank_than_a_deck_has_stays_marked(open_page):
    page = open_page("pad", size=PHONE, touch=True)
    start(page, ["Ada", "Bo"], 50)
    button(page, "Score round 1").tap()
    tap_in(page, *"777777")
    page.keyboard.press("Escape")
    expect(page.locator(".pad-round")).to_contain_text("only four cards marked 7")
