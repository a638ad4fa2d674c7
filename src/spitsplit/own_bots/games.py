"""Which games a bot plays: those that its class names, or else those that it can be seen to."""

from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import suppress
from random import Random
from typing import Any, get_args, get_origin

from msgspec import Struct

from ..bots import Bot
from ..rules import GAMES, SpeedView, SpitView, SplitView, View, new_game, useful_actions
from .errors import LEGAL_MOVES, BotFailed

_GAME_OF_VIEW = {SpitView: "spit", SpeedView: "speed", SplitView: "split"}
# A trial asks for so many decisions of each sort, so that it is short even for a slow bot.
_EACH_SORT = 3


class Trial(Struct, frozen=True):
    """How many legal moves a bot made in one round of `game`, and what stopped it, if anything."""

    game: str
    moves: int
    failure: BotFailed | None = None


def declared_games(kind: type[Bot[Any]]) -> tuple[str, ...] | None:
    """The games that a class names, by `games = ["speed"]` or as `Bot[SpeedView]`, if it does.

    A `games` that holds anything but strings means something else to its author. Raises BotFailed
    if a string is no game.
    """
    named = getattr(kind, "games", None)
    named = [named] if isinstance(named, str) and named else named
    is_list = isinstance(named, (list, tuple, set, frozenset))
    if not (is_list and named and all(isinstance(name, str) for name in named)):
        named = _annotated_games(kind)
    if unknown := sorted(name for name in named if name.lower() not in GAMES):
        raise BotFailed(
            f"{kind.__name__}.games has the unknown game {unknown[0]!r:.40}: "
            f"the games are {', '.join(GAMES)}"
        )
    return tuple(game for game in GAMES if game in map(str.lower, named)) or None


def wrong_game(kind: type[Bot[Any]], view: View) -> str:
    """Words to end a failure with, if the class names its games and `view` is of another."""
    with suppress(BotFailed):
        games, game = declared_games(kind), _GAME_OF_VIEW[type(view)]
        if games and game not in games:
            return f"; it plays {titles(games)}, and this is {game.title()}"
    return ""


def _annotated_games(kind: type) -> list[str]:
    for ancestor in kind.__mro__:
        for base in vars(ancestor).get("__orig_bases__", ()):
            if get_origin(base) is Bot:
                (view,) = get_args(base)
                views = get_args(view) or (view,)
                return [game for each, game in _GAME_OF_VIEW.items() if each in views]
    return []


def try_out(new_bot: Callable[[], Bot[Any]], game_name: str) -> Trial:
    """Ask a bot for some of seat 1's decisions in one round. All the others are made at random.

    `new_bot` must give a bot whose answers are checked, so that any fault is a BotFailed.
    """
    game, chance = new_game(game_name, seed=1), Random(1)
    asked: Counter[frozenset[type]] = Counter()
    moves = 0
    try:
        bot = new_bot()
        while not (game.results or game.finished):
            views = [view for view in map(game.view, (0, 1)) if useful_actions(view)]
            if not views:
                game.advance()
                continue
            # The bot goes first, so that it meets every sort of decision, the slap too.
            view = views[-1] if views[-1].phase != "play" else chance.choice(views)
            sort = frozenset(map(type, view.legal_actions()))
            if view.seat == 1 and asked[sort] < _EACH_SORT:
                action = bot.choose(view)
                bot.reaction_ms(view, action)
                asked[sort] += len(view.legal_actions()) > 1
                moves += 1
            else:
                action = chance.choice(useful_actions(view))
            game.apply(action)
    except BotFailed as failure:
        return Trial(game_name, moves, failure)
    return Trial(game_name, moves)


def games_passed(trials: list[Trial]) -> tuple[str, ...]:
    """The games whose trial the bot got through. If there is none, those that it began to play."""
    passed = [trial.game for trial in trials if not trial.failure]
    return tuple(passed or (trial.game for trial in trials if trial.moves))


def faults_in(trials: list[Trial]) -> dict[str, str]:
    """Each fault once, with the games in which it came, as "Spit and Speed"."""
    games_of_fault: dict[str, list[str]] = {}
    for trial in trials:
        if trial.failure:
            fault = str(trial.failure).partition(LEGAL_MOVES)[0]
            games_of_fault.setdefault(fault, []).append(trial.game)
    return {fault: titles(games) for fault, games in games_of_fault.items()}


def titles(games: Iterable[str]) -> str:
    return " and ".join(map(str.title, games))


def why_no_game(trials: list[Trial]) -> str:
    """What stopped a bot that made no move in any trial, with each fault said once."""
    games_of_fault = faults_in(trials)
    if len(games_of_fault) == 1:
        return next(iter(games_of_fault))
    why = "; ".join(f"in {games}, {fault}" for fault, games in games_of_fault.items())
    # A bot that was written for another table raises, and in another way in each game. Skipping
    # the trial does nothing for one that hangs or gives no legal move.
    if all(" raised " in fault for fault in games_of_fault):
        why += '. If it needs house rules or more players, name its games, as in games = ["split"]'
    return why
