"""The frame around a board: pauses, lost lines, tabs, long names and the result."""

import json

import pytest
from playwright.sync_api import expect

from harness import race_player
from harness.browser import (
    assert_accessible,
    assert_fits,
    base_url,
    new_table,
    resign,
    take_seat,
    wait_for_status,
)

WIDEST = "W" * 24

HIDE = """(hidden) => {
  Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
  document.dispatchEvent(new Event("visibilitychange"));
}"""


def calm_race(page):
    """A match of Speed in which nothing moves unless we do."""
    new_table(page, "speed", ["me", "me"], relaxed=True)
    wait_for_status(page, "playing")


def hands(page):
    return [slot["card"] for slot in race_player.look(page)["slots"]]


def test_a_reload_and_the_front_page_return_to_the_same_cards(visitor):
    page = visitor()
    calm_race(page)
    before = hands(page)
    page.reload()
    wait_for_status(page, "playing")
    assert hands(page) == before
    page.goto(base_url(page))
    expect(page.locator("[data-test=resume] time")).to_be_visible()
    page.get_by_role("link", name="Go back to Speed").click()
    wait_for_status(page, "playing")
    assert hands(page) == before


def test_a_pause_covers_the_cards(visitor):
    page = visitor()
    calm_race(page)
    board = page.locator(".table-board")
    for pause in (
        page.get_by_role("button", name="Pause").click,
        lambda: page.keyboard.press("Escape"),
        lambda: page.evaluate(HIDE, True),
    ):
        pause()
        wait_for_status(page, "paused")
        expect(board.locator(".card:visible")).to_have_count(0)
        page.evaluate(HIDE, False)
        page.keyboard.press("Enter")
        wait_for_status(page, "playing")
        expect(board).to_be_visible()


def test_a_second_tab_takes_the_seat_only_when_asked(visitor):
    first = visitor()
    calm_race(first)
    # Like a duplicated tab, a window opened from this one starts with a copy of its storage.
    with first.expect_popup() as opened:
        first.evaluate("() => void open(location.href)")
    second = opened.value
    expect(second.get_by_role("heading", name="Open in another window")).to_be_visible()
    expect(first.locator(".table-screen")).to_have_attribute("data-connection", "open")
    second.get_by_role("button", name="Play here").click()
    wait_for_status(second, "playing")
    expect(first.get_by_role("button", name="Play here")).to_be_visible()


def test_a_silent_line_is_noticed_and_takes_no_plays(visitor):
    page = visitor()
    line = {"up": True}
    sent = []

    def relay(socket):
        far = socket.connect_to_server()
        far.on_message(lambda message: socket.send(message) if line["up"] else None)
        socket.on_message(lambda message: (sent.append(json.loads(message)), far.send(message)))

    page.route_web_socket("**/ws?*", relay)
    page.clock.install()
    calm_race(page)
    before = race_player.look(page)["slots"]
    line["up"] = False
    page.clock.run_for(5100)
    expect(page.get_by_role("heading", name="Connection lost")).to_be_visible()
    for slot in before:
        race_player.press(page, slot, "keys")
        race_player.press(page, slot, "click")
    line["up"] = True
    page.evaluate("dispatchEvent(new Event('online'))")
    expect(page.locator(".table-screen")).to_have_attribute("data-connection", "open")
    wait_for_status(page, "playing")
    assert [command["type"] for command in sent] == ["ready"]
    assert hands(page) == [slot["card"] for slot in before]


def test_the_deal_waits_until_the_page_is_looked_at(visitor):
    page = visitor()
    page.add_init_script(f"({HIDE})(true)")
    sent = []
    page.on("websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(frame)))
    new_table(page, "speed", ["me", "me"])
    wait_for_status(page, "waiting")
    assert sent == []
    page.evaluate(HIDE, False)
    wait_for_status(page, "playing")


def test_the_result_warns_only_of_a_bad_deal_and_leads_to_the_record_and_a_rematch(visitor):
    page = visitor()
    new_table(page, "speed", ["me", "level1"], relaxed=True)
    entropies = []
    for wins in (1, 2):
        wait_for_status(page, "playing")
        resign(page)
        result = page.locator("[data-test=result]")
        expect(result.get_by_role("heading", name="Dozy wins")).to_be_visible()
        expect(page.locator("[data-test=tally]")).to_contain_text(f"Dozy {wins}")
        page.reload()
        deal = page.locator("[data-test=deal]")
        expect(deal).to_have_attribute("data-verdict", "good")
        expect(deal).to_be_hidden()
        page.get_by_role("link", name="Review").click()
        with page.expect_download() as download:
            page.get_by_role("button", name="Save record").click()
        expect(page.get_by_text("Check the deal")).to_be_visible()
        text = download.value.path().read_text()
        shown = deal.locator("dd").all_text_contents()
        assert len(shown) == 3
        assert all(value in text for value in shown)
        entropies.append(shown[1])
        page.go_back()
        if wins == 1:
            page.get_by_role("button", name="Rematch").click()
    assert entropies[0] != entropies[1]

    for field, finding in (("entropy", "ignored"), ("commitment", "changed")):
        page.evaluate(
            """(field) => {
              const deals = JSON.parse(localStorage["spitsplit.deals"]);
              deals[0][field] = "0".repeat(32);
              localStorage["spitsplit.deals"] = JSON.stringify(deals);
            }""",
            field,
        )
        page.reload()
        expect(deal).to_have_attribute("data-verdict", finding)
        expect(page.get_by_text("Don’t trust this deal")).to_be_visible()


@pytest.mark.parametrize(("scheme", "size"), [("light", (360, 640)), ("dark", (640, 360))])
def test_the_frame_is_accessible_and_fits(visitor, scheme, size):
    page = visitor(scheme=scheme, size=size)
    new_table(page, "spit", ["me", "level1"], relaxed=True)
    wait_for_status(page, "playing")
    for opener in ("Rules at this table", "Menu"):
        page.get_by_role("button", name=opener).click()
        expect(page.get_by_role("dialog")).to_be_visible()
        assert_accessible(page)
        page.get_by_role("button", name="Close").click()
    wait_for_status(page, "paused")
    assert_accessible(page)
    assert_fits(page)
    resign(page)
    expect(page.locator("[data-test=result]")).to_be_visible()
    assert_accessible(page)
    assert_fits(page)


# Whether the name in an element is the right way up, which is so when it starts at its left.
UPRIGHT = """(element) => {
  const text = element.querySelector("bdi").firstChild;
  const [first, second] = [0, 1].map((index) => {
    const letter = new Range();
    letter.setStart(text, index);
    letter.setEnd(text, index + 1);
    return letter.getBoundingClientRect().x;
  });
  return first < second;
}"""


def test_face_to_face_each_player_reads_the_result_the_right_way_up(visitor):
    page = visitor(touch=True)
    seats = [{"kind": "me", "name": name} for name in (WIDEST, "Bo")]
    new_table(page, "speed", seats, relaxed=True)
    wait_for_status(page, "playing")
    page.get_by_role("button", name="Menu").tap()
    page.get_by_role("button", name="Resign for").last.tap()
    page.get_by_role("button", name="Resign", exact=True).tap()
    near, far = page.get_by_role("heading", name="wins").first, page.locator(".turned h2")
    for width, height in ((360, 640), (640, 360), (820, 1180)):
        page.set_viewport_size({"width": width, "height": height})
        assert_fits(page)
        for heading in (near, far):
            expect(heading).to_have_text(f"{WIDEST} wins")
        for whole in (near, far, page.get_by_role("link", name="Front page")):
            expect(whole).to_be_in_viewport(ratio=0.99)
        assert (near.evaluate(UPRIGHT), far.evaluate(UPRIGHT)) == (True, False)
        assert far.bounding_box()["y"] < near.bounding_box()["y"]
    page.get_by_role("button", name="Change").tap()
    page.get_by_role("link", name="New table").tap()
    expect(page.get_by_role("radio", name="One device")).to_be_checked()


CUT_OR_OUTSIDE = """() => [...document.querySelectorAll(":is(.lobby, .notice, dialog) :is(bdi, p)")]
  .filter((part) => part.checkVisibility() && !part.closest(".outlets"))
  .filter((part) => part.scrollWidth > part.clientWidth + 1
    || part.getBoundingClientRect().right > innerWidth)
  .map((part) => part.outerHTML)"""


def test_the_widest_namesakes_are_told_apart_in_the_lobby_the_sheets_and_the_notices(visitor):
    host, guest = visitor(), visitor()
    me = {"kind": "me", "name": WIDEST}
    take_seat(guest, new_table(host, "split", [me, "open", "open"]), WIDEST)
    expect(host.locator(".lobby-seats bdi")).to_contain_text([f"{WIDEST} 1", f"{WIDEST} 2"])
    assert host.evaluate(CUT_OR_OUTSIDE) == []

    take_seat(guest, new_table(host, "speed", [me, "open"]), WIDEST)
    wait_for_status(host, "playing")
    host.locator("[data-test=pings]").click()
    guest.close()
    expect(host.locator("[data-test=notice]")).to_contain_text(f"Waiting for {WIDEST} 2")
    expect(host.get_by_role("dialog")).to_contain_text(f"{WIDEST} 2")
    assert host.evaluate(CUT_OR_OUTSIDE) == []
    assert_fits(host)
