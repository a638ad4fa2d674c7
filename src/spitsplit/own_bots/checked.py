"""Checks a bot's answers, and blames the right bot when one goes wrong."""

from numbers import Real
from typing import Any, NoReturn

from ..bots import Bot, seeded
from ..rules import Action, View
from .errors import LEGAL_MOVES, BotFailed, described
from .games import wrong_game
from .loading import load_class
from .timing import timed

_LONGEST_REACTION = 60_000
_CHOICES_SHOWN = 7  # All that Split ever has.


def load_in_time(name: str) -> type[Bot[Any]]:
    """`load_class`, under this process's time limit if it has one."""
    with timed(name, "while being imported", loading=True):
        return load_class(name)


class CheckedBot(Bot[View]):
    """Somebody's own bot, with every answer checked."""

    def __init__(self, bot: str | type[Bot[Any]], seat: int, seed: int) -> None:
        name, kind = (bot, load_in_time(bot)) if isinstance(bot, str) else (bot.__name__, bot)
        self._who = f"{name} in seat {seat}"
        try:
            with timed(self._who, "in __init__", loading=True):
                self._bot = seeded(kind, f"{seed}:{seat}")
        except BaseException as error:
            self._raised(error)
        super().__init__(f"{seed}:{seat}:driver")

    def choose(self, view: View) -> Action:
        legal = view.legal_actions()
        try:
            with timed(self._who, "in choose"):
                action = self._bot.choose(view)
            if action in legal:
                return legal[legal.index(action)]  # Ours, since a pile of True equals pile 1.
        except BaseException as error:
            self._raised(error, wrong_game(type(self._bot), view))
        choices = ", ".join(map(repr, legal[:_CHOICES_SHOWN]))
        more = f" and {len(legal) - _CHOICES_SHOWN} more" if len(legal) > _CHOICES_SHOWN else ""
        move = "choose returned None" if action is None else f"{action!r:.80}"
        raise BotFailed(
            f"{self._who} made an illegal move: {move}{LEGAL_MOVES}{choices}{more})"
            + wrong_game(type(self._bot), view)
        )

    def reaction_ms(self, view: View, action: Action) -> float:
        if not callable(self._bot.reaction_ms):
            raise BotFailed(
                f"{self._who} has a reaction_ms that is no method: "
                "write def reaction_ms(self, view, action), and return the time"
            )
        try:
            with timed(self._who, "in reaction_ms"):
                delay: object = self._bot.reaction_ms(view, action)
        except BaseException as error:
            self._raised(error)
        if isinstance(delay, Real) and 0 <= float(delay) <= _LONGEST_REACTION:
            return float(delay)
        raise BotFailed(
            f"{self._who} gave the reaction time {delay!r:.40}, "
            f"which is not from 0 to {_LONGEST_REACTION} ms"
        )

    def _raised(self, error: BaseException, advice: str = "") -> NoReturn:
        if isinstance(error, KeyboardInterrupt):
            raise error
        raise BotFailed(f"{self._who} raised {described(error)}{advice}") from error
