"""The parts of a journey. They know only the visitors, so they run against either home."""

import pytest

from harness import race_player, split_player

RESULT = "[data-test=result]"
MATCH_SECONDS = 150


def at(*statuses):
    """A selector for a table with one of `statuses`."""
    return ", ".join(f".table-screen[data-status={status}]" for status in statuses)


class SplitHand:
    """Plays Split by "pointer" or by "keys", and notes when the board has shown its draw."""

    def __init__(self, visitor, how):
        self.visitor, self.how, self.has_moved = visitor, how, False
        self._drew = False

    def step(self):
        if not (choice := split_player.choose(self.visitor)):
            return
        draws = choice["name"] in ("pile", "discards")
        self.has_moved |= self._drew and not draws
        self._drew = draws
        if self.how == "pointer":
            self.visitor.click_at(choice["x"], choice["y"])
        else:
            self.visitor.press(choice["key"] or "Enter")


class RaceHand:
    """Plays Spit or Speed by "pointer" or by "keys", and notes when its card reaches a pile."""

    def __init__(self, visitor, how):
        self.visitor, self.how, self.has_moved = visitor, how, False

    def step(self):
        if not (spot := race_player.choose(self.visitor)):
            return
        if self.how == "pointer":
            self.visitor.click_at(spot["x"], spot["y"])
        else:
            self.visitor.press(race_player.key_of(spot))
        if not self.has_moved and spot["card"] and spot["seat"] is not None:
            piles = (race_player.look(self.visitor) or {"piles": []})["piles"]
            self.has_moved = any(pile["card"] == spot["card"] for pile in piles)


def play(hands, what, done):
    def stepped():
        for hand in hands:
            hand.step()
        return done()

    hands[0].visitor.until(what, stepped, MATCH_SECONDS)


def play_a_move_each(*hands):
    play(hands, "a move by everyone", lambda: all(hand.has_moved for hand in hands))


def play_to_the_end(*hands):
    play(hands, "the result", lambda: all(hand.visitor.find(RESULT) for hand in hands))
    for hand in hands:
        # A deal that passes its check is checked without a word.
        hand.visitor.see(f"{RESULT}:has([hidden] > [data-test=deal][data-verdict=good])")


def reload_in_mid_match(visitor):
    """The same match comes back, no earlier than it was left."""
    seq = "() => Number(document.querySelector('.table-screen').dataset.seq)"
    url, before = visitor.url, visitor.evaluate(seq)
    visitor.reload()
    visitor.see(at("playing", "round_over"))
    assert visitor.url == url
    assert visitor.evaluate(seq) >= before > 0


def set_up(visitor, game, mode, numbers):
    """Make a table from the options page. `numbers` has house rules by their labels."""
    visitor.open(f"play/{game}?with={mode}&rules")
    for label, value in numbers.items():
        visitor.fill(visitor.field(label), str(value))
    visitor.click("[data-test=start]", then=".table-screen")


def open_split(visitor):
    visitor.open()
    visitor.see("[data-test=play-split]")
    visitor.shoot("front")
    visitor.click("[data-test=play-split]", then=".table-screen")
    visitor.see(".split [data-control]")
    # WebKit reports a picture that is still loading when the page is left as one that failed.
    loaded = "() => [...document.images].every((image) => image.complete)"
    visitor.until("the bots' faces", lambda: visitor.evaluate(loaded))


def first_visit(visitor):
    open_split(visitor)
    play_a_move_each(SplitHand(visitor, "pointer"))
    visitor.shoot("split")
    reload_in_mid_match(visitor)
    play_a_move_each(SplitHand(visitor, "keys"))


def split_against_bots(visitor):
    set_up(visitor, "split", "computer", {"Points to win": 10})
    for hand in (SplitHand(visitor, "pointer"), SplitHand(visitor, "keys")):
        while not hand.has_moved:  # A bot may split before our first turn.
            if visitor.find(RESULT):
                visitor.click(f"{RESULT} button", "Rematch", then=at("playing"))
            play_to_the_end(hand)
    visitor.shoot("split-result")


def speed_on_one_device(visitor):
    set_up(visitor, "speed", "device", {})
    play_a_move_each(RaceHand(visitor, "pointer"))
    play_a_move_each(RaceHand(visitor, "keys"))
    visitor.shoot("one-device")
    visitor.click("button", "Menu", then="dialog .menu")
    visitor.click("dialog button", "Resign for", then="dialog .danger")
    visitor.click("dialog .danger", then=RESULT)


def take_a_seat(guest):
    guest.fill(guest.field("Your name"), "Bo")
    guest.shoot("invited")
    guest.click("button", "Take a seat", then=at("countdown", "playing"))


def race(game, *hands):
    """Two people play to the end, and the last of them reloads on the way."""
    play_a_move_each(*hands)
    for hand in hands:
        hand.visitor.shoot(game)
    reload_in_mid_match(hands[-1].visitor)
    play_to_the_end(*hands)
    for hand in hands:
        hand.visitor.shoot(f"{game}-result")
    titles = [hand.visitor.see(f"{RESULT} h2").text for hand in hands]
    assert titles.count("You win!") == 1 or all("draw" in title.lower() for title in titles), titles


def spit_by_link(host, guest):
    set_up(host, "spit", "friend", {"Most rounds": 1})
    link = host.see("[data-test=lobby] input[readonly]").get_attribute("value")
    qr_code = "[data-test=lobby] img"
    host.until("the QR code", lambda: host.see(qr_code).get_property("naturalWidth"))
    host.shoot("lobby")
    guest.driver.get(link)
    take_a_seat(guest)
    race("spit", RaceHand(host, "keys"), RaceHand(guest, "pointer"))


def speed_by_code(host, guest):
    set_up(host, "speed", "friend", {})
    code = host.see("[data-test=code]").text
    guest.open()
    guest.fill(guest.field("Code or link"), code.lower())
    guest.press("Enter")
    take_a_seat(guest)
    race("speed", RaceHand(guest, "keys"), RaceHand(host, "pointer"))


def review_the_result(visitor):
    """The replay of the match that has just ended steps on by key."""
    replay = visitor.click(f"{RESULT} a[href*='m/']", then="[data-test=replay]")
    frame = int(replay.get_attribute("data-frame"))
    visitor.press("ArrowRight")
    visitor.see(f"[data-test=replay][data-frame='{frame + 1}']")
    visitor.shoot("review")


def score_a_round_on_the_pad(visitor):
    """Totals of 21 and 21 are worth 42, and 20 and 17 are worth 12.33."""
    visitor.open("pad")
    visitor.click("button", "Start scoring", then=".pad-race")
    visitor.click("button", "Score round 1", then=".pad-slot")
    visitor.click("dialog button", "Totals", then=".pad-keys [data-value='21']")
    visitor.shoot("pad-entry")
    for totals in ("21 21", "20 17", "10 12"):
        visitor.type(totals)
        visitor.press("Enter")
    visitor.see(".pad-score b", "12.33")
    visitor.reload()
    visitor.see(".pad-score b", "42")
    visitor.see(".pad-score b", "12.33")
    visitor.shoot("pad")


def play_alone(visitor):
    """Everything that needs no second device, and so is the same in both homes."""
    first_visit(visitor)
    split_against_bots(visitor)
    speed_on_one_device(visitor)
    review_the_result(visitor)
    score_a_round_on_the_pad(visitor)


def errors_are_heard(visitor):
    """An error would have failed the journey, which proves something only if errors are heard."""
    visitor.evaluate("() => console.error('on purpose')")
    with pytest.raises(AssertionError, match="on purpose"):
        visitor.see("#nothing")
    visitor.faults.remove("on purpose")
