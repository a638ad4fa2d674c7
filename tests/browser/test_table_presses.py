"""In the table's frame one press does one thing, and the keys go where a player expects."""

import pytest
from playwright.sync_api import expect

from harness.browser import base_url, new_table, next_frame, take_seat, wait_for_status
from harness.split_player import control


def double_click(target):
    """Two clicks in one place, whatever lies there after the first."""
    target.hover()
    box = target.bounding_box()
    target.page.mouse.dblclick(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    next_frame(target.page)


def hold(page, key):
    """Keeps a key down until it has repeated."""
    for _ in range(4):
        page.keyboard.down(key)
        next_frame(page)
    page.keyboard.up(key)


@pytest.mark.motion
def test_a_double_click_or_a_held_key_opens_one_sheet(visitor):
    page = visitor()
    new_table(page, "speed", ["me", "level1"], relaxed=True)
    wait_for_status(page, "playing")
    double_click(page.get_by_role("button", name="Menu"))
    menu = page.get_by_role("dialog", name="Menu")
    double_click(menu.get_by_role("button", name="Resign"))
    expect(page.get_by_role("dialog")).to_have_accessible_name("Resign this match?")
    hold(page, "Escape")
    expect(page.get_by_role("button", name="Resume")).to_be_focused()

    page.get_by_role("button", name="Menu").focus()
    hold(page, "Enter")
    expect(menu).to_be_visible()
    wait_for_status(page, "paused")


@pytest.mark.motion
def test_a_double_click_or_a_held_key_turns_one_page_of_the_guide(visitor):
    page = visitor()
    new_table(page, "split", ["me", "random"], guide=True)
    coach, forward = page.locator(".coach"), page.get_by_role("button", name="Next", exact=True)
    double_click(forward)
    expect(coach).to_have_attribute("data-lesson", "values")
    forward.focus()
    hold(page, "Enter")
    expect(control(page, "discards")).to_be_focused()
    expect(coach).to_have_attribute("data-lesson", "take")


def test_after_a_sheet_the_space_bar_is_the_boards_again(visitor):
    host, guest = visitor(), visitor()
    take_seat(guest, new_table(host, "speed", ["me", "open"]))
    wait_for_status(host, "playing")
    menu = host.get_by_role("button", name="Menu")
    for open_menu in (menu.click, lambda: menu.press("Enter")):
        open_menu()
        expect(host.get_by_role("dialog")).to_be_visible()
        host.keyboard.press("Escape")
        expect(host.locator("dialog")).to_have_count(0)
        host.keyboard.press("Space")
        next_frame(host)
        assert host.locator("dialog").count() == 0


def test_a_pause_gives_no_hint_and_hands_the_focus_back(visitor):
    page = visitor()
    table = new_table(page, "split", ["me", "random"])
    expect(control(page, "pile")).to_have_attribute("aria-disabled", "false")
    asked = []
    page.on("request", lambda request: asked.append(request) if "/hint?" in request.url else None)
    control(page, "pile").focus()
    hold(page, "Escape")
    expect(page.get_by_role("button", name="Resume")).to_be_focused()
    page.keyboard.press("h")
    refusal = page.request.get(f"{base_url(page)}api/tables/{table}/hint?seat=0")
    assert (refusal.status, refusal.json()["code"]) == (409, "paused")
    assert asked == []

    page.keyboard.down("Enter")
    expect(control(page, "pile")).to_be_focused()
    hold(page, "Enter")
    with page.expect_response("**/hint?*") as answer:
        page.keyboard.press("h")
    assert answer.value.ok
    expect(page.locator(".split")).to_have_attribute("data-step", "draw")


@pytest.mark.parametrize(("game", "ring"), [("split", ".hinted"), ("spit", "[data-hinted]")])
def test_a_slow_hint_says_so_and_is_asked_for_once_however_often_it_is_pressed(visitor, game, ring):
    page, held = visitor(), []
    page.route("**/hint?*", lambda route: held.append(route))
    if game == "split":
        new_table(page, game, ["me", "random"])
        expect(control(page, "pile")).to_have_attribute("aria-disabled", "false")
    else:
        new_table(page, game, ["me", "level1"], relaxed=True)
        wait_for_status(page, "playing")
    # All in one task, so that the bot can't move in between.
    page.get_by_role("button", name="Hint").evaluate("(b) => [1, 2, 3].forEach(() => b.click())")
    coming = page.locator(".split-news, .race-note").filter(has_text="Working out a hint")
    expect(coming).to_be_visible()
    assert len(held) == 1

    held[0].continue_()
    expect(page.locator(ring).or_(page.get_by_text("Ask again.")).first).to_be_attached()
    expect(coming).to_have_count(0)
