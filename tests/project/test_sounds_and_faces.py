"""The sounds by their envelopes and spectra, and a name and a face for every bot."""

import json
import re
import subprocess
from pathlib import Path

import numpy as np
import pytest

import spitsplit
from spitsplit.bots import bot_names
from spitsplit.rooms.config import games_config
from spitsplit.rules import GAMES

WEB = Path(spitsplit.__file__).parent / "web"
SOURCE = (WEB / "ui/sounds.js").read_text("utf-8")
BOTS = {"match_me", *(bot for game in GAMES for bot in bot_names(game))}
RATE = 32000
RENDER = """
let seed = 1;
Math.random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
const all = Object.keys(SOUNDS).map((name) => [name, [...synthesise(name)]]);
console.log(JSON.stringify([RATE, Object.fromEntries(all)]));
"""


@pytest.fixture(scope="module")
def sounds():
    printed = subprocess.check_output(
        ["node", "--input-type=module"], input=(SOURCE + RENDER).encode()
    )
    rate, rendered = json.loads(printed)
    assert rate == RATE
    return {name: np.array(samples) for name, samples in rendered.items()}


def flatness(samples):
    """Near 0 for a tone and near 1 for noise, over the pitches that a phone can play."""
    hz = np.fft.rfftfreq(len(samples), 1 / RATE)
    spectrum = abs(np.fft.rfft(samples))[(hz > 300) & (hz < 6000)]
    return np.exp(np.log(spectrum).mean()) / spectrum.mean()


def test_every_sound_is_short_audible_and_free_of_clicks_and_clipping(sounds):
    for name, samples in sounds.items():
        assert len(samples) < 1.6 * RATE, name
        assert 0.05 < abs(samples).max() < 0.9, name
        assert max(abs(samples[0]), abs(samples[-1]), abs(samples.mean())) < 0.005, name


def test_cards_are_noise_and_tunes_are_tones(sounds):
    assert min(flatness(sounds[name]) for name in ("play", "flip", "shuffle", "slap")) > 0.45
    assert max(flatness(sounds[name]) for name in ("turn", "win", "lose")) < 0.35


def test_a_card_is_heard_at_once_and_is_gone_before_the_next(sounds):
    energy = np.cumsum(sounds["play"] ** 2)
    assert energy[int(0.04 * RATE)] > 0.95 * energy[-1]
    assert (sounds["slap"] ** 2).sum() > 2 * energy[-1]


def test_every_bot_has_a_face_of_its_own():
    faces = dict(re.findall(r'(\w+): \["(\w+)", "#', (WEB / "ui/faces.js").read_text("utf-8")))
    assert faces.keys() == BOTS
    drawn = sorted(path.stem for path in (WEB / "ui/faces").iterdir())
    assert drawn == sorted([*faces.values(), "robot"])  # Own bots share the robot.


@pytest.mark.parametrize("path", sorted((WEB / "texts").glob("*.json")), ids=lambda path: path.stem)
def test_no_two_bots_share_a_name_and_none_looks_like_a_persons(path):
    texts = json.loads(path.read_bytes())
    families = {bot: texts[f"bot.character.{bot}"].split(", ") for bot in BOTS}
    names = [name for family in families.values() for name in family]
    assert len(set(names)) == len(names)
    assert all(name.isalpha() for name in names)
    most = games_config()["split"]["seats"][1] - 1
    assert all(len(families[bot]) >= most for bot in bot_names("split"))
