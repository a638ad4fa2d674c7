import random

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from spitsplit import GAMES, Draw, Play, RulesError
from spitsplit.bots import Bot, UnknownBot, bot_names, make_bot
from spitsplit.envs import OneSeatEnv, action_for, observe
from spitsplit.own_bots.errors import BotFailed

SHORT = {"spit": {"max_rounds": 2}, "speed": {}, "split": {"target": 20}}


def episode(env, seed):
    """One match of random moves: every observation as bytes, and the last reward."""
    rng, seen, over = random.Random(seed), [], False
    observation, _ = env.reset(seed=seed)
    while not over:
        assert env.observation_space.contains(observation)
        seen.append(observation["observation"].tobytes())
        number = rng.choice(np.flatnonzero(env.action_masks()))
        observation, reward, over, cut_short, info = env.step(number)
        assert (cut_short, info) == (False, {})
        assert over or reward == 0
    assert env.observation_space.contains(observation)
    assert env.game.finished
    return seen, reward


def mean_reward(env, matches):
    return np.mean([episode(env, seed)[1] for seed in range(matches)])


@pytest.mark.filterwarnings("error", "ignore::ResourceWarning")  # Of earlier tests' garbage.
@pytest.mark.parametrize("game", GAMES)
def test_gymnasiums_checker_has_nothing_to_say(game):
    check_env(OneSeatEnv(game))
    check_env(OneSeatEnv(game, First, render_mode="ansi", **SHORT[game]))
    made = gymnasium.make(f"spitsplit.envs:spitsplit/{game.title()}-v0", opponent="expert")
    check_env(made)


@pytest.mark.parametrize("game", GAMES)
def test_every_built_in_bot_is_an_opponent_and_the_winner_is_paid(game):
    for opponent in {*bot_names(game), "random", "expert"}:
        env = OneSeatEnv(game, opponent, **SHORT[game])
        assert episode(env, 1)[1] == {(0,): 1, (1,): -1, (0, 1): 0}[env.game.winners]


@pytest.mark.parametrize("game", GAMES)
def test_a_seed_repeats_an_episode(game):
    env = OneSeatEnv(game, **SHORT[game])
    first, other = episode(env, 1), episode(env, 2)
    assert first != other
    assert first == episode(env, 1) == episode(gymnasium.make(env.spec), 1)


@pytest.mark.parametrize("game", GAMES)
def test_an_observation_is_that_of_the_seats_view_with_waiting_masked(game):
    env, rng, over = OneSeatEnv(game, **SHORT[game]), random.Random(1), False
    observation, _ = env.reset(seed=3)
    while not over:
        expected = observe(env.game.view(0))
        expected["action_mask"][0] &= game == "split"
        np.testing.assert_equal(observation, expected)
        assert env.action_masks().dtype == bool
        np.testing.assert_equal(env.action_masks(), expected["action_mask"])
        observation, _, over, _, _ = env.step(rng.choice(np.flatnonzero(env.action_masks())))


def test_reaction_times_decide_a_race():
    assert mean_reward(OneSeatEnv("speed", "level1", reaction_ms=1200), 40) > 0.4
    assert mean_reward(OneSeatEnv("speed", "level8", reaction_ms=1200), 40) < -0.4
    assert mean_reward(OneSeatEnv("speed", "level8", reaction_ms=100), 40) > 0.4


def test_the_learners_own_play_is_the_one_that_lands():
    env, rng, over = OneSeatEnv("speed", "random@5000", reaction_ms=50), random.Random(1), False
    env.reset(seed=1)
    while not over:
        view, number = env.game.view(0), rng.choice(np.flatnonzero(env.action_masks()))
        over = env.step(number)[2]
        assert set(view.hand) - {None, *env.game.view(0).hand} == {action_for(view, number).card}


def test_a_learner_that_plays_as_greedy_does_beats_random_at_any_table():
    for seats in (2, 5):
        env, greedy = OneSeatEnv("split", seats=seats, target=100), make_bot("greedy", "split")
        env.reset(seed=1)
        while not env.game.finished:
            view = env.game.view(0)
            numbers = {action_for(view, n): n for n in np.flatnonzero(env.action_masks())}
            reward = env.step(numbers[greedy.choose(view)])[1]
        assert reward == 1


def test_a_match_that_ends_before_the_learners_turn_is_dealt_again():
    env = OneSeatEnv("split", "greedy", seats=5, target=10)
    assert all(env.reset(seed=seed)[0]["action_mask"].any() for seed in range(50))


@pytest.mark.parametrize(("game", "masked"), [("spit", 41), ("speed", 0), ("split", 8)])
def test_a_masked_action_loses_and_a_number_that_is_no_action_raises(game, masked):
    env = OneSeatEnv(game)
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(0)
    env.reset(seed=1)
    with pytest.raises(ValueError, match="no action 43"):
        env.step(43)
    with pytest.raises(TypeError, match="one integer"):
        env.step([1])
    assert env.step(masked)[1:] == (-1, True, False, {"refused": "masked"})
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(0)


class First(Bot):
    def choose(self, view):
        return view.legal_actions()[0]


class Cheat(Bot):
    def choose(self, view):
        return Draw(1, "sleeve") if hasattr(view, "drawn") else Play(1, "AS", 2)


@pytest.mark.parametrize("game", GAMES)
def test_an_own_bot_is_an_opponent_by_class_or_name_and_is_checked(game, own_bots):
    own_bots.First = First
    by_class, by_name = (OneSeatEnv(game, bot, **SHORT[game]) for bot in (First, "own:First"))
    assert episode(by_class, 1) == episode(by_name, 1)
    with pytest.raises(BotFailed, match="Cheat in seat 1 made an illegal move"):
        episode(OneSeatEnv(game, Cheat), 1)


@pytest.mark.parametrize(
    ("options", "error", "words"),
    [
        ({"game": "snap"}, RulesError, "unknown game 'snap'"),
        ({"opponent": "greedy"}, UnknownBot, "speed has no bot 'greedy'"),
        ({"opponent": First()}, TypeError, "a bot's name or its class"),
        ({"seats": 3}, RulesError, "2 players"),
        ({"jokers": True}, RulesError, "no option 'jokers'"),
        ({"reaction_ms": 0}, ValueError, "reaction_ms must be from 50 to 5000"),
        ({"reaction_ms": "600"}, ValueError, "reaction_ms"),
        ({"render_mode": "rgb_array"}, ValueError, "render_mode"),
    ],
)
def test_a_bad_option_is_named(options, error, words):
    with pytest.raises(error, match=words):
        OneSeatEnv(**{"game": "speed", **options})


@pytest.mark.filterwarnings("error", "ignore::ResourceWarning")  # Of earlier tests' garbage.
def test_gymnasiums_vectors_take_it():
    envs = gymnasium.make_vec("spitsplit/Speed-v0", 3, opponent="level4")
    observations, _ = envs.reset(seed=1)
    ended = 0
    while ended < 6:
        observations, _, over, _, infos = envs.step(observations["action_mask"].argmax(axis=1))
        assert "refused" not in infos
        ended += over.sum()
