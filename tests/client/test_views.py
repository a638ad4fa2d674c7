"""A view that is read from a message equals the one that the server made."""

import json
import random
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from spitsplit import SplitView, new_game
from spitsplit.client import read_view
from spitsplit.rooms.messages import state_message
from spitsplit.table.messages import State
from tests.support.releases import unpack

_RACE = {"wrap": st.booleans(), "same_rank": st.booleans(), "handicap": st.integers(-7, 7)}
OPTIONS = {
    "speed": _RACE,
    "spit": _RACE
    | dict.fromkeys(("stacking", "auto_flip", "free_spaces"), st.booleans())
    | {
        "layout": st.sampled_from(["classic", "four", "centre"]),
        "round_end": st.sampled_from(["slap", "choose"]),
        "max_rounds": st.none() | st.integers(1, 3),
    },
    "split": {"style": st.sampled_from(["standard", "original"]), "target": st.integers(10, 1000)},
}


def sent(*views):
    return json.loads(state_message(State("playing", 1, views)))


@pytest.mark.parametrize("name", OPTIONS)
@settings(max_examples=25)
@given(data=st.data())
def test_every_view_of_a_match_comes_through_whole(name, data):
    assert set(OPTIONS[name]) == set(new_game(name).rules.__struct_fields__)
    seats = data.draw(st.integers(2, 5)) if name == "split" else 2
    seed, options = data.draw(st.integers()), data.draw(st.fixed_dictionaries(OPTIONS[name]))
    game, rng = new_game(name, seats=seats, seed=seed, **options), random.Random(seed)
    for _ in range(250):
        game.advance()
        view = game.view(rng.choice([None, *range(seats)]))
        assert read_view(sent(view)) == view
        if game.finished:
            break
        game.apply(rng.choice(game.legal_actions(rng.choice(game.active_seats))))


def test_a_score_that_no_float_can_tell_is_exact():
    score = 900 + sum(Fraction(1, gap) for gap in (36, 35, 32, 31, 29, 27, 25, 23, 19, 17, 13, 11))
    view = replace(new_game("split").view(0), scores=(score, Fraction(3)))
    message = sent(view)
    assert message["views"][0]["scores"] == [float(score), 3]
    assert read_view(message).scores == (score, 3)


def test_a_handicap_is_beside_the_views_and_never_in_their_rules():
    helped, even = (sent(new_game("speed", handicap=steps).view(0)) for steps in (-2, 0))
    assert (helped.pop("handicap"), helped) == (-2, even)
    assert even["views"][0]["rules"] == {"wrap": True, "same_rank": False}


def test_a_seat_picks_among_several_views():
    game = new_game("speed")
    game.advance()
    message = sent(game.view(0), game.view(1))
    assert read_view(message, 1) == game.view(1)
    with pytest.raises(ValueError, match="no view for seat 2"):
        read_view(message, 2)


@pytest.mark.parametrize("message", [{}, {"type": "pings", "ms": []}, [], "state"])
def test_what_is_no_state_is_a_value_error(message):
    with pytest.raises(ValueError, match=r"Expected|missing|Invalid"):
        read_view(message)


@pytest.mark.parametrize("game", ["spit", "split"])
def test_the_first_releases_views_are_read(game, tmp_path):
    told = unpack("schema_1", tmp_path)[game]["view"]
    view = read_view({"type": "state", "status": "playing", "seq": 1, "views": [told]})
    assert (view.seat, view.round, view.phase) == (told["seat"], told["round"], told["phase"])
    if isinstance(view, SplitView):
        assert list(map(float, view.scores)) == told["scores"]
