"""Today's deal on the page."""

from playwright.sync_api import expect

from harness.browser import BLANK, assert_accessible, base_url, wait_for_status

STREAK_AT_STAKE = {"streak": {"days": 2}, "days": {}}


def test_the_first_try_counts_for_the_date_on_which_it_began(open_page):
    page = open_page(BLANK, size=(360, 640))
    page.clock.set_fixed_time("2027-01-31T23:59:00")
    page.goto(base_url(page))
    page.locator("[data-test=today]").click()
    split = page.locator("[data-test=daily-split]")
    split.get_by_role("button", name="Play").click()
    wait_for_status(page, "playing")
    expect(page.locator(".table-bar")).to_contain_text("Daily deal")
    expect(page.get_by_role("button", name="Hint")).to_be_hidden()

    page.clock.set_fixed_time("2027-02-01T00:01:00")
    page.get_by_role("button", name="Menu").click()
    page.get_by_role("button", name="Resign").click()
    page.get_by_role("dialog", name="Resign").get_by_role("button", name="Resign").click()
    page.get_by_role("link", name="See your day").click()
    expect(page.get_by_role("heading", name="January 31, 2027")).to_be_visible()
    expect(split.locator("[data-test=first-try]")).to_have_text("Given up")
    assert_accessible(page)
    page.locator("[data-test=share]").click()
    shared = "Spit & Split · Jan 31, 2027\n🃏 Split: Given up"
    expect(page.get_by_role("textbox")).to_have_value(shared)
    page.keyboard.press("Escape")

    split.get_by_role("link", name="Review").click()
    expect(page.locator("[data-test=deal]")).to_have_attribute("data-verdict", "daily")
    page.go_back()
    page.get_by_role("button", name="Go to today").click()
    expect(split.get_by_role("button", name="Play")).to_be_visible()

    # A streak that waits for today's deal is on a phone's first screen.
    page.route("**/daily?*glance=1", lambda route: route.fulfill(json=STREAK_AT_STAKE))
    page.goto(base_url(page))
    today = page.locator("[data-test=today]")
    expect(today).to_contain_text("2-day streak · new cards are waiting")
    expect(today).to_be_in_viewport(ratio=1)
