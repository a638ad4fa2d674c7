"""The catalogues agree with each other, with the page's code and with what the server sends."""

import ast
import json
import re
import subprocess
from pathlib import Path
from typing import get_args

import pytest

import spitsplit
from spitsplit.bots import bot_names
from spitsplit.page.files import LATER_TEXTS, Files
from spitsplit.review.answers import Cause
from spitsplit.rooms.config import games_config
from spitsplit.rules import GAMES

SOURCE = Path(spitsplit.__file__).parent
WEB = SOURCE / "web"
FILES = {path.stem: path for path in sorted((WEB / "texts").glob("*.json"))}
AGREEMENT = "language.agreement"  # Grammar, not a text: only the languages that need it have it.


def catalogue(code):
    texts = json.loads(FILES[code].read_bytes())
    texts.pop(AGREEMENT, None)
    return texts


def read_all(folder, pattern):
    return "\n".join(path.read_text("utf-8") for path in sorted(folder.rglob(pattern)))


ENGLISH = catalogue("en")
SCRIPT = re.sub(r"/\*.*?\*/|^ *//.*?$", "", read_all(WEB, "*.js"), flags=re.S | re.M)
_GROUPS = "|".join({key.split(".")[0] for key in ENGLISH})
# Any string that is passed as a key, or that looks like one and is not a file's name.
LITERAL_KEYS = {
    *re.findall(r'\b(?:t|rich|hasText)\(\s*"([^"]*)"', SCRIPT),
    *re.findall(rf'"((?:{_GROUPS})\.(?!css"|js")[\w.]+)"', SCRIPT),
    *re.findall(r"\{\{(\w+\.\w+)\}\}", read_all(WEB, "*.html")),
}
# What stands before the variable in t(`race.why.${code}`).
BUILT_KEYS = set(re.findall(r"(?<!Pref\()`([a-z_]+\.[\w.]*)\$\{[^`]*\}`", SCRIPT))

each_language = pytest.mark.parametrize("code", FILES)


def forms(entry):
    return entry if isinstance(entry, dict) else {"other": entry}


def placeholders(text):
    return set(re.findall(r"\{(\w+)\}", text))


def without_text(prefix, names):
    assert names, f"nothing was found to go after {prefix}"
    return {name for name in names if f"{prefix}{name}" not in ENGLISH}


def strings_in(package, calls):
    """The one-word strings that a package passes to any of `calls`."""
    return {
        part.value
        for path in (SOURCE / package).rglob("*.py")
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.Call) and ast.unparse(node.func).split(".")[-1] in calls
        for part in node.args
        if isinstance(part, ast.Constant) and re.fullmatch(r"[a-z_]+", str(part.value))
    }


def test_the_three_languages_are_there_under_their_own_names():
    names = {code: catalogue(code)["language.name"] for code in FILES}
    assert {"en": "English", "es": "Español", "nb": "Norsk bokmål"}.items() <= names.items()
    assert len(set(names.values())) == len(names)


@each_language
def test_a_catalogue_has_exactly_the_english_keys_once_each(code):
    assert catalogue(code).keys() ^ ENGLISH.keys() == set()
    keys = [key for key, _ in json.loads(FILES[code].read_bytes(), object_pairs_hook=list)]
    assert [key for key in set(keys) if keys.count(key) > 1] == []


@each_language
def test_a_text_has_the_english_placeholders(code):
    for key, entry in catalogue(code).items():
        wanted = placeholders(forms(ENGLISH[key])["other"])
        for form, text in forms(entry).items():
            # "One card" may spell its number out.
            spelt = set() if form == "other" else {"count"}
            assert wanted - spelt <= placeholders(text) <= wanted, key
            assert text.strip(), key
            assert not re.search("[{}]", re.sub(r"\{\w+\}", "", text)), key


@each_language
def test_a_plural_has_the_forms_of_its_language(code):
    # Up to 2000: forms for millions, such as Spanish `many`, fall back to `other`.
    ask = """const rules = new Intl.PluralRules(process.argv[1]);
      const used = Array.from({length: 4000}, (_, half) => rules.select(half / 2));
      JSON.stringify([used, rules.resolvedOptions().pluralCategories])"""
    needed, known = map(set, json.loads(subprocess.check_output(["node", "-p", ask, code])))
    for key, entry in catalogue(code).items():
        assert type(entry) is type(ENGLISH[key]), key
        if isinstance(entry, dict):
            assert needed | {"other"} <= entry.keys() <= known, key


@pytest.mark.parametrize("code", sorted(FILES.keys() - {"en"}))
def test_no_sentence_is_left_in_english(code):
    texts = catalogue(code)
    same = [key for key, entry in ENGLISH.items() if texts.get(key) == entry]
    words = {key: re.findall(r"\w+", re.sub(r"\{\w+\}", "", str(ENGLISH[key]))) for key in same}
    assert [key for key in same if len(words[key]) > 2] == []


@each_language
def test_texts_in_tight_places_are_short(code):
    captions = ("split.pile", "split.discards", "split.drawn", "split.throw")
    room = {key: 150 for key in ENGLISH if key.startswith("guide.")}
    room |= dict.fromkeys(captions, 12) | {"split.tag.split": 7}
    texts = catalogue(code)
    assert [key for key in room if max(map(len, forms(texts[key]).values())) > room[key]] == []


@each_language
def test_the_rules_pages_advice_is_whole_and_names_what_the_page_shows(code):
    def items(language):
        advice = json.loads((WEB / "texts" / "advice" / f"{language}.json").read_bytes())
        return {
            (game, part, at): (heading, *item)
            for game in GAMES
            for part, heading in advice["headings"].items()
            for at, item in enumerate(advice[game][part])
        }

    own, english = items(code), items("en")
    assert own.keys() == english.keys()
    labels = {
        f"“{text}”": key for key, text in ENGLISH.items() if key.startswith(("rules", "keys"))
    }
    texts = catalogue(code)
    for place, (heading, title, text) in own.items():
        assert code == "en" or not {heading, title, text} & set(english[place])
        named = [key for label, key in labels.items() if label in english[place][2]]
        assert [key for key in named if texts[key] not in text] == []


def test_every_key_in_the_code_has_a_text():
    assert LITERAL_KEYS - ENGLISH.keys() - {AGREEMENT} == set()
    assert {start for start in BUILT_KEYS if not any(k.startswith(start) for k in ENGLISH)} == set()


def test_only_screens_that_wait_for_the_whole_catalogue_use_what_the_short_one_lacks():
    short = json.loads(Files().by_path["texts/short/en.json"])
    assert short == {key: text for key, text in ENGLISH.items() if not key.startswith(LATER_TEXTS)}
    later = re.compile(rf'["`](?:{"|".join(map(re.escape, LATER_TEXTS))})')
    users = {path.parent for path in WEB.rglob("*.js") if later.search(path.read_text("utf-8"))}
    routes = re.findall(r'(withAllTexts\()?import\("\./(screens/[\w-]+)/', read_all(WEB, "main.js"))
    assert users == {WEB / folder for waits, folder in routes if waits}
    assert users.isdisjoint(WEB / folder for waits, folder in routes if not waits)


def test_every_text_is_used():
    # A built key counts only if its last part is put together from words that the code has.
    words = set(re.findall(r"\w+", SCRIPT + read_all(SOURCE, "*.py")))
    words |= {bot for game in GAMES for bot in bot_names(game)}

    def is_built(key):
        ends = [key.removeprefix(start) for start in BUILT_KEYS if key.startswith(start)]
        return any(end in words or set(end.rsplit("_", 1)) <= words for end in ends)

    unused = ENGLISH.keys() - LITERAL_KEYS - {"language.name"}
    # The review turns a key into its second-person form by adding ".you".
    unused -= {f"{key}.you" for key in ENGLISH}
    assert {key for key in unused if not is_built(key)} == set()


def test_no_words_bypass_the_catalogue():
    code = re.sub(r"(console\.error|new Error)\(.*", "", SCRIPT)
    assert re.findall(r'["`][A-Z][a-z]+ [^"`\n]*["`]', code) == []
    labels = r"(?:aria-label|aria-valuetext|title|placeholder|alt|textContent)"
    assert re.findall(rf'\b{labels}"?(?::|,| =) ["`][A-Za-z].*', code) == []
    assert re.findall(r'content: *"[^"]*[A-Za-z]{2}.*', read_all(WEB, "*.css")) == []
    # Without a language these follow the browser, not the player's choice.
    assert re.findall(r"(?:toLocale\w*String|Intl\.\w+Format)\((?:\)|undefined|\").*", code) == []


def test_every_error_of_the_server_has_a_text():
    calls = {"Refusal", "SharedAllowance", "error_message", "BadMessage", "Goodbye", "_refuse"}
    codes = strings_in("server", calls) | strings_in("rooms", calls) | strings_in("device", calls)
    assert {"table_full", "too_many_codes", "too_large", "too_many_watchers"} <= codes
    # The first two have notices of their own. The page never asks for what the others refuse, and
    # would say `error.unknown`.
    assert without_text("error.", codes) == {"elsewhere", "unseated", "not_allowed", "not_started"}


def test_every_fault_in_a_record_has_a_text():
    assert without_text("review.bad.", get_args(Cause)) == set()


def test_every_refused_move_has_words_or_is_meant_to_be_silent():
    codes = strings_in("table", {"CommandRefused"}) | strings_in("rules", {"IllegalAction"})
    # Split has one sentence for them all. In a race these cards just slide back: the player saw
    # the cause on the table, or the page never sends such a move.
    silent = {"locked", "returned", "paused", "match_over", "wrong_phase", "nothing_to_flip"}
    silent |= {"not_allowed", "not_your_seat", "not_your_turn", "not_your_card", "no_such_place"}
    silent |= {"wrong_cards", "wrong_reason"}
    assert without_text("race.why.", codes) == silent | {"lost_race"}
    assert {"race.beaten", "split.refused.server"} <= LITERAL_KEYS


@pytest.mark.parametrize("game", GAMES)
def test_every_game_bot_and_house_rule_has_a_text(game):
    for prefix in ("game.", "front.blurb.", "front.players.", "review.of."):
        assert without_text(prefix, [game]) == set()
    assert without_text("bot.note.", bot_names(game)) == set()
    assert without_text("rules.option.", games_config()[game]["defaults"]) == set()
