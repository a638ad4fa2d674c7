"""The front page, the set-up, the settings and the rules pages."""

from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from harness.browser import BLANK, assert_accessible, base_url, new_table, wait_for_status

PHONE = (360, 640)


def table_of(page):
    wait_for_status(page, "countdown", "playing", "round_over")
    return page.request.get(page.url.replace("/t/", "/api/tables/")).json()


@pytest.mark.parametrize("game", ["spit", "speed", "split"])
def test_one_tap_deals_the_first_cards(open_page, game):
    page = open_page(size=PHONE, touch=True)
    page.locator(f"[data-test=play-{game}]").tap()
    expect(page.locator(".table-board .card:not([data-card='']):visible").first).to_be_visible()
    table = table_of(page)
    assert table["game"] == game
    assert {seat["kind"] for seat in table["seats"][1:]} == {"bot"}


def test_as_printed_is_one_tap_and_keeps_step_with_the_house_rules(open_page):
    page = open_page("play/spit?rules", PHONE)
    printed, turn = (page.get_by_role("switch", name=n) for n in ("As printed", "Turn cards for"))
    page.evaluate("scrollTo(0, 0)")
    for control in (printed, page.locator("[data-test=to-help]")):
        expect(control).to_be_in_viewport(ratio=1)
    printed.check()
    expect(turn).not_to_be_checked()
    page.get_by_role("button", name="Back to the usual rules").click()
    expect(printed).not_to_be_checked()
    printed.check()
    page.locator("[data-test=start]").click()
    assert {"auto_flip": False, "free_spaces": True}.items() <= table_of(page)["rules"].items()


def test_a_spanish_reader_finds_speed_spit_and_only_the_rules_fetch_their_advice(open_page):
    page = open_page(size=PHONE, locale="es")
    expect(page.get_by_role("heading", name="Speed (Spit)")).to_be_visible()
    fetched = "performance.getEntriesByType('resource').some(({name}) => name.includes('advice'))"
    assert not page.evaluate(fetched)
    page.locator("a[href$=rules]").click()
    expect(page.get_by_role("heading", level=1)).to_contain_text("Speed (Spit)")
    page.get_by_text("¿Este juego es Spit o Speed?").click()
    expect(page.get_by_text("Tiene los dos nombres")).to_be_visible()
    assert page.evaluate(fetched)
    page.get_by_role("button", name="Jugar como en papel").click()
    assert table_of(page)["rules"]["free_spaces"]


def test_choices_are_remembered_and_can_be_read_at_the_table(open_page):
    page = open_page("play/spit", PHONE)
    page.get_by_role("radio", name="Level 2").check()
    page.get_by_text("House rules").click()
    page.get_by_role("radio", name="Four").check()
    page.get_by_role("switch", name="Turn the corner").uncheck()
    page.get_by_label("Most rounds").fill("500")

    page.goto(base_url(page))
    play = page.locator("[data-test=play-spit]")
    expect(play).to_contain_text("against Plod (Level 2) · House rules")
    play.click()
    table = table_of(page)
    assert table["seats"][1]["bot"] == "level2"
    assert [table["rules"][key] for key in ("layout", "wrap", "max_rounds")] == ["four", False, 99]
    page.get_by_role("button", name="Rules at this table").click()
    expect(page.get_by_role("dialog")).to_contain_text("Ace and king don’t fit")


def test_damaged_preferences_give_way_to_the_defaults(open_page):
    page = open_page(size=PHONE)
    page.evaluate("""() => {
      localStorage["spitsplit.name"] = "{";
      localStorage["spitsplit.setup.split"] = JSON.stringify(
        {rules: {target: 3, style: "original", joker: true}, opponents: {computer: [null]}});
    }""")
    page.reload()
    page.locator("[data-test=play-split]").click()
    assert table_of(page)["rules"] == {"style": "original", "target": 200}


def test_split_seats_a_mix_of_five(open_page):
    page = open_page("play/split?with=device", PHONE)
    for _ in range(3):
        page.get_by_role("button", name="Add a player").click()
    expect(page.get_by_role("button", name="Add a player")).to_have_count(0)
    page.get_by_label("Name of player 2").fill("🂡" * 100)
    page.get_by_role("combobox", name="Player 4").select_option("greedy")
    page.get_by_role("button", name="Deal the cards").click()
    table = table_of(page)
    assert table["you"] == [0, 1, 2, 4]
    assert table["seats"][3]["bot"] == "greedy"
    limit = page.request.get(f"{base_url(page)}api/config").json()["name_length"]
    assert table["seats"][1]["name"] == "🂡" * limit


def test_wrong_codes_and_links_say_so(open_page):
    page = open_page(size=PHONE)
    page.get_by_label("Code or link").fill("../??")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("No table or party has that code")
    for path, title in [("t/nosuchtable", "No such table"), ("play/snap", "isn’t in the deck")]:
        page.goto(base_url(page) + path)
        expect(page.get_by_role("heading", level=1)).to_contain_text(title)
    assert_accessible(page)


def test_a_friend_is_joined_by_whatever_is_pasted(open_page, visitor):
    host = visitor()
    table = new_table(host, "spit", ["me", "open"])
    code = host.locator("[data-test=code]").inner_text()
    page = open_page(size=PHONE)
    link = f"{base_url(page)}t/{table}"
    field = page.get_by_label("Code or link")
    for pasted in [
        link,
        f"Play Spit with me!\n({link}?from=chat). See you",
        f"https://mail.example/open?url={quote(link, safe='')}&x=1",
        f"the.other.address:8000/t/{table}".upper(),
        f"The code is {code}, come quick",
    ]:
        field.fill(pasted)
        field.press("Enter")
        expect(page.get_by_role("button", name="Take a seat")).to_be_visible()
        assert page.url == link
        page.go_back()
    for pasted, words in [
        (link[:-3], "No table or party has that link"),
        ("https://cards.example/games/t/abc", "another server"),
    ]:
        field.fill(pasted)
        field.press("Enter")
        expect(page.get_by_role("alert")).to_contain_text(words)


def test_a_double_tap_removes_one_player(open_page):
    page = open_page("play/split")
    page.get_by_role("button", name="Add a player").click()
    expect(page.get_by_role("combobox")).to_have_count(3)
    page.locator(".seat-row button").first.dblclick()
    expect(page.get_by_role("combobox")).to_have_count(2)


def test_enter_moves_on_to_the_next_name_and_change_keeps_the_table_on_one_device(open_page):
    page = open_page("play/speed?with=device", PHONE)
    page.get_by_label("Your name").focus()
    page.keyboard.type("Ada\nBo\n")
    wait_for_status(page, "countdown", "playing")
    table = page.request.get(page.url.replace("/t/", "/api/tables/")).json()
    assert [seat["name"] for seat in table["seats"]] == ["Ada", "Bo"]
    page.get_by_role("button", name="Menu").click()
    page.get_by_role("dialog", name="Menu").get_by_role("button", name="Resign").first.click()
    page.get_by_role("dialog", name="Resign").locator(".danger").first.press("Enter")
    page.get_by_role("button", name="Change").press("Enter")
    expect(page.get_by_role("dialog").last).to_contain_text("Bo")


def test_a_chosen_level_outlasts_the_one_in_the_address(open_page):
    page = open_page("play/spit?bot=level5", PHONE)
    expect(page.get_by_role("radio", name="Level 5")).to_be_checked()
    page.get_by_role("radio", name="Level 1").check()
    page.reload()
    expect(page.get_by_role("radio", name="Level 1")).to_be_checked()


@pytest.mark.parametrize(("game", "ending"), [("spit", "3 rounds"), ("split", "100 points")])
def test_the_rules_page_says_when_its_match_is_shorter_than_its_rules(open_page, game, ending):
    page = open_page(BLANK, PHONE)

    def notes_after(length):
        page.goto(f"{base_url(page)}play/{game}")
        page.locator("[data-test=length] label", has_text=length).click()
        page.goto(f"{base_url(page)}rules/{game}")
        expect(page.get_by_role("button", name="Play", exact=True)).to_be_visible()
        return page.locator("[data-test=play-deals]")

    expect(notes_after("Quick")).to_contain_text(ending)
    expect(notes_after("Full")).to_have_count(0)


def test_the_rules_page_starts_a_match_by_the_rules_that_it_tells(open_page):
    page = open_page("play/speed?rules", PHONE)
    page.get_by_role("switch", name="Turn the corner").uncheck()
    page.goto(f"{base_url(page)}rules/speed")
    page.get_by_role("button", name="Play", exact=True).click()
    wait_for_status(page, "countdown", "playing")
    assert page.request.get(page.url.replace("/t/", "/api/tables/")).json()["rules"]["wrap"]


def test_a_beginner_meets_a_gentle_level_after_the_speed_guide(open_page):
    page = open_page("rules/speed", PHONE)
    page.get_by_role("button", name="Learn by playing").click()
    page.get_by_role("button", name="Menu").click()
    guide = page.url
    page.get_by_role("button", name="Play a real match").click()
    expect(page).not_to_have_url(guide)
    table = page.request.get(page.url.replace("/t/", "/api/tables/")).json()
    assert table["seats"][1]["bot"] == "level2"


def test_the_rules_text_follows_every_house_rule(open_page):
    page = open_page("rules", PHONE)
    page.get_by_role("heading", level=1).wait_for()
    tell = """async ([game, change, relaxed]) => {
      const main = document.querySelector("script[type=module]").src;
      const {howToPlay} = await import(new URL("games/rules/explain.js", main));
      const {defaults} = JSON.parse(document.getElementById("config").textContent).games[game];
      return (await howToPlay(game, {...defaults, ...change}, "h2", relaxed)).textContent;
    }"""
    games = page.request.get(f"{base_url(page)}api/config").json()["games"]
    others = {"layout": "four", "round_end": "choose", "style": "original"}
    others |= {"max_rounds": 3, "target": 50}
    for game, about in games.items():
        usual = page.evaluate(tell, [game, {}, False])
        for option, value in about["defaults"].items():
            change = {option: others.get(option, not value)}
            assert page.evaluate(tell, [game, change, False]) != usual, (game, option)
    strict, relaxed = (page.evaluate(tell, ["spit", {"wrap": False}, on]) for on in (False, True))
    assert strict.count("king") == 1
    assert "Ace and king don’t fit" in strict
    for words in ("10 seconds", "locks your hand"):
        assert words in strict
        assert words not in relaxed


def test_the_language_follows_the_browser(open_page):
    page = open_page(size=PHONE)
    chosen = page.evaluate("""async () => {
      const main = document.querySelector("script[type=module]").src;
      const {chooseLanguage} = await import(new URL("lib/i18n.js", main));
      return [["no"], ["nn-NO"], ["de", "es-MX"], ["de"], ["", "en-GB", "es"]]
        .map((tags) => chooseLanguage(tags, ["en", "es", "nb"]));
    }""")
    assert chosen == ["nb", "nb", "es", "en", "en"]


def test_the_theme_is_kept(open_page):
    page = open_page(size=PHONE)
    page.get_by_role("button", name="Settings").click()
    page.get_by_role("radio", name="Dark").check()
    page.reload()
    expect(page.locator("html")).to_have_css("color-scheme", "dark")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_pages_are_accessible_and_fit_a_phone(open_page, scheme):
    page = open_page(size=PHONE, scheme=scheme)
    for path in ["", "play/spit?rules", "play/split?with=device&rules", "rules/split"]:
        page.goto(base_url(page) + path)
        expect(page.get_by_role("heading", level=1)).to_be_visible()
        assert_accessible(page)
        assert page.evaluate("document.documentElement.scrollWidth") == PHONE[0]
    page.get_by_role("button", name="Settings").click()
    expect(page.get_by_role("dialog")).to_be_visible()
    assert_accessible(page)


def test_the_manifest_and_its_icons_are_served(open_page):
    page = open_page("rules", PHONE)
    manifest = page.request.get(page.locator("link[rel=manifest]").evaluate("link => link.href"))
    for icon in manifest.json()["icons"]:
        address = page.evaluate("src => new URL(src, document.baseURI).href", icon["src"])
        assert page.request.get(address).headers["content-type"].startswith(icon["type"])
