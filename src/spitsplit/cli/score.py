"""`spitsplit score`: what two Split hands are worth."""

import json
import re
from fractions import Fraction
from typing import Annotated

import typer

from ..rules import card_value, split_points
from ..rules._options import Style
from .errors import BadInput

MAX_TOTAL = 36

# Phones add a variation selector to a suit, to draw it as an emoji or as text.
_CARD = re.compile(r"(10|[2-9ATJQK])(?:[CDHS♣♦♥♠♧♢♡♤][\ufe0e\ufe0f]?)?")
_HAND = "Three cards, such as 'Q 3 10' or 'QH,3S,TD', or their total."


def score(
    first: Annotated[str, typer.Argument(metavar="HAND", help=_HAND)],
    second: Annotated[str, typer.Argument(metavar="HAND", help="The other hand, likewise.")],
    style: Annotated[Style, typer.Option(help="Which scoring to use.")] = "standard",
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
) -> None:
    """Score two Split hands."""
    a, b = _total(first), _total(second)
    points = split_points(a, b, style)
    if as_json:
        print(json.dumps({"totals": [a, b], "points": json_number(points)}))
    else:
        unit = "point" if points == 1 else "points"
        print(f"{a} and {b} score {show_points(points)} {unit}: {_working(a, b, style)}")


def json_number(points: Fraction) -> int | float:
    """`points` as nearly as JSON can hold them."""
    return int(points) if points.denominator == 1 else float(points)


def show_points(points: Fraction, target: int | None = None) -> str:
    """`points` to at most two decimals, never rounded up to `target`."""
    hundredths = int(points * 100 + Fraction(1, 2))
    if target is not None and points < target:
        hundredths = min(hundredths, target * 100 - 1)
    return f"{hundredths / 100:.2f}".rstrip("0").rstrip(".")


def _total(hand: str) -> int:
    words = hand.replace(",", " ").split()
    if len(words) == 1 and re.fullmatch(r"[-+]?[0-9][0-9.]*", words[0]):
        if not re.fullmatch(r"[0-9]{1,3}", words[0]) or int(words[0]) > MAX_TOTAL:
            raise BadInput(f"a total is a whole number from 0 to {MAX_TOTAL}, not {words[0]:.20}")
        return int(words[0])
    if len(words) != 3:
        raise BadInput(f"a hand is three cards, such as 'Q 3 10', or one total, not {hand!r:.60}")
    return sum(map(_value, words))


def _value(word: str) -> int:
    card = _CARD.fullmatch(word.upper())
    if not card:
        raise BadInput(f"{word!r:.20} is not a card: write A, 2 to 10, J, Q or K, and maybe a suit")
    return card_value(card[1].replace("10", "T") + "S")


def _working(a: int, b: int, style: Style) -> str:
    if a == b:
        return f"a split, {a} + {b}" if a % 2 else "equal but even"
    division = f"({a} + {b}) / {abs(a - b)}"
    if style == "standard":
        return division
    return f"{division}, rounded down" if a % 2 and b % 2 else "not both odd"
