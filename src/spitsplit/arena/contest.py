"""Who plays what over which links, and one match of it."""

import random
import sys
from collections.abc import Callable, Sequence
from typing import Any

from msgspec import Struct

from ..bot_seat import BotSeat
from ..bots import Bot
from ..own_bots.loading import public_name
from ..own_bots.naming import check_name, seat_bot
from ..records import Entry, MatchResult, Player, Record, is_own_bot, result_of
from ..rooms.bot_table import BotTable, Client
from ..rules import Event, Game, RaceGame, SpitSplitError, build_game
from ..table.pace import Pace
from ..table.table import Table
from .dealer import FixedDealer
from .linked_seat import LinkedSeat
from .links import Link, Route

_MOST_ROUNDS = 10_000
_LONGEST_RACE_MS = 24 * 3600 * 1000


class Endless(SpitSplitError):
    """A match that its players will never finish."""


class Contest(Struct, frozen=True):
    """The terms of a series of matches. `routes`, `equalise` and `pace` matter only in a race."""

    game: str
    players: tuple[str, ...]
    rules: dict[str, Any] = {}
    routes: tuple[Route, ...] = (Route(), Route())
    equalise: bool = True
    pace: Pace = Pace()
    fixed_deals: bool = False
    """Whether Split's deals follow from the seed whatever is played, as a race's shuffles do."""

    def check(self) -> None:
        """Raise RulesError, UnknownBot or BotFailed unless a match can begin."""
        build_game(self.game, len(self.players), self.rules)
        for name in self.players:
            check_name(name, self.game)

    def play(self, seed: int) -> tuple[MatchResult, Record]:
        """One match, which follows from `seed` alone: its result and its record."""
        game = build_game(self.game, len(self.players), self.rules, seed)
        if isinstance(game, RaceGame):
            entries = self._race(game, seed)
        else:
            bots = [seat_bot(name, self.game, seat, seed) for seat, name in enumerate(self.players)]
            entries = _take_turns(
                game, bots, FixedDealer(seed).advance if self.fixed_deals else Game.advance
            )
        # Records get passed around, so they leave out the folders of a bot's file.
        names = (name if is_own_bot(name) else public_name(name) for name in self.players)
        players = tuple(Player(name, name) for name in names)
        result = result_of(game, entries)
        assert result is not None
        return result, Record(self.game, game.rules, players, entries)

    def client(self, seat: int, seed: int) -> Client:
        """What plays `seat` in a race."""
        return BotSeat(seat_bot(self.players[seat], self.game, seat, seed), seat)

    def _race(self, game: Game[Any], seed: int) -> list[Entry]:
        table = Table(
            game, (None, None), seed=str(seed), now=0, pace=self.pace, equalise=self.equalise
        )
        chance = random.Random(f"{seed}:links")
        seats = {}
        for seat, route in enumerate(self.routes):
            participant, link = table.participant_at(seat), Link(route, chance)
            seats[participant] = LinkedSeat(self.client(seat, seed), link, table, participant)
        _play_out(BotTable(table, seats))
        return table.take_entries()


def _play_out(bots: BotTable) -> None:
    """Drive a table as a room does, except that the clock jumps to each deadline."""
    now = 0.0
    bots.table.saved(sys.maxsize, now)  # There is no disk to wait for.
    while not bots.table.game.finished:
        bots.take_states(now)
        now = bots.deadline
        if now > _LONGEST_RACE_MS:
            raise Endless("the match was not over after 24 hours of play")
        bots.tick(now)


def _take_turns(
    game: Game[Any], bots: Sequence[Bot[Any]], advance: Callable[[Game[Any]], list[Event]]
) -> list[Entry]:
    """Run a game of turns by its rules alone.

    Among bots a table would have nothing to decide: it gives the same moves, and with simple bots
    takes over three times as long, because it makes a state for every seat after every action.
    """
    entries: list[Entry] = []
    now = 0
    while not game.finished:
        if seats := game.active_seats:
            bot, view = bots[seats[0]], game.view(seats[0])
            action = bot.choose(view)
            now += int(bot.reaction_ms(view, action))
            game.apply(action)
            entries.append(Entry(now, action))
        elif game.round < _MOST_ROUNDS:
            entries += (Entry(now, event) for event in advance(game))
        else:
            raise Endless(f"the match was not over after {_MOST_ROUNDS} rounds")
    return entries
