"""Which language is spoken, and what never changes with it."""

import json
import os

import pytest
from driving import ENTER, watching
from faces import Molehill, MolehillError, region
from made_up import clue, toml

from molehill import language
from molehill.language import listed, number, tr, trn


@pytest.fixture
def spoken(molehill):
    """The language that a command picks."""
    return lambda: {"usage:": "en", "gebruik:": "nl"}[molehill("--help")[1].split()[0]]


def test_dutch_has_its_own_words_plurals_and_decimal_comma(in_dutch):
    assert listed(["Ann", "Bo", "Cy"]) == "Ann, Bo en Cy"
    assert trn("{count:,} entry", "{count:,} entries", 1204).startswith("1.204 ")
    assert "entr" not in trn("{count:,} entry", "{count:,} entries", 1)
    assert (number(1234.5, ",.2f"), tr("{a:.1%} {b}", a=0.125, b="St. Jan, 1.5")) == (
        "1.234,50",
        "12,5% St. Jan, 1.5",
    )
    language.use("en")
    assert (listed(["Ann", "Bo"]), number(1234.5, ",.2f")) == ("Ann and Bo", "1,234.50")


@pytest.mark.parametrize(
    ("variables", "code"),
    [
        ({"LANG": "nl_BE.UTF-8"}, "nl"),
        ({"LANG": "nl_NL", "LC_MESSAGES": "en_GB"}, "en"),
        ({"LC_MESSAGES": "en_GB", "LC_ALL": "nl_NL@euro"}, "nl"),
        ({"LC_ALL": "en_US", "LANGUAGE": "fy:nl:en"}, "nl"),
        ({"LANG": "nl_NL", "LANGUAGE": ""}, "nl"),
        ({"LANG": "nl_NL", "LC_ALL": "C"}, "en"),
        ({"LANG": "fr_BE"}, "en"),
        ({"LANG": "en_NL"}, "en"),
    ],
)
def test_the_language_follows_the_system(spoken, monkeypatch, variables, code):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    assert spoken() == code


def test_without_variables_it_is_the_display_language(spoken, monkeypatch):
    monkeypatch.delenv("LANG")
    monkeypatch.setattr(region, "_display_languages", lambda: ["fr-BE", "nl-BE", "en"])
    assert spoken() == "nl"


async def test_the_later_of_the_config_and_the_palette_wins(spoken, write, private_home):
    async def choose(name):
        async with watching(write(toml())) as viewer:
            await viewer.press("<ctrl+p>")
            await viewer.press(name)
            await viewer.wait_for("Language · Taal")
            await viewer.press(ENTER)

    await choose("Nederlands")
    assert spoken() == "nl"
    await choose("English")
    assert spoken() == "en"
    (private_home / "config.toml").write_text('language = "Nederlands"')
    assert spoken() == "nl"
    await choose("English")
    assert spoken() == "en"


@pytest.mark.parametrize(
    "text", ['language = "de"', "language = 1", '[keys]\nlanguage = "nl"', "language = nl"]
)
def test_a_slip_in_the_config_is_reported_by_the_app_and_stops_no_command(molehill, private_home, text):
    (private_home / "config.toml").write_text(text)
    with pytest.raises(MolehillError, match=r"config\.toml"):
        Molehill()
    assert molehill("schema")[0] == 0


@pytest.mark.parametrize("words", [("--lang", "nl", "odds"), ("--lang=nl", "odds"), ("odds", "--lang", "NL")])
def test_lang_goes_anywhere_and_reaches_argparse(molehill, words):
    assert "bestaat niet" in molehill(*words, "missing.toml")[2]
    errors = molehill(*words)[2]
    assert errors.startswith("gebruik: ")
    assert "required" not in errors


@pytest.mark.parametrize("preferred", [None, "fy:en"])
def test_a_dutch_usage_error_leaves_the_environment_as_it_was(molehill, monkeypatch, preferred):
    if preferred:
        monkeypatch.setenv("LANGUAGE", preferred)
    assert "hier horen 2 waarden achter" in molehill("rates", "a.csv", "--lang", "nl", "--compare", "Bo")[2]
    assert os.environ.get("LANGUAGE") == preferred


def test_lang_overrides_the_system_and_takes_only_what_is_spoken(molehill, in_dutch):
    assert molehill("--help")[1].startswith("gebruik: ")
    assert molehill("--help", "--lang", "en")[1].startswith("usage: ")
    assert molehill("schema", "--lang", "de")[0] == 2


def test_json_and_piped_csv_are_the_same_in_every_language(molehill, write):
    path = write(toml(clue("Ann", 1.5), clue(["Bo", "Cy"], 2.5)))
    for words in (("why", path, "--json"), ("check", path, "missing.toml", "--json"), ("schema",)):
        assert json.loads(molehill(*words, "--lang", "nl")[1]) == json.loads(molehill(*words)[1])
    assert molehill("export", path, "--lang", "nl")[1].splitlines()[1] == "0,0.25,0.25,0.25,0.25"
