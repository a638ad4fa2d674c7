"""The result screen and My matches say what happened, also of matches from an older release."""

import re

import pytest
from playwright.sync_api import expect

from harness.browser import (
    assert_accessible,
    assert_fits,
    new_table,
    resign,
    take_seat,
    wait_for_status,
)
from harness.server import Server
from spitsplit.server.http.identity import COOKIE
from tests.support.releases import ADA, BO, KEEP_TABLES, unpack

# The time and the ladder arrive later, and have tests of their own.
WITHOUT_PROGRESS = """(head) => {
  head.querySelector("[data-test=progress]")?.remove();
  return head.innerText;
}"""


@pytest.fixture(scope="module")
def old(tmp_path_factory):
    folder = tmp_path_factory.mktemp("release")
    told = unpack("schema_1", folder)
    with Server(folder / "killed", args=[KEEP_TABLES, "--limit=requests=10000"]) as server:
        yield server, {name: f"{server.url}/t/{match['table']}" for name, match in told.items()}


def page_of(visitor, server, secret):
    page = visitor(server=server)
    page.context.add_cookies([{"name": COOKIE, "value": secret, "url": f"{server.url}/"}])
    return page


@pytest.mark.motion
def test_the_result_screen_celebrates_only_a_win_of_ones_own(visitor, old):
    server, tables = old
    pages = {secret: page_of(visitor, server, secret) for secret in (ADA, BO)}
    for secret, match, words, celebrated in [
        (ADA, "draw", "It’s a draw Wins You 0 Bramble 0", False),
        (ADA, "claimed", "You win! Bo was away too long. Wins You 1 Bo 0", True),
        (BO, "resigned", "You win! Åda resigned. Wins Åda 0 You 1", True),
        (BO, "stand_in", "Your stand-in wins A bot played for you. Wins Åda 0 You 0", False),
    ]:
        page = pages[secret]
        page.goto(tables[match])
        assert page.locator(".result-head").evaluate(WITHOUT_PROGRESS).split() == words.split()
        expect(page.locator(".result.won")).to_have_count(int(celebrated))
        assert_fits(page)
    assert_accessible(page)


def test_asking_for_a_rematch_keeps_the_keyboards_place(visitor, old):
    server, tables = old
    page = page_of(visitor, server, ADA)
    page.goto(tables["resigned"])
    page.get_by_role("button", name="Rematch").press("Enter")
    expect(page.get_by_role("button", name="Rematch")).to_be_disabled()
    expect(page.get_by_role("heading", name="Bo wins")).to_be_focused()


def test_my_matches_says_how_each_match_ended(visitor, old):
    server, _ = old
    page = page_of(visitor, server, ADA)
    page.goto(f"{server.url}/me")
    rows = page.get_by_role("region", name="Finished").get_by_role("link")
    for words in [
        r"Spit against Bramble \(Level\s3\) Draw",
        r"Split against Bo Lost .* A bot played for Bo\.",
        r"Speed against Bo Won .* Bo was away too long\.",
        r"Speed against Bo Lost .* You resigned\.",
    ]:
        expect(rows.and_(page.get_by_role("link", name=re.compile(words)))).to_have_count(1)
    ladder = page.get_by_role("region", name="Bot ladder")
    ladder.get_by_role("radio", name="Spit").check()
    expect(ladder.get_by_role("link", name="Level 3")).to_contain_text("Won 0 of 1 · 1 draw")
    expect(ladder.get_by_role("status")).to_contain_text("Beaten: 0 of")
    friend = page.get_by_role("region", name="Against friends").get_by_role("row").last
    expect(friend.get_by_role("cell")).to_have_text(["1", "1", "3"])


def test_the_longest_names_leave_the_result_whole(visitor):
    host, guest = visitor(), visitor()
    table = new_table(host, "speed", [{"kind": "me", "name": "M" * 24}, "open"])
    take_seat(guest, table, "W" * 24)
    wait_for_status(host, "playing")
    resign(host)
    for page in (host, guest):
        head = page.locator(".result-head")
        expect(head).to_contain_text("resigned")
        assert head.evaluate("head => head.scrollWidth <= head.clientWidth")
        assert_fits(page)
