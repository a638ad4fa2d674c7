"""Why the expert makes its move in Spit or Speed. The page words each reason as `hint.REASON`.

The expert weighs many things at once. The reason given is the weightiest one in which its move
really is better than some other that the player could make.
"""

from collections.abc import Sequence

from ..bots import RaceView, make_bot
from ..rules import Action, Card, Flip, Move, Play, SpitView, Take, fits, useful_actions
from .hint import Hint, Place
from .reactions import face_up


def race_hint(view: RaceView) -> Hint:
    """The expert's action for the seat of `view`, with no memory of the cards played before."""
    actions = useful_actions(view)
    if not actions:
        return Hint(None, "nothing_fits" if view.phase == "play" else "wait")
    game = "spit" if isinstance(view, SpitView) else "speed"
    action = make_bot("expert", game, seed=0).choose(view)
    match action:
        case Take():
            return Hint(action, "level_piles" if len(set(view.sizes)) == 1 else "smaller_pile")
        case Flip():
            return Hint(action, "flip")
        case Move(seat, card, stock) if isinstance(view, SpitView):
            reason = "stack" if view.sides[seat].up[stock] else "space"
            return Hint(action, reason, {"card": card}, _places(view, card))
    assert isinstance(action, Play)
    return _explain_play(view, action, actions)


def _explain_play(view: RaceView, play: Play, actions: Sequence[Action]) -> Hint:
    params = {"card": play.card, "top": view.tops[play.pile]}
    if len(actions) == 1:
        return Hint(play, "only_move", params)
    merits = _merits(view, play)
    others = [_merits(view, other) for other in actions if isinstance(other, Play)]
    better = [reason for reason in merits if any(merits[reason] > o[reason] for o in others)]
    for reason in ("run", "block"):  # With only one play, these explain why it beats moving a card.
        if len(others) == 1 and merits[reason]:
            better.append(reason)
    reason = better[0] if better else "play"
    if reason == "run":
        follow = _run(view, play.card, _without(face_up(view), play.card))
        params |= {"next": follow[0]}
    return Hint(play, reason, {**params, "count": merits.get(reason, 0)}, _places(view, play.card))


def _places(view: RaceView, card: Card) -> dict[str, Place]:
    """Where `card` lies, if that matters: in Spit, cards of one rank uncover different piles."""
    twins = sum(other[0] == card[0] for other in face_up(view)) > 1
    return {"card": "stock"} if twins and isinstance(view, SpitView) else {}


def _merits(view: RaceView, play: Play) -> dict[str, int]:
    """A score for each reason to make `play`, the most important reason first."""
    mine, theirs = _without(face_up(view), play.card), face_up(view, 1 - play.seat)
    gives = len(_run(view, play.card, theirs))
    uncovers = evens = False
    if isinstance(view, SpitView):
        side = view.sides[play.seat]
        uncovers = any(n for up, n in zip(side.up, side.down, strict=True) if play.card in up)
        slaps = view.rules.round_end == "slap" and not view.one_pile
        evens = slaps and view.sizes[play.pile] < view.sizes[1 - play.pile]
    return {
        "run": len(_run(view, play.card, mine)),
        "block": 0 if gives else len(_run(view, view.tops[play.pile], theirs)),
        "no_gift": int(not gives),
        "twin": int(any(card[0] == play.card[0] for card in mine)),
        "even": int(evens),
        "dig": int(uncovers),
    }


def _run(view: RaceView, top: Card | None, cards: list[Card]) -> list[Card]:
    """The longest row of `cards` that could be played on `top`, one after another."""
    rules = view.rules
    fitting = (c for c in cards if fits(c, top, wrap=rules.wrap, same_rank=rules.same_rank))
    runs = ([card, *_run(view, card, _without(cards, card))] for card in fitting)
    return max(runs, key=len, default=[])


def _without(cards: list[Card], card: Card) -> list[Card]:
    return [other for other in cards if other != card]
