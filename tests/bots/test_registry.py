import random
import statistics

import pytest

from spitsplit import RulesError, new_game
from spitsplit.bots import Bot, UnknownBot, bot_names, make_bot
from spitsplit.bots._adaptive import matched_level
from spitsplit.bots._base import seeded


def test_the_race_ladder_has_eight_levels():
    assert bot_names("spit") == bot_names("speed") == tuple(f"level{n}" for n in range(1, 9))


@pytest.mark.parametrize("game", ["spit", "speed", "split"])
def test_every_listed_bot_can_be_made(game):
    assert all(isinstance(make_bot(name, game), Bot) for name in bot_names(game))


@pytest.mark.parametrize(
    ("name", "game", "says"),
    [
        ("level9", "spit", "level1, level2"),
        ("greedy", "speed", "random@MS"),
        ("level1", "split", "greedy"),
        ("random@600", "split", "greedy"),
        ("level3@600", "spit", "no bot"),
        ("my_module:MyBot", "spit", "no bot"),
        ("", "spit", "no bot"),
        *((f"random@{ms}", "spit", "50 to 5000") for ms in ("", 0, 5001, -5, "nan", "６００")),
    ],
)
def test_an_unknown_bot_is_refused_with_the_choices(name, game, says):
    with pytest.raises(UnknownBot, match=says):
        make_bot(name, game)


def test_an_unknown_game_is_refused():
    with pytest.raises(RulesError, match="unknown game"):
        make_bot("random", "snap")


@pytest.mark.parametrize(("name", "median"), [("random", 600), ("expert@900", 900)])
def test_the_number_in_a_name_is_the_median_reaction(name, median):
    game = new_game("spit", seed=1)
    game.advance()
    view = game.view(game.active_seats[0])
    bot = make_bot(name, "spit", seed=1)
    times = [bot.reaction_ms(view, view.legal_actions()[0]) for _ in range(2000)]
    assert statistics.median(times) == pytest.approx(median, rel=0.04)
    assert statistics.stdev(times) > median / 4


class Forgetful(Bot):
    def __init__(self):
        self.lucky = self.rng.random()

    def choose(self, view):
        return view.legal_actions()[0]


class Polite(Forgetful):
    def __init__(self):
        Bot.__init__(self)
        super().__init__()


@pytest.mark.parametrize("kind", [Forgetful, Polite])
def test_rng_is_seeded_whatever_a_bots_own_init_does(kind):
    assert seeded(kind, 7).lucky == random.Random(7).random()
    assert kind().lucky != kind().lucky


def test_match_me_follows_wins_and_losses():
    assert matched_level([]) == "level3"
    assert matched_level([("level3", True)]) == "level4"
    assert matched_level([("level3", False)]) == "level2"
    assert matched_level([("level1", False)] * 20) == "level1"
    assert matched_level([("level8", True)] * 20) == "level8"


def test_match_me_ignores_what_was_to_be_expected_and_other_bots():
    assert matched_level([("level8", False), ("expert@100", True), ("greedy", True)]) == "level3"


@pytest.mark.parametrize("skill", [2, 5, 7])
def test_match_me_settles_where_the_player_wins_half(skill):
    rng, results = random.Random(skill), []
    for _ in range(150):
        bot = matched_level(results)
        odds = 4.0 ** (skill - int(bot[-1]))
        results.append((bot, rng.random() < odds / (1 + odds)))
    assert statistics.mean(won for _, won in results) == pytest.approx(0.5, abs=0.08)
    assert statistics.mean(int(bot[-1]) for bot, _ in results) == pytest.approx(skill, abs=0.5)
