"""What the page costs to load, and how soon a touched card is drawn.

Bytes are Chromium's own count of what came over the wire, headers included, with an empty cache.
A table is opened straight from its link, and counted with its socket's messages until play begins.

A delay runs from the time stamp of a real touch to the end of the first frame that the page's main
thread paints with that card on a centre pile. It includes the wait for that frame to begin, and
leaves out rasterising, the touch screen and the display. The finger lifts at once: a card with two
places to go is played on lifting, and how long a player holds it is not the page's doing.

The phone is 360 by 640 at twice the density, with sound on and its processor slowed four times.
It plays Spit and Speed against a bot on the real server, at up to three cards a second. The server
runs at the tests' tempo, so the bot plays a card in about 180 ms and the table is seldom still.
`--tempo 1` plays at the real pace. The same delay on a page that only changes one digit is reported
as the floor: what this machine and browser cost by themselves. Slowing keeps a core busy, so run
this on an idle machine.
"""

import argparse
import json
import statistics
import sys
import tempfile
import time
from functools import partial
from pathlib import Path
from typing import Any
from unittest.mock import patch

from playwright.sync_api import Browser, CDPSession, Page, sync_playwright

from harness.browser import launch_chromium
from harness.race_player import step
from harness.server import Server

TARGET_KB = {"front": 120, "spit": 160, "speed": 160, "split": 160}
FRAME_MS = 1000 / 60
SLOWDOWN = 4
PAUSE_MS = 330
PATIENCE = 600  # Seconds, for all the plays together.

# Once a frame is painted, the next thing to run is an urgent task or else the frame after it.
# An ordinary task would queue behind work that the page has put off until the card is drawn.
STOP = """(at, drawn = () => true) => requestAnimationFrame(async () => {
  if (!drawn()) return;
  await new Promise((painted) => {
    scheduler.postTask(painted, {priority: "user-blocking"});
    requestAnimationFrame(painted);
  });
  delays.push(performance.now() - at);
})"""

# A card gets onto a pile by being moved there, or by the pile's own card taking its face.
STOPWATCH = """() => {
  window.delays = [];
  const finish = STOP;
  const piles = [...document.querySelectorAll(".race-pile .race-stack")]
    .map((pile) => pile.getBoundingClientRect());
  const onPile = (card) => {
    const {x, y, width, height} = card.getBoundingClientRect();
    return piles.some((pile) => width > 0.9 * pile.width &&
      Math.hypot(x + width / 2 - pile.x - pile.width / 2,
                 y + height / 2 - pile.y - pile.height / 2) < 0.1 * pile.width);
  };
  let touch = null;
  addEventListener("pointerdown", (event) => {
    const card = event.target.closest(".race-slot")?.querySelector(".race-top")?.dataset.card;
    touch = card ? {card, at: event.timeStamp} : null;
  }, true);
  new MutationObserver((changes) => {
    const mine = touch;
    const card = mine && changes.find(({target}) => target.dataset.card === mine.card)?.target;
    if (!card?.matches(".race-top")) return;
    finish(mine.at, () => {
      if (mine.timed) return false;
      mine.timed = card.dataset.card === mine.card && onPile(card);
      return mine.timed;
    });
  }).observe(document.querySelector(".race-table"),
             {subtree: true, attributeFilter: ["data-card", "style"]});
}""".replace("STOP", STOP)

BARE_PAGE = """<meta name="viewport" content="width=device-width"><h1>0</h1><script>
  window.delays = [];
  const finish = STOP;
  addEventListener("touchstart", (event) => event.preventDefault(), {passive: false});
  addEventListener("pointerdown", ({timeStamp}) => {
    document.querySelector("h1").textContent = delays.length % 9 + 1;
    finish(timeStamp);
  });
</script>""".replace("STOP", STOP)


def phone(browser: Browser) -> Page:
    """A page in a context of its own, and so with nothing cached."""
    return browser.new_page(
        viewport={"width": 360, "height": 640},
        device_scale_factor=2,
        has_touch=True,
        is_mobile=True,
        locale="en",
    )


def tap(session: CDPSession, x: float, y: float) -> None:
    """Touch the screen through the browser's own input queue.

    Playwright's tap stamps the touch, then forces a frame and waits for it, and only then sends
    the touch. That adds a frame which no finger waits for.
    """
    gesture = {"x": x, "y": y, "duration": 0, "gestureSourceType": "touch"}
    session.send("Input.synthesizeTapGesture", gesture)


def shows(page: Page, selector: str) -> bool:
    """Playwright's own selectors would add listeners to every touch, which the bare page lacks."""
    return bool(page.evaluate("(selector) => !!document.querySelector(selector)", selector))


def new_table(page: Page, url: str, game: str, bot: str) -> str:
    seats = [{"kind": "me", "name": "Ada"}, {"kind": "bot", "bot": bot}]
    answer = page.request.post(f"{url}/api/tables", data={"game": game, "seats": seats})
    return f"{url}/t/{answer.json()['id']}"


def kilobytes(page: Page, url: str, ready: str) -> float:
    """What arrives from opening `url` until `ready` shows and the network has gone quiet."""
    sizes: list[float] = []
    session = page.context.new_cdp_session(page)
    session.on("Network.loadingFinished", lambda event: sizes.append(event["encodedDataLength"]))
    session.on(
        "Network.webSocketFrameReceived",
        lambda event: sizes.append(len(event["response"]["payloadData"].encode())),
    )
    session.send("Network.enable")
    page.goto(url)
    page.wait_for_selector(ready)
    page.wait_for_load_state("networkidle")
    page.close()
    return sum(sizes) / 1000


def weigh(browser: Browser, url: str) -> dict[str, float]:
    weights = {"front": kilobytes(phone(browser), url, "main")}
    for game, bot in {"spit": "level1", "speed": "level1", "split": "greedy"}.items():
        page = phone(browser)
        link = new_table(page, url, game, bot)
        weights[game] = kilobytes(page, link, ".table-screen[data-status=playing]")
    return weights


def time_plays(browser: Browser, url: str, game: str, plays: int) -> list[float]:
    page = phone(browser)
    session = page.context.new_cdp_session(page)
    deadline = time.monotonic() + PATIENCE / 2
    delays: list[float] = []
    while len(delays) < plays:
        page.goto(new_table(page, url, game, "random@900"))
        while not shows(page, ".race-centre"):
            page.wait_for_timeout(50)
        session.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
        page.evaluate(STOPWATCH)
        match: list[float] = []
        while len(delays) + len(match) < plays and not shows(page, "[data-test=result]"):
            if time.monotonic() > deadline:
                sys.exit(f"Only {len(delays) + len(match)} plays of {game} were made in time.")
            with patch.object(page.touchscreen, "tap", partial(tap, session)):
                step(page, "touch")
            page.wait_for_timeout(PAUSE_MS)
            match = page.evaluate("delays")
        delays += match
        session.send("Emulation.setCPUThrottlingRate", {"rate": 1})
    page.close()
    return delays


def time_floor(browser: Browser, taps: int) -> list[float]:
    page = phone(browser)
    page.set_content(BARE_PAGE)
    session = page.context.new_cdp_session(page)
    session.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
    for _ in range(taps):
        tap(session, 180, 320)
        page.wait_for_timeout(PAUSE_MS)
    delays: list[float] = page.evaluate("delays")
    page.close()
    return delays


def percentiles(delays: list[float]) -> tuple[float, float]:
    """The median and the 99th percentile."""
    return statistics.median(delays), statistics.quantiles(delays, n=100, method="inclusive")[-1]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--plays", type=int, default=300, help="how many touches to time")
    parser.add_argument("--tempo", type=float, default=0.2, help="multiplies the table's delays")
    args = parser.parse_args()
    plays = max(2, args.plays // 2)
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder), args.tempo) as server,
        sync_playwright() as playwright,
    ):
        browser = launch_chromium(playwright, whole=True)
        url = server.url.rstrip("/")
        weights = weigh(browser, url)
        for name, weight in weights.items():
            print(f"{name:<6}{weight:7.1f} KB   (target {TARGET_KB[name]})", flush=True)
        delays = [ms for game in ("spit", "speed") for ms in time_plays(browser, url, game, plays)]
        floor, floor_p99 = percentiles(time_floor(browser, min(plays, 100)))
        browser.close()

    median, p99 = percentiles(delays)
    print(f"Touch to drawn card, {len(delays)} plays, processor slowed {SLOWDOWN} times:")
    print(f"median{median:7.1f} ms   (target {2 * floor:.1f}, bare page {floor:.1f})")
    print(f"p99   {p99:7.1f} ms   (target {2 * FRAME_MS:.1f}, bare page {floor_p99:.1f})")
    light = all(weight <= TARGET_KB[name] for name, weight in weights.items())
    result: dict[str, Any] = {f"{name}_kb": round(kb, 1) for name, kb in weights.items()}
    result |= {"plays": len(delays), "p50_ms": round(median, 1), "p99_ms": round(p99, 1)}
    result |= {"floor_ms": round(floor, 1), "floor_p99_ms": round(floor_p99, 1)}
    print(json.dumps(result | {"met": light and median <= 2 * floor and p99 <= 2 * FRAME_MS}))


if __name__ == "__main__":
    main()
