"""A host's own bots among the page's opponents."""

from playwright.sync_api import expect

from harness.browser import assert_accessible, resign, wait_for_status
from harness.server import Server


def test_choosing_a_hosts_bot_that_fails_and_then_is_gone(open_page, tmp_path):
    bots = {"SPITSPLIT_BOT": "tests.support.host_bots:Raiser tests.support.host_bots:SlowStarter"}
    with Server(tmp_path, env=bots) as server:
        page = open_page("play/speed", size=(360, 640), server=server)
        expect(page.get_by_text("This server’s own bots")).to_be_visible()
        expect(page.get_by_text("SlowStarter")).to_have_count(0)
        page.locator("label", has_text="Raiser").click()
        assert_accessible(page)
        page.locator(".setup-go button").first.click()
        word = page.locator(".toast", has_text="a stand-in plays for it")
        expect(word).to_contain_text("Raiser")
        page.reload()
        expect(word).to_be_visible()
        wait_for_status(page, "playing", "countdown")
        resign(page)
        wait_for_status(page, "over")
        port = server.port
    with Server(tmp_path, port=port) as server:
        page.goto(f"{server.url}/play/speed")
        expect(page.get_by_role("radio", name="Match me")).to_be_checked()
        expect(page.get_by_text("This server’s own bots")).to_have_count(0)
