"""Words that come along with names and numbers, as people type them or a page has them."""

from contextlib import suppress
from random import Random

import pytest
from made_up import entry, toml

from molehill import load
from molehill.errors import BadValue
from molehill.season import typed_phrases
from molehill.season.names import Roster
from molehill.season.typed_cast import people_in, split_cast, without_details
from molehill.season.typed_poll import poll
from molehill.season.typed_prizes import prizes
from molehill.store import edits
from molehill.store.season_file import change_once

ROSTER = Roster(["Ann", "Bo", "Cy", "Eva de Wit"])


@pytest.mark.parametrize(
    "pasted",
    [
        "Ann (34), arts uit Gent\nBo (28), leraar\nCy (41), kok uit Luik",
        "Ann, 34, Gent\r\nBo, 28, Brugge\r\nCy, 41, Luik\r\n",
        "Kandidaten:\n1. Ann – actrice\n2. Bo - zanger, presentator\n3. Cy",
        "Ann[1]\nBo[2][3]\nCy[noot 1]",
        "Ann[1], Bo en Cy[a]",
        "Ann (34), Bo (28 jaar) en Cy (41, Luik)",
        "Ann (34), Bo (28),\nCy (41)",
        "Ann, 34, Bo, 28, Cy, 41",
        "Ann, arts\nBo, leraar\nCy, kok",
        "Ann: arts\nBo: leraar\nCy: kok",
        "Ann uit Gent\nBo uit Brugge\nCy uit Luik",
        "Ann 34 jaar\nBo 28 jaar\nCy 41 jaar",
        "Ann\n34 jaar\nArts\n\nBo\n28 jaar\nLeraar\n\nCy\n41 jaar\nKok",
        "Ann\nArts\nLeeftijd: 34\nBo\nLeraar\nLeeftijd: 28\nCy\nKok\nLeeftijd: 41",
        "Ann | 34 | Gent\nBo | 28 | Brugge\nCy | 41 | Luik",
        "Naam\tLeeftijd\nAnn[1]\t34\nBo\t28\nCy\t41",
        "Ann, Bo\nCy",
        "Ann (37), Bo, Cy\n",
        "Dit zijn de kandidaten:\n• Ann\n• Bo\n• Cy",
        "De kandidaten zijn Ann, Bo en Cy.",
        "Ann 37\nBo 52\nCy 30",
        "**Ann**\nBo*\nCy¹",
        "Kandidaten[bewerken | brontekst bewerken]\nAnn\nBo\nCy",
        "| Leeftijd | Naam |\n|---|:--|\n| 37 | Ann |\n| 52 | Bo |\n| 30 | Cy |",
        "Naam;Leeftijd;Beroep\nAnn;37;arts\nBo;52;kok\nCy;30;leraar",
    ],
)
def test_a_pasted_cast_is_only_its_names(pasted):
    assert split_cast(without_details(pasted)) == ["Ann", "Bo", "Cy"]


@pytest.mark.parametrize(
    ("pasted", "names"),
    [
        ("Jan (34), arts\nJan (51), kok\nBo (28), leraar", ["Jan (34) arts", "Jan (51) kok", "Bo"]),
        ("Jan (34), Jan (51), Bo", ["Jan (34)", "Jan (51)", "Bo"]),
        ("Ann (37), Bo, Cy\nDi (41), Eva en Fay", ["Ann", "Bo", "Cy", "Di", "Eva", "Fay"]),
        ("Player 11\nPlayer 12", ["Player 11", "Player 12"]),
        ("ann, bo\ncy, di", ["ann", "bo", "cy", "di"]),
        ("Jan (oud)\nAnne-Marie\nPlayer 12", ["Jan (oud)", "Anne-Marie", "Player 12"]),
        ("Ann en Bo\nCy en Di\nEva en Fay", ["Ann en Bo", "Cy en Di", "Eva en Fay"]),
    ],
)
def test_what_is_part_of_a_name_stays(pasted, names):
    assert split_cast(without_details(pasted)) == names


@pytest.mark.parametrize(
    "pasted",
    [
        "Ann 12\nBo 30\nEva viel af in aflevering 2",
        "Bo won de opdracht in week 3.\nAnn 12\nBo 30",
        "Ann 12 (week 3)\nBo 30\nEva de Wit (afl. 2)",
        "Ann kreeg deze keer 12 stemmen\nBo kreeg maar liefst 30 stemmen",
        "Ann (arts uit Gent) 12\nBo – zanger 30",
    ],
)
def test_a_remark_in_a_poll_is_no_votes(pasted):
    assert poll(pasted, ROSTER) == ("votes", {"Ann": 12, "Bo": 30})


@pytest.mark.parametrize("remark", ["Cy heeft 2 jokers", "Cy verloor 500 euro"])
def test_a_remark_with_a_number_that_may_be_votes_is_asked_about(remark):
    with pytest.raises(BadValue, match="a number of votes"):
        poll(f"Ann 12\nBo 30\n{remark}", ROSTER)


@pytest.mark.parametrize(
    "rest", [" bo", " verdenkt bo", " suspects bo", ": bo", " -> bo", " zegt: bo", " denkt aan bo"]
)
def test_a_verb_may_stand_between_a_giver_and_their_suspect(rest):
    assert ROSTER.complete_all(typed_phrases.without_verb(rest, ROSTER)) == ["Bo"]
    assert typed_phrases.without_verb(" says bo", Roster(["Says", "Bo"])) == "says bo"


@pytest.mark.parametrize(
    ("text", "jokers", "exempt"),
    [
        ("cy 2 jokers", {"Cy": "2"}, []),
        ("cy wint 2 jokers, bo joker", {"Cy": "2", "Bo": ""}, []),
        ("cy vrijstelling", {}, ["Cy"]),
        ("cy en bo krijgen een vrijstelling", {}, ["Cy", "Bo"]),
        ("cy 2, bo gets an exemption", {"Cy": "2"}, ["Bo"]),
        ("cy is exempt and an 1 joker", {"Ann": "1"}, ["Cy"]),
        ("vrijstelling cy", {}, ["Cy"]),
        ("vrijstelling cy, bo 2", {"Bo": "2"}, ["Cy"]),
        ("vrijstelling voor cy en bo", {}, ["Cy", "Bo"]),
        ("cy 2 jokers en een vrijstelling", {"Cy": "2"}, ["Cy"]),
        ("cy vrijstelling en 2 jokers", {"Cy": "2"}, ["Cy"]),
        ("cy twee jokers, vrijstelling bo", {"Cy": "2"}, ["Bo"]),
        ("2 jokers en vrijstelling voor cy", {"Cy": "2"}, ["Cy"]),
        ("cy en bo 2 jokers", {"Cy": "2", "Bo": "2"}, []),
        ("cy -1 joker, ann bo 3", {"Cy": "-1", "Ann": "", "Bo": "3"}, []),
        ("bo an", {"Bo": "", "Ann": ""}, []),
    ],
)
def test_a_prize_may_be_named(text, jokers, exempt):
    assert prizes(text, ROSTER) == (jokers, exempt)


@pytest.mark.parametrize(
    "text", ["vrijstelling", "2 jokers", "cy geen vrijstelling", "cy 2 jokers, cy 3 jokers"]
)
def test_an_unclear_prize_is_refused(text):
    with pytest.raises(BadValue):
        prizes(text, ROSTER)


@pytest.mark.parametrize(
    "pasted",
    [
        "Ann 3x\nBo 2x",
        "Ann x3\nBo x2",
        "Ann 3pt\nBo 2 pt",
        "Ann 3\nBo 2x",
        "Ann 3 stemmen\nBo 2 stemmen\nCy, 20:31",
        "[20:31, 03-01-2026] Cy: Ann 3\n03-01-2026 20:32 - Cy: Bo 2",
        "POLL:\nWie is de mol?\nOPTION: Ann (3 votes)\nOPTION: Bo (2 votes)",
        "Ann (37)\t3\nBo (28)\t2",
        "Ann[1] 3\nBo 2",
    ],
)
def test_votes_are_read_through_what_stands_around_them(pasted):
    assert poll(pasted, ROSTER) == ("votes", {"Ann": 3, "Bo": 2})


@pytest.mark.parametrize("row", ["Cy één stem", "Cy 12 k", "Cy 2 duizend", "Cy 3de"])
def test_a_number_that_cannot_be_read_does_not_drop_its_name(row):
    with pytest.raises(BadValue, match="only digits"):
        poll(f"Ann 12\nBo 5\n{row}", ROSTER)


def test_dutch_words_between_names_are_no_names():
    roster = Roster(["Ann", "Bo", "Cy", "Maarten"])
    assert roster.complete_all("bo maar niet cy") == ["Bo"]
    assert roster.complete_all("bo maar") == ["Bo", "Maarten"]
    assert roster.complete_all("bo of cy") == ["Bo", "Cy"]
    assert [
        typed_phrases.is_denied(rest, roster) for rest in (" verdenkt niet bo", " niet bo", ": niet bo")
    ] == [True, False, False]


@pytest.mark.parametrize("nobody", ["niemand", "Nobody", ["none"]])
def test_a_file_takes_the_word_for_nobody_as_a_form_does(write, nobody):
    path = write(toml(entry("answer", by="Ann", who=nobody)))
    change_once(path, lambda now: edits.rename(now, "Ann", "Anna"))
    assert [(each.by, each.who) for each in load(path).log] == [("Anna", ())]


def test_any_jumble_gives_known_names_or_is_refused():
    words = [*ROSTER.names, *",;\n\t|():–*%2", "(34)", "3x", "[1]", "20:31"]
    words += ["jaar", "jokers", "vrijstelling", "en", "Naam", "week"]
    random, read = Random(1), 0
    for _ in range(2000):
        text = " ".join(random.choices(words, k=random.randint(0, 8)))
        assert all(split_cast(without_details(text)))
        with suppress(BadValue):
            assert set(poll(text, ROSTER).values) <= set(ROSTER.names)
            read += 1
        with suppress(BadValue):
            jokers, exempt = prizes(text, ROSTER)
            assert {*jokers, *exempt} <= set(ROSTER.names)
    assert read > 100


@pytest.mark.parametrize(
    ("pasted", "cast"),
    [
        ("Actrice Anna (40)\nOud-schaatser Bo (51)\nZanger en presentator Cy (33)", ["Anna", "Bo", "Cy"]),
        ("actrice Anna, dj Bo en zangeres Éva", ["Anna", "Bo", "Éva"]),
        ("DJ Jean\nBo\nCy", ["DJ Jean", "Bo", "Cy"]),
    ],
)
def test_a_job_before_each_name_is_no_part_of_it(pasted, cast):
    assert split_cast(without_details(pasted)) == cast


@pytest.mark.parametrize("typed", ["Ann 12\nBo 30 van de 50", "ann 1 in 4, bo 12"])
def test_a_bare_number_beside_a_fraction_is_not_taken_for_a_percentage(typed):
    with pytest.raises(BadValue, match="What does 12 stand for"):
        poll(typed, Roster(["Ann", "Bo"]))


@pytest.mark.parametrize(
    "pasted",
    [
        "Ann\nActrice\nBo\nKok\nCy\nZanger en presentator",
        "Ann\nActrice\nZanger\nBo\nCy\nMisdaadjournalist",
        "Ann\nActrice\nBo\nCy\nZanger",
        "Ann\tActrice\tDe Mol\nBo\tZanger\tWinnaar\nCy\tZanger\tAfvaller",
        "Ann\nBo\nCy\nPresentatie: Rik van Dam\nLees ook: alles over De Mol",
    ],
)
def test_lines_and_columns_that_are_no_names_are_dropped(pasted):
    assert split_cast(without_details(pasted)) == ["Ann", "Bo", "Cy"]


@pytest.mark.parametrize(
    ("typed", "cast"),
    [
        ("Ann (34, Gent), Bo (51, Hasselt) en Cy (28, Brugge)", ("Ann", "Bo", "Cy")),
        ("De kandidaten zijn: Ann, Bo en Cy", ("Ann", "Bo", "Cy")),
        ("Jan (34, Gent), Jan (51, Mol)", ("Jan (34 Gent)", "Jan (51 Mol)")),
        ("Dit jaar doen mee Ann 34, Bo: 41 en Cy 22 jaar", ("Ann", "Bo", "Cy")),
        ("Speler 10, Speler 11", ("Speler 10", "Speler 11")),
        ("Ann (kok, Gent), Bo", ("Ann (kok Gent)", "Bo")),
    ],
)
def test_a_typed_cast_reads_as_a_pasted_one(molehill, tmp_path, typed, cast):
    molehill("new", tmp_path / "new.toml", typed)
    assert load(tmp_path / "new.toml").candidates == cast == tuple(people_in(typed))


@pytest.mark.parametrize(("cast", "warns"), [(["Ann, Bo", "Cy", "Di"], True), (["A, Ann", "B, Bo"], False)])
def test_two_names_in_one_pair_of_quotes_are_a_likely_slip(molehill, write, cast, warns):
    assert ("is one name" in "".join(molehill("check", write(toml(candidates=cast)))[1:])) == warns
