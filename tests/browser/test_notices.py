"""Notices that a real table gives only after a minute or a failure, and the end of a match.

The line is the real server's. The test slips in the messages that it would have to wait for.
"""

import json

import pytest
from playwright.sync_api import expect

from harness.browser import assert_accessible, new_table, take_seat, wait_for_status


class Tap:
    """Sits on a page's socket. Once it has spoken, the server's states no longer get through."""

    def __init__(self, page):
        self.sent = []
        self.refusal = None
        """The code with which held commands are refused. Without one they are accepted."""
        self._held = False
        page.route_web_socket("**/ws?*", self._connect)

    def _connect(self, socket):
        self._socket, self._server = socket, socket.connect_to_server()
        self._server.on_message(self._down)
        socket.on_message(self._up)

    def _down(self, text):
        message = json.loads(text)
        if message["type"] != "state" or not self._held:
            self._socket.send(text)
        if message["type"] == "state":
            self._state = {key: message[key] for key in ("type", "status", "seq", "views")}

    def _up(self, text):
        command = json.loads(text)
        self.sent.append(command["type"])
        if self._held:
            answer = {"id": command["id"], "ok": self.refusal is None, "code": self.refusal}
            self._socket.send(json.dumps(self._said | {"answer": answer}))
        else:
            self._server.send(text)

    def say(self, **message):
        self._held = True
        if "type" not in message:
            message = self._said = self._state | message
        self._socket.send(json.dumps(message))


def first_seat_wins(ending):
    return {"outcomes": ["win", "loss"], "ending": ending, "stand_ins": []}


def test_each_notice_offers_its_way_on(visitor):
    host, guest = visitor(), visitor()
    tap = Tap(host)
    take_seat(guest, new_table(host, "speed", ["me", "open"]), "Bo")
    wait_for_status(host, "playing")
    notice = host.locator("[data-test=notice]")

    tap.say(status="paused", away=[1], pause={"reason": "away", "claim_ms": 300})
    notice.get_by_role("button", name="Claim the win").click()
    assert_accessible(host)
    resuming = {"status": "countdown", "countdown": {"reason": "resume", "ms": 3000}}
    tap.say(**resuming, pause={"reason": "away", "claim_ms": 0})
    expect(notice).to_contain_text("Get ready")
    tap.refusal = "not_allowed"
    notice.get_by_role("button", name="Claim the win").click()
    expect(host.locator(".toast")).to_contain_text("the win can’t be claimed")
    tap.refusal = None
    tap.say(status="paused", pause={"reason": "asleep"})
    expect(notice.get_by_role("button", name="Resume")).to_be_focused()
    host.keyboard.press("Escape")
    tap.say(status="playing", stand_ins=[0])
    expect(notice.get_by_role("button", name="Take my seat back")).to_be_focused()
    host.keyboard.press("Enter")

    tap.say(status="playing")
    tap.say(type="trouble", code="storage")
    expect(notice).to_contain_text("Moves can’t be saved")
    tap.say(type="trouble", code=None)
    expect(notice).to_be_hidden()
    tap.say(type="pings", ms=[20, 450], cap=300)
    expect(host.locator(".toast")).to_contain_text("Bo\u2069’s connection is too slow")
    assert tap.sent == ["ready", "claim", "claim", "resume", "resume"]
    tap.say(status="over", resigned=1, claimed=True, result=first_seat_wins("away"))
    expect(host.locator("[data-test=result]")).to_contain_text("Bo was away too long.")


def test_split_counts_down_to_a_stand_in(visitor):
    page = visitor()
    tap = Tap(page)
    new_table(page, "split", ["me", "me"])
    wait_for_status(page, "playing")
    tap.say(away=[1], warning={"seats": [1], "ms": 1600})
    expect(page.locator(".split-headline")).to_have_text("A bot plays for Player 2 in 1 s")


@pytest.mark.motion
def test_the_last_move_is_seen_and_a_late_tap_presses_nothing(visitor):
    page = visitor()
    tap = Tap(page)
    page.clock.install(time=0)
    new_table(page, "speed", ["me", "me"], relaxed=True)
    wait_for_status(page, "playing")
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 2)
    wait_for_status(page, "playing")
    tap.say(status="over", result=first_seat_wins("played"))
    wait_for_status(page, "over")
    result = page.locator("[data-test=result]")
    page.clock.run_for(1000)
    expect(result).to_have_count(0)
    page.clock.run_for(400)

    rematch = result.get_by_role("button", name="Rematch")
    takes_taps = """(button) => {
      const {x, y, width, height} = button.getBoundingClientRect();
      return button.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    }"""
    assert not rematch.evaluate(takes_taps)
    expect(rematch).not_to_be_focused()
    page.clock.run_for(1000)
    assert rematch.evaluate(takes_taps)
