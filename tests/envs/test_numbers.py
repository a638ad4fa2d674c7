"""`observe`, `action_for` and `PolicyBot` give the environments' numbers, which never change."""

import hashlib
import random

import numpy as np
import pytest
from msgspec.structs import replace

from spitsplit import Draw, IllegalAction, Play, new_game
from spitsplit.arena.contest import Contest
from spitsplit.arena.links import Route
from spitsplit.bots import predict
from spitsplit.envs import OneSeatEnv, PolicyBot, action_for, observe, speed_v0, spit_v0, split_v0

# Each digest was made by the release that first had those options.
RELEASED = [
    ("spit", {"max_rounds": 3}, "85425cd9e5e9"),
    (
        "spit",
        {"layout": "four", "stacking": True, "auto_flip": False, "max_rounds": 3},
        "6d9bead34070",
    ),
    ("spit", {"layout": "centre", "round_end": "choose", "max_rounds": 3}, "6e6ba8f95f25"),
    ("speed", {}, "cdcccf8ac41f"),
    ("split", {"target": 30}, "e2c35af153e7"),
    ("split", {"seats": 4, "style": "original", "target": 10}, "401b085bce93"),
    ("spit", {"free_spaces": True, "handicap": 7, "max_rounds": 3}, "5037ac86a378"),
    ("speed", {"same_rank": True, "handicap": -7}, "f7621149d052"),
]


def positions(game, options, seed):
    """Each agent's observation at each step of a random match in a PettingZoo environment."""
    rng = random.Random(seed)
    races = {"spit": spit_v0, "speed": speed_v0}
    env = races[game].parallel_env(**options) if game in races else split_v0.raw_env(**options)
    env.reset(seed=seed)
    while not env.game.finished:
        seen = {agent: env.observe(agent) for agent in env.agents}
        for seat, agent in enumerate(env.agents):
            yield env.game.view(seat), seen[agent], env.actions(agent)
        picks = {a: rng.choice(sorted(env.actions(a))) for a in env.agents if env.actions(a)}
        env.step(picks if game in races else picks[env.agent_selection])


def digest(game, options):
    everything = hashlib.sha256()
    for _, observation, actions in positions(game, options, 1):
        everything.update(observation["observation"].tobytes())
        everything.update(observation["action_mask"].tobytes())
        everything.update(repr(sorted(actions.items())).encode())
    return everything.hexdigest()[:12]


@pytest.mark.parametrize(("game", "options", "released"), RELEASED)
def test_the_numbers_are_those_that_were_released(game, options, released):
    assert digest(game, options) == released


@pytest.mark.parametrize(("game", "options"), [each[:2] for each in RELEASED])
def test_the_public_functions_give_what_the_environments_give(game, options):
    for view, observation, actions in positions(game, options, 2):
        np.testing.assert_equal(observe(view), observation)
        for number, allowed in enumerate(observation["action_mask"]):
            if allowed:
                assert action_for(view, number) == actions[number]
            else:
                with pytest.raises(IllegalAction):
                    action_for(view, number)


class Inspector(PolicyBot):
    """Plays at random, and checks each observation against the space of the default match."""

    space = None

    def choose(self, view):
        self.view = view
        return super().choose(view)

    def policy(self, observation):
        assert self.space.contains(observation)
        allowed = np.flatnonzero(observation["action_mask"])
        actions = [action_for(self.view, number) for number in allowed]
        assert sorted(map(repr, actions)) == sorted(map(repr, self.view.legal_actions()))
        return self.rng.choice(allowed)

    def reaction_ms(self, view, action):
        return self.rng.uniform(50, 400)  # Quicker than its link, so it sees predicted views.


def any_rules(game, rng):
    if game == "split":
        return {"style": rng.choice(["standard", "original"]), "target": rng.randint(10, 60)}
    switches = ["wrap", "same_rank"]
    rules = {"handicap": rng.randint(-7, 7)}
    if game == "spit":
        switches += ["stacking", "auto_flip", "free_spaces"]
        rules |= {
            "layout": rng.choice(["classic", "four", "centre"]),
            "round_end": rng.choice(["slap", "choose"]),
            "max_rounds": 4,
        }
    return rules | {switch: rng.random() < 0.5 for switch in switches}


@pytest.mark.parametrize("game", ["spit", "speed", "split"])
def test_every_view_at_a_real_table_is_within_the_default_space(game, monkeypatch, own_bots):
    monkeypatch.setattr(Inspector, "space", OneSeatEnv(game).observation_space)
    own_bots.Inspector = Inspector
    rng = random.Random(game)
    for seed in range(12):
        players = ["own:Inspector"] * (2 + seed % 4 if game == "split" else 2)
        contest = Contest(game, tuple(players), any_rules(game, rng), (Route(300, 0.3),) * 2)
        assert contest.play(seed)[0].outcomes


def test_a_predicted_play_leaves_an_empty_slot():
    game = new_game("speed", seed=1)
    game.advance()
    view = game.view(game.active_seats[0])
    play = view.legal_actions()[0]
    slots = observe(predict(view, play))["observation"][28:93].reshape(5, 13)
    assert list(slots.sum(axis=1)) == [card != play.card for card in view.hand]


def dealt(name, **options):
    game = new_game(name, seed=1, **options)
    game.advance()
    return game.view(game.active_seats[0])


def answering(number, seats=2):
    class Fixed(PolicyBot):
        def policy(self, observation):
            self.seen = observation
            return number

    Fixed.seats = seats
    return Fixed()


@pytest.mark.parametrize(
    ("seats", "shown"),
    [(2, [10, 40]), (3, [10, 30, 40]), (4, [10, 30, 20, 40]), (5, [10, 30, 20, 40, 0])],
)
def test_a_table_of_split_is_shown_at_the_size_that_the_policy_knows(seats, shown):
    view = replace(dealt("split", seats=4, target=100), seat=2, turn=2, scores=(20, 40, 10, 30))
    bot = answering(0, seats)
    assert bot.choose(view) == Draw(2, "pile")
    assert OneSeatEnv("split", seats=seats).observation_space.contains(bot.seen)
    assert list(bot.seen["observation"][123::2] * 100) == pytest.approx(shown)
    np.testing.assert_equal(bot.seen["observation"][:125], observe(view)["observation"][:125])


def test_a_policy_is_never_offered_waiting():
    view, bot = dealt("speed"), answering(0)
    assert action_for(view, 0) is None
    with pytest.raises(IllegalAction, match="can't wait"):
        bot.choose(view)
    mask = observe(view)["action_mask"]
    assert (mask[0], list(bot.seen["action_mask"])) == (1, [0, *mask[1:]])
    assert isinstance(answering(np.flatnonzero(mask)[1]).choose(view), Play)


@pytest.mark.parametrize("number", [1, np.int8(1), np.uint64(1), np.array(1)])
def test_any_kind_of_integer_is_an_answer(number):
    assert answering(number).choose(dealt("split")).source == "discard"


@pytest.mark.parametrize(
    ("answer", "error", "words"),
    [
        (2, IllegalAction, "action 2 is masked"),
        (9, ValueError, "split has no action 9: its actions are 0 to 8"),
        (-1, ValueError, "no action -1"),
        (1.0, TypeError, "one integer, not 1.0"),
        (None, TypeError, "one integer, not None"),
        (np.array([1]), TypeError, r"one integer, not array\(\[1\]\)"),
        (np.ones(9) / 9, TypeError, "one integer"),
        ((np.array(1), None), TypeError, "one integer"),
    ],
)
def test_a_bad_answer_is_named(answer, error, words):
    with pytest.raises(error, match=words):
        answering(answer).choose(dealt("split"))


@pytest.mark.parametrize("name", ["spit", "speed", "split"])
def test_what_is_no_seats_view_of_a_deal_is_refused(name):
    game = new_game(name)
    with pytest.raises(ValueError, match="advance"):
        observe(game.view(0))
    game.advance()
    with pytest.raises(ValueError, match="spectator"):
        action_for(game.view(None), 0)
    with pytest.raises(TypeError, match=r"game\.view\(0\)"):
        observe(game)
