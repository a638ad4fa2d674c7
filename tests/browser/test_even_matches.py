"""Help for the slower player, a match's length, who is ahead, and progress after a win."""

import re

from playwright.sync_api import expect

from harness import race_player
from harness.browser import (
    assert_accessible,
    base_url,
    new_table,
    resign,
    wait_for_status,
)

NOTE_BALANCES = """() => {
  const store = Storage.prototype.setItem;
  window.kept = [];
  Storage.prototype.setItem = function (key, value) {
    if (key === "spitsplit.balances.speed") kept.push(JSON.parse(value)[0].help.handicap);
    store.call(this, key, value);
  };
}"""


def choose(page, group, choice):
    page.get_by_role("radiogroup", name=group).get_by_role("radio", name=choice).check()


def terms_of(page):
    return page.request.get(page.url.replace("/t/", "/api/tables/")).json()


def test_help_is_chosen_once_and_seen_by_both_players_wherever_the_match_is(open_page, visitor):
    host, guest = open_page("play/speed?with=friend", size=(360, 640)), visitor()
    host.get_by_label("Your name").fill("Ada")
    host.get_by_text("Help the slower player").click()
    choose(host, "Who gets help?", "My friend")
    choose(host, "How many steps?", "7")
    for switch in ("Even us out", "Light up cards", "Play relaxed"):
        host.get_by_role("switch", name=switch).check()
    assert_accessible(host)
    assert host.evaluate("document.documentElement.scrollWidth") == 360
    host.locator("[data-test=start]").click()
    terms = "Help for the guest: 7 steps. At the start, 9 cards go to the other player."
    expect(host.get_by_text(terms)).to_be_visible()
    guest.goto(host.url)
    expect(guest.locator("[data-test=changes]")).to_contain_text(terms)
    guest.get_by_label("Your name").fill("Bo")
    guest.get_by_label("Your name").press("Enter")
    for page, end in ((host, "far"), (guest, "near")):
        wait_for_status(page, "playing")
        plate = page.locator(f".race-plate.race-{end}")
        expect(plate).to_contain_text(re.compile("Help 7.*11 left.*18 ahead"))
        expect(page.locator(".race-lead:visible")).to_have_count(1)
    # Either a card is lit, or else the button that asks for new ones.
    expect(guest.locator("[data-lit]").first).to_be_visible()
    expect(host.locator("[data-lit]")).to_have_count(0)

    resign(host)
    expect(guest.locator(".result-head")).to_contain_text("Help for you: 7 steps")
    expect(host.locator("[data-test=offer]")).to_contain_text(re.compile("Bo.?: 6 steps"))
    # A proposal that changes something else keeps the step that is due.
    guest.get_by_role("button", name="Change").click()
    guest.get_by_role("switch", name="Play relaxed").uncheck()
    guest.get_by_role("button", name="Propose this").click()
    host.get_by_role("button", name="Accept").click()
    expect(host.locator(".race-help:visible")).to_have_text("Help 6")

    # Whoever invites next time is offered the balance, from their own side of the table.
    guest.goto(f"{base_url(guest)}play/speed?with=friend")
    guest.get_by_role("switch", name=re.compile("As last time with .?Ada")).check()
    expect(guest.locator("[data-test=help] summary")).to_contain_text("Me: 6 steps · Even us out")
    # Anyone may take an invitation, so the help waits to be asked for. One device offers it too.
    host.goto(f"{base_url(host)}play/speed?with=friend")
    last_time = host.get_by_role("switch", name=re.compile("As last time with .?Bo"))
    expect(last_time).not_to_be_checked()
    summary = host.locator("[data-test=help] summary")
    expect(summary).not_to_contain_text("step")
    host.get_by_role("radio", name="One device").check()
    expect(summary).not_to_contain_text("step")
    host.get_by_role("textbox").last.fill("Bo")
    last_time.check()
    expect(summary).to_contain_text("Bo: 6 steps")

    guest.goto(f"{base_url(guest)}me")
    guest.get_by_role("link", name="Help for you: 7 steps").click()
    expect(guest.locator(".review-result")).to_contain_text("Help for you: 7 steps")


def test_even_us_out_on_a_result_helps_the_loser_at_once(visitor):
    page = visitor()
    new_table(page, "speed", ["me", "level8"], {"handicap": -4}, relaxed=True)
    wait_for_status(page, "playing")
    expect(page.locator("[data-test=pings]")).to_be_hidden()
    resign(page)
    page.get_by_role("button", name="Even us out").click()
    expect(page.locator(".race-far .race-help")).to_have_text("Help 3")
    expect(page.locator(".toast")).to_contain_text("the help moves towards whoever lost")

    # The balance outlasts the table, and stays with the bot against which it was found.
    wait_for_status(page, "playing")
    page.route("**/games/balances.js", lambda route: None)  # It waits until `unroute`.
    page.evaluate(NOTE_BALANCES)
    resign(page)
    expect(page.locator("[data-test=offer]")).to_contain_text("2 steps")
    page.unroute("**/games/balances.js")
    page.wait_for_function("() => kept.length > 0")
    assert set(page.evaluate("kept")) == {-2}, "a slow download kept the last match's balance"
    page.goto(f"{base_url(page)}play/speed?bot=level8")
    page.get_by_role("switch", name="As last time with").check()
    summary = page.locator("[data-test=help] summary")
    for level, words in (("Level 7", "playerEven us out"), ("Level 8", "The bot: 2 steps")):
        choose(page, "Level", level)
        expect(summary).to_contain_text(words)
    summary.click()
    choose(page, "Who gets help?", "Nobody")
    page.goto(base_url(page))
    expect(page.locator("[data-test=play-speed]")).to_have_text("Play against Blitz (Level 8)")


def test_a_length_is_one_tap_and_follows_the_house_rules(open_page):
    page = open_page("play/spit?rules")
    rounds, warning = page.get_by_label("Most rounds"), page.locator("[data-test=too-long]")
    expect(rounds).to_have_value("3")
    expect(page.get_by_text("The usual rules", exact=True)).to_be_visible()
    choose(page, "Length", "Full about 10 min")
    expect(rounds).to_have_value("")
    page.locator("[data-test=to-help]").click()
    choose(page, "Who gets help?", "Me")
    expect(rounds).to_have_value("3")
    expect(warning).to_contain_text("The match is now Quick")
    choose(page, "Who gets help?", "Nobody")
    expect(rounds).to_have_value("")
    choose(page, "Who gets help?", "Me")
    choose(page, "Length", "Full")
    expect(warning).to_contain_text("Help evens out only a Quick match")
    choose(page, "Who gets help?", "Nobody")
    rounds.fill("5")
    expect(page.locator("[data-test=length] :checked")).to_have_count(0)
    choose(page, "Length", "Quick")
    page.goto(base_url(page))
    play = page.locator("[data-test=play-spit]")
    expect(play).to_have_text("Play against a bot · 3 min")
    play.click()
    page.wait_for_url("**/t/*")
    assert terms_of(page)["rules"]["max_rounds"] == 3


def test_a_win_shows_its_time_and_leads_to_the_next_level(visitor):
    page = visitor()
    new_table(page, "speed", ["me", "level1"])
    race_player.play_match(page)
    [past] = page.request.get(f"{base_url(page)}api/me/matches").json()["matches"]
    minutes, seconds = divmod(past["played_ms"] // 1000, 60)
    chips = page.locator("[data-test=progress] li")
    expect(chips).to_have_text(["Level 1 beaten", f"New best: {minutes}:{seconds:02}"])
    page.locator("[data-test=next-level]").click()
    expect(page.locator(".race-far .race-rival")).to_have_accessible_name("Level 2")


def test_a_phone_has_no_settings_for_keys_until_a_key_is_pressed(open_page):
    page = open_page(size=(360, 640), touch=True)
    for count in (0, 1):
        page.get_by_role("button", name="Settings").tap()
        expect(page.get_by_role("switch", name="Work out swaps")).not_to_be_checked()
        expect(page.get_by_role("button", name="Keys for")).to_have_count(count)
        expect(page.get_by_role("switch", name="keys in Split")).to_have_count(count)
        page.keyboard.press("Tab")
        page.reload()
