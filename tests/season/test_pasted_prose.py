"""Words that come along with names and numbers, as people type them or a page has them."""

import pytest
from made_up import entry, toml

from molehill import load
from molehill.errors import BadValue
from molehill.season import typed, typed_phrases
from molehill.season.names import Roster
from molehill.season.typed_cast import split_cast, without_details
from molehill.season.typed_poll import poll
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
    ],
)
def test_a_pasted_cast_is_only_its_names(pasted):
    assert split_cast(without_details(pasted)) == ["Ann", "Bo", "Cy"]


@pytest.mark.parametrize(
    ("pasted", "names"),
    [
        ("Jan (34), arts\nJan (51), kok\nBo (28), leraar", ["Jan (34) arts", "Jan (51) kok", "Bo"]),
        ("Jan (34), Jan (51), Bo", ["Jan (34)", "Jan (51)", "Bo"]),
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
        ("bo an", {"Bo": "", "Ann": ""}, []),
    ],
)
def test_a_prize_may_be_named(text, jokers, exempt):
    with_jokers, with_exemption = typed_phrases.prizes(text, ROSTER)
    assert (typed.numbered(with_jokers, ROSTER), ROSTER.complete_all(with_exemption)) == (jokers, exempt)


@pytest.mark.parametrize("nobody", ["niemand", "Nobody", ["none"]])
def test_a_file_takes_the_word_for_nobody_as_a_form_does(write, nobody):
    path = write(toml(entry("answer", by="Ann", who=nobody)))
    change_once(path, lambda now: edits.rename_candidate(now, "Ann", "Anna"))
    assert [(each.by, each.who) for each in load(path).log] == [("Anna", ())]
