"""The real board of Spit and Speed in a real browser, with the test playing the table's part."""

from playwright.sync_api import expect

MINUTE = 60_000
RULES = {
    "layout": "classic",
    "round_end": "slap",
    "wrap": True,
    "same_rank": False,
    "stacking": False,
    "auto_flip": True,
    "max_rounds": None,
}

IMPORT = """(path) =>
  import(new URL(path, document.querySelector("script[type=module]").src))"""

MOUNT = f"""async ({{table, live}}) => {{
  const {{createBoard}} = await ({IMPORT})("games/race/board.js");
  const root = document.createElement("main");
  root.id = "stage";
  root.className = "felt";
  root.style.cssText = "position: fixed; inset: 0; z-index: 99";
  document.body.append(root);
  window.sent = [];
  window.board = await createBoard(root, {{table, live, send: (command) => sent.push(command)}});
}}"""

UNMOUNT = """() => {
  window.board?.destroy();
  window.board = null;
  document.querySelectorAll("#stage, dialog, [aria-live] > *").forEach((node) => node.remove());
  localStorage.clear();
}"""


def side(cards, down):
    """`cards` has a word for each stock pile: its face-up cards joined by +, or a dash."""
    up = [[] if word == "-" else word.split("+") for word in cards.split()]
    return {"up": up, "down": list(down), "spit": 8}


class Stage:
    def __init__(self, page, rules=None, you=(0,), live=True, opponent="bot", **table):
        self.page = page
        self.rules = RULES | (rules or {})
        seats = [{"kind": "person", "name": "Ada"}, {"kind": opponent, "name": "Bo"}]
        table = {
            "game": "spit",
            "rules": self.rules,
            "seats": seats,
            "you": list(you),
            "locks": [MINUTE],
            "lock_reset": MINUTE,
            "grace": MINUTE,
        } | table
        page.evaluate(MOUNT, {"table": table, "live": live})

    def state(self, cards, tops, down=(1, 1, 1, 1, 1), far="KC KD KH KS QC", view=None, **more):
        view = {
            "game": "spit",
            "seat": 0,
            "rules": self.rules,
            "round": 1,
            "sides": [side(cards, down), side(far, [1] * 5)],
            "tops": tops.split(),
            "sizes": [3, 9],
            "one_pile": False,
            "leader": None,
        } | (view or {})
        return {"status": "playing", "seq": 1, "rounds": [], "views": [view]} | more

    def show(self, *args, **more):
        self.page.evaluate("(state) => board.update(state)", self.state(*args, **more))

    def slot(self, index, seat=0):
        return self.page.locator(f"[data-place=slot][data-seat='{seat}'][data-index='{index}']")

    def pile(self, index):
        return self.page.locator(f"[data-place=pile][data-index='{index}']")

    def drag(self, source, target):
        source.hover()
        self.page.mouse.down()
        target.hover(force=True)
        self.page.mouse.up()

    @property
    def sent(self):
        commands = self.page.evaluate("sent")
        return [" ".join(str(value) for value in command.values()) for command in commands]

    @property
    def note(self):
        return self.page.locator(".race-note.race-near")

    @property
    def locked(self):
        return self.page.locator(".race-row[data-locked]").count() > 0


def face(place):
    """The card on top, once any played card has been redrawn as its pile's own."""
    expect(place.page.locator(".race-top[style*=transform]")).to_have_count(0)
    return place.locator(".race-top").get_attribute("data-card")
