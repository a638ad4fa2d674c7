"""Positions of Spit and Speed written out by hand, as seat 0 sees them."""

from spitsplit import Side, SpeedRules, SpeedView, SpitRules, SpitView


def side(cards, down=1):
    """`cards` are the stock piles' top cards, with "-" for a space."""
    up = tuple(() if card == "-" else (card,) for card in cards.split())
    return Side(up, tuple(down if pile else 0 for pile in up), 5)


def spit_view(mine, theirs, tops, *, sizes=(1, 1), phase="play", leader=None, down=1, **rules):
    sides = (side(mine), side(theirs, down))
    tops = tuple(tops.split())
    return SpitView(0, SpitRules(**rules), phase, 1, (), sides, tops, sizes, False, leader)


def speed_view(hand, tops, *, draw=(15, 15)):
    hand, tops = tuple(hand.split()), tuple(tops.split())
    return SpeedView(0, SpeedRules(), "play", 1, (), hand, (5, 5), draw, (5, 5), tops, (1, 1))
