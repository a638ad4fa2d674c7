"""The page in each language, and in one that is added as a file."""

import json
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

import spitsplit
from harness.server import Server

PHONE = (360, 640)


def expect_language(page, code, play):
    expect(page.locator("html")).to_have_attribute("lang", code)
    expect(page.get_by_role("button", name=play).first).to_be_visible()


def say(page, key, params):
    """What the page makes of a text, in the language that it is in."""
    script = """async ([key, params]) => {
      const main = document.querySelector("script[type=module]").src;
      const {t} = await import(new URL("lib/i18n.js", main));
      return params.map((each) => t(key, each));
    }"""
    return page.evaluate(script, [key, params])


@pytest.mark.parametrize(
    ("locale", "code", "play"), [("no", "nb", "Spill"), ("nn", "nb", "Spill"), ("de", "en", "Play")]
)
def test_the_nearest_language_is_chosen(open_page, locale, code, play):
    expect_language(open_page(size=PHONE, locale=locale), code, play)


def test_the_switch_beats_the_browser_and_is_remembered(open_page):
    page = open_page(size=PHONE, locale="es-MX")
    expect_language(page, "es", "Jugar")
    counts = [{"count": count} for count in (0, 1, 2, 1_000_000)]
    said = say(page, "split.cards", counts)
    assert said == ["0 cartas", "1 carta", "2 cartas", "1.000.000 cartas"]
    ranks = [{"card": "7", "top": "reina"}, {"card": "as", "top": "rey"}]
    assert say(page, "guide.overlooked.play", ranks) == [
        "Tu 7 encaja con la reina.",
        "Tu as encaja con el rey.",
    ]
    assert say(page, "split.say.drawn", [{"card": "jota de picas"}]) == ["Tienes la jota de picas."]

    page.get_by_role("button", name="Ajustes").click()
    page.get_by_label("Idioma").select_option(label="Norsk bokmål")
    expect(page.get_by_role("dialog", name="Innstillinger")).to_be_visible()
    page.reload()
    expect_language(page, "nb", "Spill")

    page.get_by_role("button", name="Innstillinger").click()
    page.get_by_label("Språk").select_option(label="Som nettleseren")
    expect(page.get_by_role("dialog", name="Ajustes")).to_be_visible()
    expect(page.locator("html")).to_have_attribute("lang", "es")


@pytest.mark.parametrize(
    ("locale", "start", "score", "title"),
    [
        ("es", "Empezar a anotar", "Anotar la ronda 1", "Anotador"),
        ("nb", "Begynn å føre poeng", "Før inn runde 1", "Poengblokk"),
    ],
)
def test_scores_have_a_decimal_comma(open_page, locale, start, score, title):
    page = open_page("pad", size=PHONE, locale=locale)
    page.get_by_role("button", name=start).click()
    page.get_by_role("button", name=score).click()
    for rank in "Q6549K":  # 23 and 13.
        page.locator(f'.pad-keys [data-value="{rank}"]').dispatch_event("click")
    expect(page.locator(".pad-sum")).to_contain_text("= 3,6")
    expect(page).to_have_title(f"{title} · Spit & Split")


def test_one_more_file_is_one_more_language(open_page, tmp_path):
    package = shutil.copytree(Path(spitsplit.__file__).parent, tmp_path / "copy" / "spitsplit")
    folder = package / "web" / "texts"
    cards = {"one": "karta", "few": "karty", "many": "kart", "other": "karty"}
    polish = json.loads((folder / "nb.json").read_bytes()) | {
        "language.name": "Polski",
        "front.play": "Graj",
        "settings.title": "Ustawienia",
        "race.to_go": {form: f"{{count}} {word}" for form, word in cards.items()},
    }
    (folder / "pl.json").write_text(json.dumps(polish))

    with Server(tmp_path / "data", env={"PYTHONPATH": str(package.parent)}) as server:
        page = open_page(size=PHONE, locale="pl-PL", server=server)
        expect_language(page, "pl", "Graj")
        counts = [{"count": count} for count in (1, 3, 5)]
        assert say(page, "race.to_go", counts) == ["1 karta", "3 karty", "5 kart"]
        page.get_by_role("button", name="Ustawienia").click()
        expect(page.locator("option[lang=pl]")).to_have_text("Polski")
        page.close()
