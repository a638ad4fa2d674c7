"""The service worker: play with no network, and updates."""

import pytest
from playwright.sync_api import expect

from harness import split_player
from harness.browser import assert_accessible, wait_for_status
from harness.server import Server
from harness.static_host import NO_ANSWER
from scripts.site.build import site_files, write
from spitsplit.page.files import Files, version_of
from tests.site.steps import READY, cards, draw_a_card, press
from tests.support.seeds import entropy_script, next_secret

CACHES = "caches.keys()"
LOOK_FOR_UPDATE = """async () => {
  const {installing} = await (await navigator.serviceWorker.ready).update();
  while (installing.state === "installing") {
    await new Promise((changed) => installing.addEventListener("statechange", changed));
  }
  return installing.state;
}"""


@pytest.fixture
def page(new_device):
    page = new_device(service_workers="allow")
    page.context.add_init_script(entropy_script(next_secret()))
    return page


@pytest.fixture
def host(quick_host):
    return quick_host


@pytest.fixture
def next_release(tmp_path):
    """A site whose front page has another heading."""
    web = Files()
    for path in ("texts/en.json", "texts/short/en.json"):
        web.by_path[path] = web.by_path[path].replace(b"Spit & Split", b"Newer")
    web.version = version_of(web.by_path)
    write(tmp_path, site_files(web, server=None))
    return tmp_path


def test_after_one_visit_a_deep_link_and_the_expert_work_with_no_network(page, host):
    host.before = lambda path: 503 if "numpy" in path else None
    page.goto(f"{host.url}index.html?from=a-link")
    status = page.locator("[data-test=offline]")
    expect(status).to_contain_text("Not saved for offline play")
    host.before = lambda path: None
    press(status.get_by_role("button", name="Try again"), until=page.locator(READY))
    expect(page.get_by_role("banner")).to_contain_text("Ready to play offline")

    # A browser with no window makes no offer to install, so this one is ours.
    page.evaluate("""() => dispatchEvent(Object.assign(new Event("beforeinstallprompt"), {
      prompt: async () => { window.prompted = true; },
    }))""")
    assert_accessible(page)
    status.get_by_role("button", name="Install").press("Enter")
    expect(status.get_by_role("button")).to_have_count(0)
    assert page.evaluate("window.prompted")

    # Another site of the same origin may delete every cache. Ours is then filled again.
    page.evaluate(f"async () => caches.delete((await {CACHES})[0])")
    host.before = lambda path: NO_ANSWER
    page.evaluate("dispatchEvent(new Event('online'))")
    expect(status).to_contain_text("Not saved for offline play")
    host.before = lambda path: None
    page.evaluate("dispatchEvent(new Event('online'))")
    expect(page.locator(READY)).to_be_visible()

    host.before = lambda path: NO_ANSWER
    tab = page.context.new_page()
    page.close()
    tab.goto(f"{host.url}#/play/split")
    tab.get_by_role("combobox").first.select_option("expert")
    tab.click("[data-test=start]")
    split_player.play_until(tab, lambda: any("job-worker" in each.url for each in tab.workers))
    split_player.play_round(tab)


def test_an_update_comes_whole_and_never_in_mid_match(page, host, next_release):
    page.goto(host.url)
    expect(page.locator(READY)).to_be_visible()
    page.evaluate("caches.open('another site').then(() => {})")
    player = page.context.new_page()
    player.goto(host.url)
    player.click("[data-test=play-split]")
    before, table = draw_a_card(player), player.url

    # One file of the new release arrives damaged.
    damaged = next(next_release.rglob("main.js"))
    whole = damaged.read_bytes()
    damaged.write_bytes(whole[:-9])
    host.folder = next_release
    host.asked.clear()
    assert page.evaluate(LOOK_FOR_UPDATE) == "redundant"
    update = page.get_by_role("button", name="Get the new version")
    expect(update).to_have_count(0)

    damaged.write_bytes(whole)
    assert page.evaluate(LOOK_FOR_UPDATE) == "installed"
    assert [path for path in host.asked if path.startswith("runtime/")] == []
    press(update, until=page.locator(".toast", has_text="Close the game’s other tabs"))
    assert_accessible(page)
    player.reload()
    assert cards(player) == before
    assert "Newer" not in player.title()

    player.close()
    host.before = lambda path: NO_ANSWER
    press(update, until=page.get_by_role("heading", name="Newer"))
    expect(update).to_have_count(0)
    page.goto(table)
    assert cards(page) == before
    foreign, _ours = page.evaluate(CACHES)
    assert foreign == "another site"


def test_a_server_offers_the_site_and_it_then_outlives_the_server(page, site_folder, tmp_path):
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    with Server(tmp_path, args=["--site", site_folder]) as server:
        page.goto(server.url)
        link = page.get_by_role("link", name="Play offline")
        expect(link).to_be_visible()
        assert_accessible(page)
        growth = """(link) => {
          const [line, height] = [link.parentElement, document.body.scrollHeight];
          line.replaceChildren("The tagline");
          const growth = height - document.body.scrollHeight;
          line.replaceChildren(link);
          return growth;
        }"""
        assert link.evaluate(growth) <= 0
        assert [url for url in asked if "/device/" in url or "site" in url] == []
        link.click()
        expect(page.locator(READY)).to_be_visible()
        session = page.context.new_cdp_session(page)
        manifest = session.send("Page.getAppManifest")
        assert manifest["errors"] == []
        assert manifest["manifest"]["startUrl"] == manifest["manifest"]["id"] == page.url
    page.reload()
    page.click("[data-test=play-speed]")
    wait_for_status(page, "countdown", "playing")
