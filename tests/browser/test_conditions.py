"""The page in browsers as people have them: old, strict, cut off, or left open over an upgrade."""

import json
import shutil
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import pytest
from playwright.sync_api import expect

import spitsplit
from harness.browser import BLANK, base_url, new_table, wait_for_status
from harness.server import Server

PHONE = (360, 640)
DEALT = ("countdown", "playing", "round_over")


def block_cookies(page):
    """Passes the page's requests on as a browser that neither sends nor keeps cookies would."""

    def forward(route):
        asked = route.request
        headers = {name: value for name, value in asked.headers.items() if name != "cookie"}
        try:
            answer = urlopen(
                Request(asked.url, asked.post_data_buffer, headers, method=asked.method)
            )
        except HTTPError as refusal:
            answer = refusal
        with answer:
            kind = answer.headers["Content-Type"]
            route.fulfill(status=answer.status, body=answer.read(), content_type=kind)

    page.context.clear_cookies()
    page.route("**/api/**", forward)


def test_an_old_browser_is_told_so_in_its_language(open_page):
    page = open_page(BLANK, PHONE, locale="es-MX")
    page.add_init_script("delete CSS.registerProperty")
    page.goto(base_url(page))
    expect(page.locator("body")).to_have_text(
        page.locator("[data-test=old-browser]").text_content(), use_inner_text=True
    )
    expect(page.get_by_text("demasiado antiguo")).to_be_visible()
    expect(page.locator("html")).to_have_attribute("lang", "es")


@pytest.mark.parametrize(
    ("asked", "words"),
    [("nn-NO,en;q=0.5", "trenger"), ("de, es;q=0.8", "necesita"), ("*", "needs"), (";,", "needs")],
)
def test_the_no_script_text_is_in_the_readers_language(server, asked, words):
    with urlopen(Request(server.url, headers={"Accept-Language": asked})) as answer:
        assert f"{words} JavaScript" in answer.read().decode().partition("<noscript>")[2]
        assert "Accept-Language" in answer.headers.get_all("Vary")


@pytest.mark.motion
def test_a_blocked_script_leaves_a_notice_and_no_blank_page(visitor):
    page = visitor()
    page.route("**/lib/router.js", lambda route: route.abort())
    page.goto(base_url(page))
    notice = page.locator(".start-notice", has_text="content blocker")
    expect(notice).to_be_hidden()
    notice.evaluate("notice => notice.getAnimations()[0].finish()")
    expect(notice).to_be_visible()


def test_with_cookies_blocked_no_seat_is_taken_and_the_page_says_why(open_page, visitor):
    host = visitor()
    table = new_table(host, "spit", ["me", "open"])
    page = open_page(size=PHONE)
    block_cookies(page)
    page.locator("[data-test=play-spit]").click()
    expect(page.get_by_text("This browser blocks cookies")).to_be_visible()
    assert page.url == base_url(page)

    page.goto(f"{base_url(page)}t/{table}")
    page.context.clear_cookies()
    page.get_by_role("button", name="Take a seat").click()
    expect(page.get_by_text("This browser blocks cookies")).to_be_visible()
    seats = host.request.get(f"{base_url(host)}api/tables/{table}").json()["seats"]
    assert seats[1]["kind"] == "open"


def test_a_game_starts_with_storage_blocked_and_the_cookie_just_cleared(visitor):
    page = visitor()
    page.add_init_script("""for (const name of ["localStorage", "sessionStorage"]) {
      Object.defineProperty(window, name, {get() { throw new DOMException("", "SecurityError"); }});
    }""")
    page.goto(f"{base_url(page)}play/speed")
    page.get_by_role("radio", name="Level 2").check()
    page.context.clear_cookies()
    page.locator("[data-test=start]").click()
    wait_for_status(page, *DEALT)
    table = page.request.get(page.url.replace("/t/", "/api/tables/")).json()
    assert (table["you"], table["seats"][1]["bot"]) == ([0], "level2")


def test_with_storage_full_a_setting_works_and_says_that_it_will_not_last(open_page):
    page = open_page("rules", PHONE)
    page.get_by_role("button", name="Settings").click()
    notice = page.get_by_role("dialog").get_by_role("status")
    expect(notice).to_be_empty()
    page.evaluate("""() => {
      for (let size = 2 ** 22; size >= 1; size /= 2) {
        try { localStorage.filler = (localStorage.filler ?? "") + "x".repeat(size); } catch {}
      }
    }""")
    page.get_by_role("radio", name="Dark").check()
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    expect(notice).to_contain_text("blocked or full")


def test_text_at_twice_the_size_needs_no_sideways_scrolling(open_page):
    page = open_page(BLANK, PHONE, locale="nb")
    page.context.new_cdp_session(page).send("Page.setFontSizes", {"fontSizes": {"standard": 32}})
    outside = """() => [...document.querySelectorAll("a, button, input, select, p, .card")]
      .filter((element) => element.getBoundingClientRect().right > innerWidth)
      .map((element) => element.outerHTML)"""
    for path in ["", "play/spit?rules", "play/split?with=device&rules", "rules/split"]:
        page.goto(base_url(page) + path)
        page.get_by_role("heading", level=1).wait_for()
        assert page.evaluate(outside) == []
    expect(page.locator("body")).to_have_css("font-size", "32px")
    page.get_by_role("button", name="Innstillinger").click()
    page.get_by_role("dialog").wait_for()
    assert page.evaluate(outside) == []


def test_forced_colours_show_which_tab_is_chosen(open_page):
    page = open_page("rules/speed", PHONE)
    page.emulate_media(forced_colors="active")
    tabs = page.locator("nav.segmented a")
    expect(tabs).to_have_count(3)
    spit, speed, split = tabs.evaluate_all("tabs => tabs.map((t) => getComputedStyle(t).color)")
    assert spit == split != speed


def test_a_setting_reaches_another_tab(open_page):
    page = open_page(size=PHONE)
    other = page.context.new_page()
    other.goto(f"{base_url(page)}rules")
    other.get_by_role("button", name="Settings").click()
    other.get_by_role("radio", name="Dark").check()
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")


def test_what_failed_while_cut_off_works_once_the_line_is_back(open_page):
    page = open_page(size=PHONE)
    play = page.locator("[data-test=play-speed]")
    play.wait_for()
    page.context.set_offline(True)
    page.get_by_role("button", name="Settings").click()
    expect(page.locator(".toast")).to_contain_text("can’t be reached")
    with page.expect_event("requestfailed", lambda asked: "screens/table/screen.js" in asked.url):
        play.click()
    expect(play).to_be_enabled()
    page.context.set_offline(False)
    play.click()
    wait_for_status(page, *DEALT)


def test_a_download_that_fails_says_so(open_page):
    page = open_page(size=PHONE)
    page.get_by_role("main").evaluate("""async (content) => {
      const main = document.querySelector("script[type=module]").src;
      const {downloadButton} = await import(new URL("ui/download.js", main));
      const {record} = await import(new URL("backend/index.js", main));
      content.prepend(downloadButton("button", "Save", () => record("none")));
    }""")
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.locator(".toast")).to_have_text("That isn’t here any more.")


def test_old_tabs_reload_by_themselves_after_an_upgrade(open_page, tmp_path):
    package = shutil.copytree(Path(spitsplit.__file__).parent, tmp_path / "copy" / "spitsplit")
    with Server(tmp_path / "data", env={"PYTHONPATH": str(package.parent)}) as server:
        playing, reading, drafting = (open_page(size=PHONE, server=server) for _ in range(3))
        for page in (playing, reading, drafting):
            page.locator("[data-test=play-split]").wait_for()
        drafting.evaluate("""async () => {
          const main = document.querySelector("script[type=module]").src;
          (await import(new URL("lib/router.js", main))).holdReload();
        }""")
        for script in (package / "web").rglob("*.js"):
            script.write_bytes(script.read_bytes().replace(b"setTitle", b"nameTheTab"))
        server.restart()

        playing.locator("[data-test=play-split]").click()
        wait_for_status(playing, *DEALT)
        mine = playing.request.get(f"{server.url}/api/me/matches?open=1").json()
        assert len(mine["matches"]) == 1
        reading.get_by_role("link", name="How each game is played").click()
        expect(reading.get_by_role("heading", level=1)).to_have_text("How to play Spit")
        drafting.get_by_role("button", name="Settings").click()
        expect(drafting.locator(".toast")).to_contain_text("The game has been updated")
        files = [
            json.loads(page.locator("#config").text_content())["files"]
            for page in (playing, reading, drafting)
        ]
        assert files[0] == files[1] != files[2]
        playing.close()
