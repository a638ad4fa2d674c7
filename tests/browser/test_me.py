"""My matches, in a browser."""

import re
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from harness.browser import BLANK, assert_accessible, new_table, resign, wait_for_status
from harness.server import Server
from harness.stored import bot, person, play, speed_lines
from spitsplit.server.http.identity import COOKIE, player_for
from spitsplit.store import backend, commit
from spitsplit.store.database import open_store

SECRET = "s" * 43
FRIEND = "<img src=x> שלום 🂡"
WEEK = 7 * 24 * 3600 * backend.SECOND


@pytest.fixture
def veteran(tmp_path, monkeypatch):
    """A server where the holder of SECRET has played for three weeks."""
    me = person(player_for(SECRET), "Ada")
    with open_store(tmp_path, None) as store, monkeypatch.context() as patch:
        for weeks_ago, ms in [(2, 900), (1, 800), (0, 650)]:
            patch.setattr(commit, "now", lambda ago=weeks_ago: backend.now() - ago * WEEK)
            match = {"game": "speed", "lines": speed_lines(ms), "played_ms": ms * 100}
            play(store, me, bot("level1"), **match)
            play(store, me, bot("level2"), winners=[1], **match)
            play(store, me, person("friend", FRIEND), winners=[weeks_ago % 2], **match)
    with Server(tmp_path) as server:
        yield server


def region(page, name):
    return page.get_by_role("region", name=name)


def test_a_history_is_shown_moved_exported_and_deleted(veteran, open_page):
    page = open_page("me", size=(360, 640), server=veteran)
    expect(page.get_by_role("link", name="Play a match")).to_be_visible()
    assert_accessible(page)

    page.get_by_role("button", name="I have a link").click()
    page.get_by_label("Paste your private link").fill(f"{veteran.url}/me#{SECRET[:-1]}")
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog")).to_contain_text("That link holds no history")
    page.keyboard.press("Escape")
    page.goto(f"{veteran.url}/me#{SECRET}")
    page.get_by_role("button", name="Yes, it’s my link").click()

    expect(region(page, "Against friends").get_by_role("row").last).to_have_text(f"{FRIEND}213")
    ladder = region(page, "Bot ladder").get_by_role("link")
    expect(ladder.nth(0)).to_contain_text("Won 3 of 31:05")
    expect(ladder.nth(1)).to_contain_text("Won 0 of 3Play next")
    expect(region(page, "Reaction time")).to_contain_text("250 ms quicker")
    page.get_by_text("Show as a table").click()
    expect(region(page, "Reaction time").get_by_role("row")).to_have_count(4)
    page.get_by_role("button", name="Show older matches").click()
    expect(region(page, "Finished").get_by_role("link")).to_have_count(9)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert_accessible(page)

    page.get_by_role("button", name="Show my private link").click()
    link = page.get_by_role("textbox", name="Your private link").input_value()
    page.keyboard.press("Escape")
    other = open_page(link.removeprefix(veteran.url), scheme="dark", server=veteran)
    expect(other.get_by_role("dialog")).to_contain_text("This link holds 9 matches")
    assert "#" not in other.url
    assert {c["name"]: c["value"] for c in other.context.cookies()}[COOKIE] != SECRET
    other.get_by_role("button", name="Yes, it’s my link").click()
    expect(region(other, "Reaction time").get_by_role("img")).to_be_visible()
    assert_accessible(other)

    with other.expect_download() as download:
        other.get_by_role("button", name="Export").click()
    assert len(ZipFile(download.value.path()).namelist()) == 10
    other.get_by_role("button", name="Delete").click()
    other.get_by_role("button", name="Delete everything").click()
    expect(other.get_by_role("link", name="Play a match")).to_be_visible()
    page.reload()
    expect(page.get_by_role("link", name="Play a match")).to_be_visible()
    assert SECRET not in veteran.log


def test_a_match_is_resumed_and_then_reviewed(open_page):
    page = open_page()
    # In this style the table waits for our turn even if the bot splits at once.
    table = new_table(page, "split", ["me", "greedy"], {"style": "original"})
    wait_for_status(page, "playing")
    page.goto(page.url.replace(f"t/{table}", "me"))
    region(page, "Still to finish").get_by_role("link", name="Split against Munch").click()
    wait_for_status(page, "playing")
    resign(page)
    wait_for_status(page, "over")
    page.goto(page.url.replace(f"t/{table}", "me"))
    region(page, "Finished").get_by_role("link", name="Split against Munch (Greedy) Lost").click()
    expect(page.get_by_role("slider")).to_be_visible()


def own_page(open_page, server, **more):
    page = open_page(BLANK, size=(360, 640), server=server, **more)
    page.context.add_cookies([{"name": COOKIE, "value": SECRET, "url": f"{server.url}/"}])
    page.goto(f"{server.url}/me")
    return page


def double_tap(page, target):
    target.scroll_into_view_if_needed()
    box = target.bounding_box()
    page.mouse.dblclick(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def test_a_failed_export_or_copy_says_so(veteran, open_page):
    page = own_page(open_page, veteran)
    export = page.get_by_role("button", name="Export")
    page.route("**/api/me/export", lambda route: route.abort())
    export.click()
    expect(page.get_by_text("The server can’t be reached")).to_be_visible()
    full_disk = {"status": 503, "json": {"code": "storage"}}
    page.route("**/api/me/export", lambda route: route.fulfill(**full_disk))
    export.press("Enter")
    expect(page.get_by_text("The server can’t save just now")).to_be_visible()

    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.get_by_role("button", name="Show my private link").click()
    page.get_by_role("button", name="Copy the link").press("Enter")
    expect(page.locator(".toast")).to_contain_text("copied")
    assert page.evaluate("navigator.clipboard.readText()") == f"{veteran.url}/me#{SECRET}"
    page.evaluate("delete Navigator.prototype.clipboard; document.execCommand = () => false; 0")
    page.get_by_role("button", name="Copy the link").press("Enter")
    expect(page.locator(".toast")).not_to_contain_text("copied")
    expect(page.locator(".toast")).to_be_visible()


def test_a_double_tap_does_one_thing(veteran, open_page):
    page = own_page(open_page, veteran)
    double_tap(page, page.get_by_role("button", name="Show older matches"))
    expect(region(page, "Finished").get_by_role("link")).to_have_count(9)
    for name in ("Show my private link", "Delete"):
        double_tap(page, page.get_by_role("button", name=name))
        expect(page.get_by_role("dialog")).to_have_count(1)
        page.keyboard.press("Escape")
        expect(page.get_by_role("dialog")).to_have_count(0)
    page.reload()
    expect(region(page, "Finished")).to_contain_text("9 matches")


def test_wild_names_from_an_older_release_stay_in_their_rows(open_page, tmp_path):
    me = person(player_for(SECRET), "Ada")
    with open_store(tmp_path, None) as store:
        for name in ["\u200d" * 30 + "W" * 54, "e" + "\u0301" * 90, "Red", "Red\u200b"]:
            play(store, me, person(name.encode().hex(), name), winners=[0, 1])
    with Server(tmp_path) as server:
        page = own_page(open_page, server)
        friends = region(page, "Against friends").get_by_role("rowheader")
        expect(friends).to_contain_text([re.compile(r"Red\W+1"), re.compile(r"Red\W+2")])
        expect(friends.first).to_contain_text("1 draw")
        assert friends.nth(2).inner_text().count("\u0301") < 5
        assert page.evaluate("document.documentElement.scrollWidth") == 360
        heights = [friend.bounding_box()["height"] for friend in friends.all()]
        assert max(heights) - min(heights) <= 1
        expect(region(page, "Reaction time")).to_contain_text("to start your chart")


def test_a_deleted_historys_link_stays_dead_while_a_linked_device_plays_on(veteran, open_page):
    phone, laptop = own_page(open_page, veteran), own_page(open_page, veteran)
    phone.get_by_role("button", name="Delete").click()
    phone.get_by_role("button", name="Delete everything").press("Enter")
    expect(phone.get_by_role("link", name="Play a match")).to_be_visible()

    new_table(laptop, "speed", ["me", "open"])
    laptop.goto(f"{veteran.url}/me")
    expect(region(laptop, "Still to finish").get_by_role("link")).to_have_count(1)
    phone.goto(f"{veteran.url}/me#{SECRET}")
    expect(phone.get_by_role("dialog")).to_contain_text("That link holds no history")
    old_secret = {"Authorization": f"Bearer {SECRET}"}
    seen = phone.request.get(f"{veteran.url}/api/me/matches?open=1", headers=old_secret)
    assert seen.json() == {"matches": []}
