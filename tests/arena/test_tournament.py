import math
import random
from collections import Counter
from fractions import Fraction

import pytest

from spitsplit import Deal, Reshuffle
from spitsplit.arena.series import share_of
from spitsplit.arena.tournament import Tournament, share_of_deals
from spitsplit.bots import make_bot
from spitsplit.records import MatchResult

LOST, SHARED, WON = Fraction(0), Fraction(1, 2), Fraction(1)


def shuffles(contest, seed):
    """Each round's deal, followed by its reshuffles."""
    rounds = []
    for entry in contest.play(seed)[1].entries:
        if type(entry.event) is Deal:
            rounds.append([])
        if type(entry.event) in (Deal, Reshuffle):
            rounds[-1].append(entry.event)
    return rounds


def test_splits_deals_stay_the_same_after_a_reshuffle_in_one_match(monkeypatch):
    # Only guessers play a round long enough for a reshuffle. These two guess differently.
    monkeypatch.setattr(
        "spitsplit.arena.contest.seat_bot",
        lambda name, game, seat, seed: make_bot("random", game, f"{seed}:{name}"),
    )
    event = Tournament("split", ("one", "other"), 1, 0, {"target": 100})
    out_of_step = compared = 0
    for seed in range(20):
        one, other = shuffles(event.contest(0, 1), seed), shuffles(event.contest(1, 0), seed)
        assert len({deal.cards for deal, *_ in one}) == len(one)
        for ours, theirs in zip(one, other, strict=False):
            assert ours[0] == theirs[0]
            out_of_step += len(ours) != len(theirs)
            for a, b in zip(ours[1:], theirs[1:], strict=False):
                assert [c for c in a.cards if c in b.cards] == [c for c in b.cards if c in a.cards]
                compared += 1
    assert out_of_step > 0 < compared


@pytest.mark.parametrize("deals", [1, 5, 20, 100])
def test_the_interval_covers_the_true_share(deals):
    """This sums over every possible count of lost, shared and won deals, so it has no noise."""
    counts = [(w, s, deals - w - s) for w in range(deals + 1) for s in range(deals + 1 - w)]
    shares = [share_of_deals({WON: w, SHARED: s, LOST: lost}) for w, s, lost in counts]
    ways = [math.comb(deals, w) * math.comb(deals - w, s) for w, s, _ in counts]
    coverages = []
    for shared in (0, 0.1, 0.3, 0.5, 0.8, 0.97):
        for lead in (0, 0.02, 0.1, 0.25, 0.4, 0.5, 0.7, 0.95, 1):
            won, lost = (1 - shared) * lead, (1 - shared) * (1 - lead)
            coverages.append(
                sum(
                    n * won**w * shared**s * lost**rest
                    for (w, s, rest), share, n in zip(counts, shares, ways, strict=True)
                    if share.low - 1e-12 <= won + shared / 2 <= share.high + 1e-12
                )
            )
    assert min(coverages) > 0.93
    assert sum(coverages) / len(coverages) > 0.95


def test_a_bots_overall_interval_allows_for_its_opponents_getting_the_same_deals():
    """Here a deal suits bot 0 or it doesn't, whoever it meets, so its six matches are as one."""
    rng, event = random.Random(1), Tournament("speed", ("a", "b", "c", "d"), 20, 0)
    seat_wins = [MatchResult(("win", "loss")), MatchResult(("loss", "win"))]

    def results():
        for _ in range(event.deals):
            suits = rng.random() < 0.6
            yield from (seat_wins[(a == 0) != suits] for a, _ in event.seatings)

    shares = [event.standings(results()).overall[0] for _ in range(200)]
    assert sum(share.low <= 0.6 <= share.high for share in shares) >= 184
    naive = [share_of(share.wins * 120, 120) for share in shares]
    assert sum(share.low <= 0.6 <= share.high for share in naive) < 150


def test_shared_deals_narrow_the_interval():
    paired, single = (
        share_of_deals(Counter({WON: 150, SHARED: 800, LOST: 50})),
        share_of(1100, 2000),
    )
    assert paired.wins == single.wins
    assert paired.high - paired.low < 0.65 * (single.high - single.low)


@pytest.mark.parametrize(
    ("score", "low", "high"), [(LOST, 0, 0.0469), (SHARED, 0.4790, 0.5210), (WON, 0.9531, 1)]
)
def test_deals_that_all_score_alike_leave_some_doubt(score, low, high):
    share = share_of_deals({score: 100})
    assert (share.low, share.wins, share.high) == pytest.approx((low, score, high), abs=1e-4)
