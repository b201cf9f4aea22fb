"""What people type and paste in a form."""

from contextlib import suppress
from functools import partial
from random import Random

import pytest

from molehill.errors import BadValue
from molehill.season import typed, typed_phrases
from molehill.season.names import Roster
from molehill.season.strengths import tag_of
from molehill.season.typed_cast import split_cast
from molehill.season.typed_poll import poll
from molehill.season.values import read_chance, read_ratio, read_whole

NAMES = ["Ann", "Bo", "Cy", "Andy", "Enzo", "Maïté", "Jan Willem"]
SETS = {"man": ("Bo", "Andy", "Enzo", "Jan Willem"), "over 40": ("Ann", "Bo"), "has a dog": ()}
ROSTER = Roster(NAMES, SETS)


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
    assert read_chance(text) == read_chance(typed.chance(text)) == 0.1


@pytest.mark.parametrize("text", ["11 in 10", "1 op 0", "1 op", "1"])
def test_what_is_no_typed_chance(text):
    with pytest.raises(BadValue):
        typed.chance(text)


@pytest.mark.parametrize(
    "text", ["-1500", "-1.500", "-1,500", "−1 500", "€ -1.500,-", "-€1500", "- 1500 euro"]
)
def test_forms_and_files_read_an_amount(text):
    assert typed.whole(text) == read_whole(text) == -1500


@pytest.mark.parametrize("text", ["1,5", "1.50", "1.500,50", "15 00", ""])
def test_what_is_no_amount(text):
    with pytest.raises(BadValue):
        typed.whole(text)


@pytest.mark.parametrize("text", ["x2", "2x", "2 keer", "×2", "4:2"])
def test_a_ratio_in_words(text):
    assert read_ratio(typed.ratio(text)) == 2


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
        ("niemand", []),
    ],
)
def test_a_typed_list(text, items):
    assert ROSTER.complete_all(text) == items


def test_the_rest_and_the_groups_of_a_split_become_names():
    roster = ROSTER.with_groups({"Boat": ["Ann", "Cy"], "Ann": ["Bo"]})
    assert roster.complete_all("boat") == ["Ann", "Cy"]
    assert roster.complete_all("bo ann") == ["Bo", "Ann"]
    assert roster.complete_all("not boat", likely=["Ann", "Bo", "Cy"]) == ["Bo"]
    assert roster.complete_all("rest", rest=["Cy"]) == ["Cy"]
    assert roster.expand(roster.complete_all("not man"), ["Ann", "Bo"]) == ("Ann",)


def test_a_set_is_not_one_person():
    assert ROSTER.complete_first("ann man") == ("Ann", " man")
    with pytest.raises(BadValue, match="is a set"):
        ROSTER.complete("man")


@pytest.mark.parametrize(
    "text", ["ann 2 bo", "ann: 2, bo", "ann=2 en bo", "2 ann, bo", "ann x2 b", "2x ann bo", "ann (2), bo"]
)
def test_names_with_numbers(text):
    assert typed.numbered(text, ROSTER) == {"Ann": "2", "Bo": ""}


def test_sets_and_losses_with_numbers():
    assert typed.numbered("over 40 3, cy -1", ROSTER) == {"over 40": "3", "Cy": "-1"}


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


@pytest.mark.parametrize(
    "text",
    [
        "ann 12 bo 30 cy 1.204",
        "ann 12, bo 30, cy 1,204",
        "ann 12 b 30 en c 1 204",
        "12 ann 30 bo 1204 cy",
        "Ann: 12 stemmen; Bo: 30 stemmen; Cy: 1.204 stemmen",
        "Ann 12 (1%), Bo 30 (2%), Cy 1204 (97%)",
        "Ann 12 Bo 30 Cy 1204 totaal 1246",
        "Ann\t12\nBo\t30\nCy\t1.204\n",
        "Naam\tStemmen\r\nAnn\t12\r\nBo\t30\r\nCy\t1\xa0204\r\nTotaal\t1.246\r\n",
        "Kandidaat\tWeek 3\nAnn\t12\nBo\t30\nCy\t1204\nAndy\t\n",
        "Ann\t12\nBo\t30\nCy\t1204\n\t1246",
        "12\tAnn\n30\tBo\n1204\tCy",
        "1\tAnn\t12\n2\tBo\t30\n3\tCy\t1204",
        "Ann\tBo\tCy\n12\t30\t1204",
        "Ann\tBo\tCy\tTotal\n12\t30\t1204\t1246",
        '"Ann","12"\n"Bo","30"\n"Cy","1,204"',
        "Ann,12\nBo,30\nCy,1204",
        "Ann\t12,00\nBo\t30,00\nCy\t1.204,00\nWeet niet\t7,00",
        "Ann\t12\t1%\nBo\t30\t2%\nCy\t1204\t97%\n\t1246\t100%",
        "Wie is de Mol? Ann 12 Bo 30 Cy 1204",
        "Ann;12\nBo;30\nCy;1204",
        "Wie is de Mol?\nAnn\n1% (12 stemmen)\nBo\n2% (30 stemmen)\nCy\n97% (1.204 stemmen)\nTotaal\n1246",
        "Poll\n1. Ann Smit - 12 votes\n2. Bo - 30 votes\n3. Cy - 1,204 votes\nShare this",
    ],
)
def test_a_poll_of_votes(text):
    found = poll(text, ROSTER)
    assert found == ("votes", {"Ann": 12, "Bo": 30, "Cy": 1204}) == poll(str(found), ROSTER)


@pytest.mark.parametrize(
    "text",
    [
        "ann 39.5% bo 60% cy 0.5%",
        "ann 39,5 bo 60 cy 0,5",
        "ann 0.395 bo 0.6 cy 0.005",
        "ann 39,5 procent, bo 3 van de 5, cy 0,5%",
        "39,5%\nAnn\n60%\nBo\n0,5%\nCy",
        "Ann (34)\t39,5 %\nBo (51)\t60 %\nCy (28)\t0,5 %",
    ],
)
def test_a_poll_of_shares(text):
    for found in (poll(text, ROSTER), poll(str(poll(text, ROSTER)), ROSTER)):
        assert found.key == "shares"
        shares = {name: read_chance(share) for name, share in found.values.items()}
        assert shares == pytest.approx({"Ann": 0.395, "Bo": 0.6, "Cy": 0.005})


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("ann 33.333 bo 66.667", "votes, or a share"),
        ("ann 12% cy 1.204", "votes, or a share"),
        ("ann 12 bo 30 cy 1.2", "stand for"),
        ("ann 40% bo 0.5", "stand for"),
        ("ann 12 bo", "every name a number"),
        ("ann 12 bo -3", "below 0"),
        ("Ann\t12\t14\nBo\t30\t28", "several numbers"),
        ("Ann\t12\nBoo\t30", 'Did you mean "Bo"'),
        ("Anm\t12\nBo\t30", 'Did you mean "Ann"'),
        ("Ann\n12\nZed\n30\nBo\n4", "Zed"),
        ("Ann\t12\nAnn\t30", "twice"),
    ],
)
def test_an_unclear_poll_is_a_question(text, words):
    with pytest.raises(BadValue, match=words):
        poll(text, ROSTER)


def test_a_poll_without_numbers_is_a_pick():
    assert poll("ann en bo", ROSTER) == ("names", {"Ann": "", "Bo": ""})


def test_a_usual_tag_is_the_same_in_dutch_unless_the_file_has_its_own():
    assert [tag_of(tag) for tag in ("Egoïsme", "groepskeuze", "Lying")] == ["egoism", "group choice", "Lying"]
    assert tag_of("gedrag", used=["Gedrag"]) == "gedrag"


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
    readers = [typed.chance, typed.ratio, typed.whole, split_cast, ROSTER.complete_all]
    readers += [partial(read, roster=ROSTER) for read in (typed.numbered, typed.group, poll)]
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


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("bo", ("bo", "")),
        ("500", ("", "500")),
        ("over 40", ("over 40", "")),
        ("over 40 300", ("over 40", "300")),
        ("ann, not over 40 lost 1 300", ("ann, not over 40", "-1 300")),
        ("bo 1 500", ("bo", "1 500")),
        ("bo 500 lost", ("bo", "-500")),
        ("bo en cy verloren 1.500 euro", ("bo en cy", "-1.500 euro")),
        ("bo, -€ 250,-", ("bo", "-€ 250,-")),
        ("bo won €50", ("bo", "+€50")),
    ],
)
def test_names_and_an_amount(text, parts):
    assert typed_phrases.earners(text, ROSTER) == parts


@pytest.mark.parametrize("pasted", ["Ann 1,2k\nBo 980", "ann 3K, bo 980"])
def test_votes_that_a_page_rounded_to_thousands_are_not_read_as_a_few(pasted):
    with pytest.raises(BadValue, match="not a whole number"):
        poll(pasted, Roster(["Ann", "Bo"]))
