import json

import pytest

from spitsplit.cli.main import run


@pytest.mark.parametrize(
    "hand", ["Q 3 10", "q,3,t", "Q♥ 3♠ 10♦", "QH 3S TD", " q♥️, 3♤,\u00a010d ", "25", "025"]
)
def test_a_hand_is_three_cards_or_a_total(hand, capsys):
    assert run(["score", hand, "K A 4", "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == {"totals": [25, 5], "points": 1.5}


@pytest.mark.parametrize(
    ("args", "out"),
    [
        ("23 13 --json", '{"totals": [23, 13], "points": 3.6}'),
        ("1 4 --json", '{"totals": [1, 4], "points": 1.6666666666666667}'),
        ("23 13", "23 and 13 score 3.6 points: (23 + 13) / 10"),
        ("23 13 --style original", "23 and 13 score 3 points: (23 + 13) / 10, rounded down"),
        ("23 12 --style original", "23 and 12 score 0 points: not both odd"),
        ("15 15", "15 and 15 score 30 points: a split, 15 + 15"),
        ("36 36", "36 and 36 score 0 points: equal but even"),
        ("0 7", "0 and 7 score 1 point: (0 + 7) / 7"),
    ],
)
def test_the_output(args, out, capsys):
    assert run(["score", *args.split()]) == 0
    assert capsys.readouterr().out == out + "\n"


@pytest.mark.parametrize(
    ("hand", "why"),
    [
        ("37", "from 0 to 36"),
        ("3.5", "whole number"),
        ("9" * 5000, "from 0 to 36"),
        ("", "three cards"),
        ("Q 3", "three cards"),
        ("Q 3 4 5", "three cards"),
        ("Q 3 11", "'11' is not a card"),
        ("Q 3 4X", "'4X' is not a card"),
    ],
    ids=lambda text: text[:10],
)
def test_a_bad_hand_is_bad_input(hand, why, capsys):
    assert run(["score", hand, "13", "--json"]) == 1
    out, err = capsys.readouterr()
    assert (out, err.count("\n")) == ("", 1)
    assert why in err
