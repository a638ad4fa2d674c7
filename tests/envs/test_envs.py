import random
import subprocess
import sys
from collections import Counter

import numpy as np
import pytest
from pettingzoo import test as zoo

from spitsplit import Discard, Draw, IllegalAction, Play, RulesError, Take
from spitsplit.envs import speed_v0, spit_v0, split_v0

RACES = [
    (spit_v0, {"max_rounds": 3}),
    (spit_v0, {"layout": "four", "stacking": True, "auto_flip": False, "max_rounds": 3}),
    (spit_v0, {"layout": "centre", "round_end": "choose", "max_rounds": 3}),
    (spit_v0, {"free_spaces": True, "auto_flip": False, "max_rounds": 3}),
    (speed_v0, {}),
    (speed_v0, {"same_rank": True, "wrap": False}),
]


def pick(observation, rng):
    return rng.choice(np.flatnonzero(observation["action_mask"]))


# PettingZoo exempts its own masked games from these two warnings by name.
@pytest.mark.filterwarnings("ignore:Observation is not a NumPy", "ignore:Observation space for")
@pytest.mark.parametrize("options", [{}, {"seats": 5, "style": "original", "target": 10}])
def test_split_passes_pettingzoos_own_tests(options):
    zoo.api_test(split_v0.env(**options), num_cycles=200)
    zoo.seed_test(lambda: split_v0.env(**options), num_cycles=50)


@pytest.mark.parametrize(("module", "rules"), RACES)
def test_races_pass_pettingzoos_own_tests(module, rules):
    zoo.parallel_api_test(module.parallel_env(**rules), num_cycles=400)
    zoo.parallel_seed_test(lambda: module.parallel_env(**rules), num_cycles=100)


@pytest.mark.parametrize(("module", "rules"), RACES)
def test_masks_are_the_legal_actions_and_the_winner_is_paid(module, rules):
    env, rng = module.parallel_env(**rules), random.Random(1)
    observations, _ = env.reset(seed=1)
    while env.agents:
        for seat, agent in enumerate(env.agents):
            assert env.observation_space(agent).contains(observations[agent])
            assert set(np.flatnonzero(observations[agent]["action_mask"])) == set(
                env.actions(agent)
            )
            assert Counter(env.actions(agent).values()) == Counter(
                [None, *env.game.legal_actions(seat)]
            )
        choices = {agent: pick(observations[agent], rng) for agent in env.agents}
        observations, rewards, ended, cut_short, _ = env.step(choices)
    assert all(ended.values())
    assert not any(cut_short.values())
    paid = {(0,): [1, -1], (1,): [-1, 1], (0, 1): [0, 0]}[env.game.winners]
    assert list(rewards.values()) == paid


def test_a_seed_repeats_a_match_and_the_next_reset_deals_another():
    def hands(seed):
        env = speed_v0.parallel_env()
        env.reset(seed=seed)
        first = env.game.view(0).hand
        env.reset()
        return first, env.game.view(0).hand

    assert hands(3) == hands(np.int64(3))
    assert len({*hands(3), *hands(4)}) == 4


@pytest.mark.parametrize("module", [spit_v0, speed_v0])
def test_a_collision_favours_no_seat(module):
    env, losers = module.parallel_env(), Counter()
    for seed in range(1500):
        env.reset(seed=seed)
        onto_pile_0 = {
            agent: number
            for agent in env.agents
            for number, action in env.actions(agent).items()
            if isinstance(action, Play) and action.pile == 0
        }
        if len(onto_pile_0) == 2:
            infos = env.step(onto_pile_0)[4]
            (loser,) = [agent for agent, info in infos.items() if info == {"refused": "lost_race"}]
            losers[loser] += 1
    assert losers.total() > 400
    assert losers["player_0"] / losers.total() == pytest.approx(0.5, abs=0.06)


def test_piles_are_numbered_from_each_agents_own():
    env, rng = spit_v0.parallel_env(), random.Random(2)
    observations, _ = env.reset(seed=2)
    while env.game.phase != "take":
        observations = env.step({a: pick(observations[a], rng) for a in env.agents})[0]
    assert env.actions("player_0") == {0: None, 41: Take(0, 0), 42: Take(0, 1)}
    assert env.actions("player_1") == {0: None, 41: Take(1, 1), 42: Take(1, 0)}
    mine, theirs = (observations[agent]["observation"] for agent in env.agents)
    assert (mine[:14] == theirs[14:28]).all()
    assert (mine[28:105] == theirs[105:182]).all()


def test_waiting_for_ever_moves_play_on_and_is_cut_short():
    env = spit_v0.parallel_env(max_cycles=600)
    env.reset(seed=1)
    for _ in range(600):
        _, rewards, ended, cut_short, _ = env.step({"player_0": 0})
    assert env.game.round > 1
    assert (any(rewards.values()), any(ended.values()), all(cut_short.values())) == (
        False,
        False,
        True,
    )
    with pytest.raises(RuntimeError, match="reset"):
        env.step({})


def test_a_masked_race_action_does_nothing_and_an_unknown_one_raises():
    env = spit_v0.parallel_env()
    env.reset(seed=1)
    before = env.game.view(0)
    assert env.step({"player_0": 41})[4] == {"player_0": {"refused": "masked"}, "player_1": {}}
    with pytest.raises(ValueError, match="action space"):
        env.step({"player_0": 43})
    assert env.game.view(0) == before


def test_split_numbers_its_actions_and_pays_zero_in_sum():
    env, rng = split_v0.raw_env(seats=3, target=10), random.Random(1)
    env.reset(seed=5)
    agent, (seat,) = env.agent_selection, env.game.active_seats
    assert env.actions(agent) == {0: Draw(seat, "pile"), 1: Draw(seat, "discard")}
    with pytest.raises(IllegalAction):
        env.step(2)
    env.step(0)
    view = env.game.view(seat)
    cards = (*view.hand, view.drawn)
    assert env.actions(agent) == {2 + at: Discard(seat, card) for at, card in enumerate(cards)}
    paid = {}
    for agent in env.agent_iter():
        observation, paid[agent], ended, _, _ = env.last()
        assert env.observation_space(agent).contains(observation)
        env.step(None if ended else pick(observation, rng))
    assert sorted(paid.values()) == [-0.5, -0.5, 1]
    assert paid[f"player_{env.game.winners[0]}"] == 1


@pytest.mark.parametrize("make", [split_v0.raw_env, spit_v0.parallel_env, speed_v0.parallel_env])
def test_rendering_is_text(make, capsys):
    env = make(render_mode="ansi")
    env.reset(seed=1)
    view = env.game.view(1)
    assert (view.hand[0] if hasattr(view, "hand") else view.sides[1].up[0][0]) in env.render()
    make(render_mode="human").reset(seed=1)
    assert capsys.readouterr().out.strip() == env.render()
    with pytest.raises(ValueError, match="render_mode"):
        make(render_mode="rgb_array")
    with pytest.raises(RulesError, match="no option 'jokers'"):
        make(jokers=True)


@pytest.mark.parametrize("package", ["pettingzoo", "gymnasium"])
def test_a_missing_extra_is_named(package):
    code = f"import sys; sys.modules[{package!r}] = None; import spitsplit.envs"
    run = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert 'pip install ".[rl]"' in run.stderr


def test_a_race_names_a_bad_limit_and_an_unknown_agent():
    for limit in (0, None, "5"):
        with pytest.raises(ValueError, match="max_cycles"):
            speed_v0.parallel_env(max_cycles=limit)
    env = speed_v0.parallel_env()
    env.reset(seed=1)
    with pytest.raises(ValueError, match="no agent 'player0': they are player_0 and player_1"):
        env.step({"player0": 0})
