import json
from fractions import Fraction

import pytest

from spitsplit import Resign, new_game
from spitsplit.cli.main import run
from spitsplit.cli.score import show_points
from spitsplit.records import Player
from tests.support.matches import record_of


def test_version_1_records_give_their_outcomes(v1_records, monkeypatch, capsys):
    monkeypatch.chdir(v1_records)
    expected = list(map(json.loads, (v1_records / "expected.jsonl").read_text().splitlines()))
    assert len(expected) == len(list(v1_records.iterdir())) - 1
    assert run(["replay", "--json", *(outcome["file"] for outcome in expected)]) == 0
    out, err = capsys.readouterr()
    assert (list(map(json.loads, out.splitlines())), err) == (expected, "")


def test_bad_files_are_named_and_the_others_still_read(v1_records, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    whole = (v1_records / "split.jsonl").read_bytes()
    (tmp_path / "cut").write_bytes(whole[:-9])
    (tmp_path / "early").write_bytes(b"\n".join(whole.splitlines()[:3]))
    assert run(["replay", "cut", "gone", ".", "early", "--json"]) == 1
    out, err = capsys.readouterr()
    unfinished = {"finished": False, "winners": [], "rounds": 1, "scores": [0, 0, 0]}
    assert json.loads(out) == {"file": "early", "game": "split", **unfinished}
    assert err.splitlines() == [
        "cut: line 146: the line is cut off in the middle of its JSON",
        "gone: can't be read: No such file or directory",
        ".: can't be read: Is a directory",
    ]


def test_plain_output_says_whether_the_shuffles_were_confirmed(v1_records, tmp_path, capsys):
    seeded = v1_records / "split-seeded.jsonl"
    (tmp_path / "early").write_bytes(b"\n".join(seeded.read_bytes().splitlines()[:4]))
    assert run(["replay", *map(str, (v1_records / "split.jsonl", seeded, tmp_path / "early"))]) == 0
    lines = capsys.readouterr().out.splitlines()
    assert lines[0].endswith("split.jsonl: Split, 2 rounds: B won")
    assert lines[1:3] == [
        "  Scores: A 8.8, B 83, C 51",
        "  Shuffles not checked: the record has no seeds",
    ]
    assert lines[5].startswith("  Shuffles confirmed")
    assert "stops before its seed is revealed" in lines[8]


def test_names_cannot_steer_the_terminal(tmp_path, capsys):
    game = new_game("speed", seed=1)
    record = record_of(game, [*game.advance(), Resign(1)])
    record.players = (Player("\x1b[2J\n[red]Zoë\u202e\x9b 👩‍🚀"), Player("", "level2"))
    record.save(tmp_path / "a\x07")
    assert run(["replay", str(tmp_path / "a\x07"), "gone\x1b[H\udcff"]) == 1
    out, err = capsys.readouterr()
    assert r"a\x07: Speed, 1 round: \x1b[2J\n[red]Zoë\u202e\x9b 👩‍🚀 won by resignation" in out
    assert "level2 20" in out
    assert err.startswith(r"gone\x1b[H\udcff: ")


@pytest.mark.parametrize(
    ("points", "shown"),
    [("200", "200"), ("0", "0"), ("5/3", "1.67"), ("199.999", "199.99"), ("200.004", "200")],
)
def test_scores_are_never_rounded_up_to_the_target(points, shown):
    assert show_points(Fraction(points), 200) == shown


def test_players_of_one_name_are_numbered(v1_records, tmp_path, capsys):
    text = (v1_records / "split.jsonl").read_text().replace('"name":"C"', '"name":"B"')
    (tmp_path / "twins").write_text(text)
    assert run(["replay", str(tmp_path / "twins")]) == 0
    assert "B 1 won\n  Scores: A 8.8, B 1 83, B 2 51\n" in capsys.readouterr().out
