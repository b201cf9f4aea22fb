"""What people type and paste in a form."""

from contextlib import suppress
from functools import partial
from random import Random

import pytest
from faces import Roster, poll_in, split_cast
from made_up import clue, entry, season, toml

from molehill.errors import BadValue
from molehill.season import typed

NAMES = ["Ann", "Bo", "Cy", "Andy", "Enzo", "Maïté", "Jan Willem"]
SETS = {"man": ("Bo", "Andy", "Enzo", "Jan Willem"), "over 40": ("Ann", "Bo"), "has a dog": ()}
ROSTER = Roster(NAMES, SETS)


def in_a_file(raw):
    return season(raw).log[0]


@pytest.mark.parametrize(
    "text",
    [
        "Ann, Bo and Cy",
        "Ann, Bo en Cy",
        "Ann, Bo & Cy",
        "Ann, Bo, and Cy.",
        "Ann and Bo and Cy",
        "Ann Bo en Cy",
        "Ann,Bo,and,Cy,",
        "Ann; Bo EN Cy",
        "• Ann\n• Bo\n•Cy",
        "- Ann,\n- Bo and\n- Cy",
        "Ann\nBo and Cy",
        "Ann • Bo • Cy",
        "Kandidaten: Ann / Bo / Cy",
        "1. Ann, 2. Bo, 3. Cy",
        '["Ann", "Bo", "Cy"]',
    ],
)
def test_a_cast_in_words(text):
    assert split_cast(text) == ["Ann", "Bo", "Cy"]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Ann Smit and Bo Peeters", ["Ann Smit", "Bo Peeters"]),
        ("Ann & Bo\nCy & Di", ["Ann & Bo", "Cy & Di"]),
        ('Ann and "Bo and Cy"', ["Ann", "Bo and Cy"]),
        ("Andy, Enzo, Jan K.", ["Andy", "Enzo", "Jan K."]),
    ],
)
def test_names_that_stay_whole(text, names):
    assert split_cast(text) == names


@pytest.mark.parametrize(
    "text",
    [
        "1 in 10",
        "1 op 10",
        "1 van de 10",
        "1 op de 10",
        "1 out of 10",
        "10 procent",
        "10 Per cent",
        "100 op 1.000",
    ],
)
def test_forms_and_files_read_a_chance_in_words(text):
    for written in (text, typed.chance(text)):
        assert in_a_file(entry("belief", who="Bo", chance=written)).chance == 0.1


@pytest.mark.parametrize("text", ["11 in 10", "1 op 0", "1 op", "1"])
def test_what_is_no_typed_chance(text):
    with pytest.raises(BadValue):
        typed.chance(text)


@pytest.mark.parametrize(
    "text", ["-1500", "-1.500", "-1,500", "−1 500", "€ -1.500,-", "-€1500", "- 1500 euro"]
)
def test_forms_and_files_read_an_amount(text):
    assert typed.whole(text) == in_a_file(entry("money", amount=text)).amount == -1500


@pytest.mark.parametrize("text", ["1,5", "1.50", "1.500,50", "15 00", ""])
def test_what_is_no_amount(text):
    with pytest.raises(BadValue):
        typed.whole(text)


@pytest.mark.parametrize("text", ["x2", "2x", "2 keer", "×2", "4:2"])
def test_a_ratio_in_words(text):
    assert in_a_file(clue("Bo", typed.ratio(text))).ratio == 2


@pytest.mark.parametrize(
    ("text", "items"),
    [
        ("ann en bo", ["Ann", "Bo"]),
        ("ann, bo, and cy", ["Ann", "Bo", "Cy"]),
        ("ann & b", ["Ann", "Bo"]),
        ("ann en", ["Ann", "Enzo"]),
        ("and, en, bo", ["Andy", "Enzo", "Bo"]),
        ("ann man", ["Ann", "man"]),
        ("ma", ["Maïté"]),
        ("not man", ["not man"]),
        ("NIET ov, cy", ["not over 40", "Cy"]),
        ("has a d", ["has a dog"]),
        ("not ann", ["not Ann"]),
        ("not ann en bo", NAMES[2:]),
        ("man behalve bo", ["Andy", "Enzo", "Jan Willem"]),
        ("everyone but man", ["Ann", "Cy", "Maïté"]),
        ("de rest", NAMES),
        ("all", NAMES),
        ("niemand", []),
    ],
)
def test_a_typed_list(text, items):
    assert typed.name_list(text, ROSTER) == items


def test_the_rest_and_the_groups_of_a_split_become_names():
    roster = ROSTER.with_groups({"Boat": ["Ann", "Cy"], "Ann": ["Bo"]})
    assert typed.name_list("boat", roster) == ["Ann", "Cy"]
    assert typed.name_list("bo ann", roster) == ["Bo", "Ann"]
    assert typed.name_list("not boat", roster, likely=["Ann", "Bo", "Cy"]) == ["Bo"]
    assert typed.name_list("rest", roster, rest=["Cy"]) == ["Cy"]
    assert roster.expand(typed.name_list("not man", roster), ["Ann", "Bo"]) == ("Ann",)


def test_a_set_is_not_one_person():
    with pytest.raises(BadValue, match="is a set"):
        ROSTER.complete("man")


@pytest.mark.parametrize(
    ("text", "group"),
    [
        ("Boat: ann bo 60%", ("Boat", ["Ann", "Bo"], "60%")),
        ("Car 2: cy 1 op 3", ("Car 2", ["Cy"], "1 op 3")),
        ("ann 3:1", ("", ["Ann"], "3:1")),
        ("cy over 40", ("", ["Cy", "over 40"], "")),
        ("over 40 60", ("", ["over 40"], "60")),
        ("", ("", [], "")),
    ],
)
def test_a_group(text, group):
    assert typed.group(text, ROSTER) == group


def test_a_usual_tag_is_the_same_in_dutch_unless_the_file_has_its_own(as_json, write):
    def tag_of(typed, *log):
        return as_json("log", write(toml(*log)), f"bo x2 #{typed}")["added"][0]["tag"]

    assert [tag_of(tag) for tag in ("Egoïsme", "groepskeuze", "Lying")] == ["egoism", "group choice", "Lying"]
    assert tag_of("gedrag", clue("Ann", 3, tag="Gedrag")) == "gedrag"


BITS = [
    "ann",
    "Bo",
    "Jan Willem",
    "man",
    "over 40",
    "not",
    "en",
    "rest",
    "behalve",
    "Totaal",
    "stemmen",
    "op",
    "x",
]
BITS += ["1", "0", "12", "1.204", "0,5", "-3", "²", "٣", "9" * 400, "\u0301", *"%/:,.;()\"'-?*&\t\n    "]


@pytest.mark.parametrize("seed", range(4))
def test_whatever_is_typed_gives_a_value_or_a_message(seed):
    random = Random(seed)
    readers = [typed.chance, typed.ratio, typed.whole, split_cast]
    readers += [partial(read, roster=ROSTER) for read in (typed.name_list, typed.group, poll_in)]
    for _ in range(500):
        text = random.choice(["", " "]).join(random.choices(BITS, k=random.randint(0, 8)))
        for read in readers:
            with suppress(BadValue):
                assert read(text) is not None


@pytest.mark.parametrize(
    "text",
    [
        "Ann\t34\tsinger\nBo\t51\tactor\nCy\t22\tcook",
        "1\tAnn\n2\tBo\n3\tCy",
        "Beroep\tNaam\nkok\tAnn\nacteur\tBo\nzanger\tCy",
        "Kandidaat\r\nAnn\r\nBo\r\nCy\r\n",
        "•\u2060  \u2060Ann\n•\u2060  \u2060Bo\n•\u2060  \u2060Cy",
        "\ufeffAnn,\u200b Bo, \u200eCy",
        "Ann, Bo or Cy",
        "Ann, Bo, or Cy",
    ],
)
def test_a_cast_from_a_table_a_chat_or_a_question(text):
    assert split_cast(text) == ["Ann", "Bo", "Cy"]


def test_of_separates_in_dutch(in_dutch):
    assert split_cast("jas, auto of keuken") == ["jas", "auto", "keuken"]


def test_of_is_part_of_a_name_in_english():
    assert split_cast("coat, pile of clothes") == ["coat", "pile of clothes"]
