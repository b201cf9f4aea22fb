"""What a line adds to a season. The casts are invented."""

import re
import tomllib
from pathlib import Path
from random import Random

import pytest
from made_up import entry, toml
from places import ROOT

from molehill.lines.vocabulary import MEANINGS
from molehill.store.lines.draft import Draft
from molehill.store.loading import snapshot_of

WORKED = tomllib.loads(Path(__file__).with_name("worked.toml").read_text("utf-8"))
CAST, SETS = WORKED["candidates"], {**WORKED["sets"], "over 40": ["Ann", "Dirk"]}


def drafted(*lines, log=(), candidates=CAST, **picks):
    snapshot = snapshot_of(
        toml(*log, candidates=candidates, sets=SETS if candidates is CAST else {}), Path("s.toml")
    )
    return Draft(lines, snapshot, snapshot.season, 1, **picks)


def alike(raw):
    """One name may be written with or without a list."""
    return (
        {"episode": 1}
        | {
            key: value[0] if value[1:] == [] and value else value
            for key, value in raw.items()
            if isinstance(value, list)
        }
        | {key: value for key, value in raw.items() if not isinstance(value, list)}
    )


def added(*lines, **options):
    outcomes = drafted(*lines, **options).outcomes
    assert [outcome.error for outcome in outcomes if outcome.error] == []
    return [alike(raw) for outcome in outcomes for raw in outcome.added]


def money(amount, who=None, **keys):
    return entry("money", amount=amount, **({"who": who} if who else {}), **keys)


def suspicion(by, who, **keys):
    return entry("suspicion", by=by, who=who, **keys)


def prize(**keys):
    return entry("prize", **keys)


@pytest.mark.parametrize("case", WORKED["cases"], ids=lambda case: case["lines"][-1])
def test_the_worked_cases(case):
    assert added(*case["lines"]) == list(map(alike, case["entries"]))


FREE = {
    "an suspects a": [suspicion("Ann", "Ann")],
    "- Ann verdenkt Bo.": [suspicion("Ann", "Bo")],
    "ann denkt dat bo de mol is": [suspicion("Ann", "Bo")],
    "ann suspects bo, cy and dirk suspect min": [
        suspicion("Ann", "Bo"),
        suspicion("Cy", "Minne"),
        suspicion("Dirk", "Minne"),
    ],
    "ann vult bo en cy in": [entry("answer", by="Ann", who=["Bo", "Cy"])],
    "bo en cy halen 500 euro op": [money(500, ["Bo", "Cy"])],
    "dirk moet naar huis, bo zet 2 jokers in": [entry("test", out="Dirk", jokers={"Bo": 2})],
    "a b failed": [entry("attempts", failed={"Ann": 1, "Bo": 1})],
    "man failed 2x, ann passed, rest slaagt": [
        entry("attempts", failed={"man": 2}, passed=dict.fromkeys(["Ann", "Cy", *CAST[4:]], 1))
    ],
    "cy verspeelt 1.500": [money(-1500, "Cy")],
    "bo en cy verloren € 1 500,-": [money(-1500, ["Bo", "Cy"])],
    "over 40 won 40 euro voor de pot": [money(40, "over 40")],
    "de groep wint 1,5k": [money(1500)],
    "rest won 5 with all except bo": [money(5, "Bo", helpers=["Ann", *CAST[2:]])],
    "bo lost 500: in the boats #group_choice": [money(-500, "Bo", tag="group choice", note="in the boats")],
    "bo heeft twee jokers en een vrijstelling gewonnen": [prize(jokers={"Bo": 2}, exempt="Bo")],
    "cy 2 jokers, vrijstelling voor bo": [prize(jokers={"Cy": 2}, exempt="Bo")],
    "bo geeft cy een joker": [prize(jokers={"Bo": -1, "Cy": 1})],
    "bo loses an exemption": [prize(not_exempt="Bo")],
    "bo pakt de vrijstelling voor 750, verdacht": [
        money(-750, "Bo"),
        prize(exempt="Bo"),
        entry("clue", who="Bo", ratio=1.25, tag="egoism"),
    ],
    "bo is onschuldig": [entry("clue", who="Bo", ratio=0.8)],
    "nobody out": [entry("test")],
    "ann bo cy unseen, 2 red": [entry("test", unseen=CAST[:3], reds=2)],
    "bo survives": [entry("test", out="Bo"), entry("return", who="Bo", note="Survived a red screen")],
    "Noah en Zoë van Dam komen erbij met 5%": [entry("join", who=["Noah", "Zoë van Dam"], chance="5%")],
    "nieuwe mol na bo": [entry("new-mole", who="Bo")],
    "reveal kim l": [entry("reveal", who="Kim-Lian")],
    "groups ann bo 60% / cy dirk / rest": [
        entry(
            "split",
            groups=[
                {"who": CAST[:2], "chance": "60%"},
                {"who": CAST[2:4], "chance": "16%"},
                {"who": CAST[4:], "chance": "24%"},
            ],
        )
    ],
    "Bo: 60 op cy, 40 op ann": [entry("stake", by="Bo", points={"Cy": 60, "Ann": 40})],
    "02-01-2027 20:41 - Sam: bo 70 cy 30": [entry("stake", by="Sam", points={"Bo": 70, "Cy": 30})],
    "[20:41, 02/01/2027] Sam: bo lost 5": [money(-5, "Bo")],
    "[20:41] Sam: ik zet 60 op bo en 40 op cy": [entry("stake", by="Sam", points={"Bo": 60, "Cy": 40})],
    "saldo 150": [entry("balance", amount=150)],
    "peiling forum: bo 39,5 cy 60,5": [entry("poll", source="forum", shares={"Bo": "39,5%", "Cy": "60,5%"})],
    "poll Mum: bo 12 cy 1.204: in week 2": [
        entry("poll", source="Mum", votes={"Bo": 12, "Cy": 1204}, note="in week 2")
    ],
}


@pytest.mark.parametrize("line", FREE)
def test_a_line_in_free_words(line):
    assert added(line) == FREE[line]


@pytest.mark.parametrize(
    ("line", "who", "obstacle"),
    [
        ("bo lost his coat", "Bo", "“his”"),
        ("dirk is not out", "Dirk", "“not”"),
        ("ann verdenkt niet bo", ["Ann", "Bo"], "“niet”"),
        ("ann verdnekt bo", ["Ann", "Bo"], "“verdenkt”"),
        ("dirk out?", "Dirk", "“?”"),
        ("bo or cy lost 500", ["Bo", "Cy"], "“or”"),
        ("bo lost 1,5", "Bo", "not a whole number"),
        ("bo heeft geen joker", "Bo", "“geen”"),
        ("bo plays a joker", "Bo", "the test's line"),
        ("lae was nervous about Kim Lian's coat and Bo's", ["Laetitia", "Bo"], ""),
        ("er komt straks iemand erbij", None, "a name"),
        ("de kist viel", None, ""),
        ("min haalt 300 uit de pot", "Minne", "“uit”"),
        ("bo groen", "Bo", ""),
        ("500 erbij", None, "a capital"),
        ("Joker erbij", None, "a capital"),
        ("bo 500", "Bo", ""),
        ("bo = cy", ["Bo", "Cy"], "already"),
    ],
)
def test_what_is_not_wholly_understood_is_a_note(line, who, obstacle):
    [outcome] = drafted(line).outcomes
    assert outcome.added == [entry("note", **({"who": who} if who else {}), note=line)]
    assert obstacle in outcome.meaning.obstacle and "groepen" not in outcome.meaning.obstacle


@pytest.mark.parametrize(
    ("cast", "line", "expected"),
    [
        (["Bo", "Isa", "Cy"], "bo is out", entry("test", out="Bo")),
        (["Bo", "Isa", "Cy"], "is suspects bo", suspicion("Isa", "Bo")),
        (["Bo", "Isa", "Cy"], "I suspect Bo", entry("note", who="Bo", note="I suspect Bo")),
        (["Bo", "Tom", "Ines"], "to suspects in", suspicion("Tom", "Ines")),
        (["Bo", "Onno", "Cy"], "all on bo", entry("stake", points={"Bo": 100})),
        (["Bo", "Won", "Cy"], "won wins 5", money(5, "Won")),
        (["Kim", "Kim-Lian", "Lae"], "kim, l quit", entry("exit", who=["Kim", "Lae"])),
    ],
)
def test_names_that_look_like_words(cast, line, expected):
    assert added(line, candidates=cast) == [expected]


CHOSEN = {
    ("suspicion", "ann bo cy"): [suspicion("Ann", ["Bo", "Cy"])],
    ("suspicion", "b a c"): [suspicion("Bo", ["Ann", "Cy"])],
    ("suspicion", "ann en cy bo"): [suspicion("Ann", "Bo"), suspicion("Cy", "Bo")],
    ("suspicion", "ann bo in de auto"): [suspicion("Ann", "Bo", note="in de auto")],
    ("suspicion", "bo lost 5"): [money(-5, "Bo")],
    ("answer", "ann niet bo"): [entry("answer", by="Ann", who="not Bo")],
    ("answer", "ann nobody"): [entry("answer", by="Ann", who=[])],
    ("money", "min 500"): [money(500, "Minne")],
    ("money", "-20"): [money(-20, "Cy")],
    ("money", "over 40 300"): [money(300, "over 40")],
    ("money", "all 20k"): [money(20000)],
    ("attempts", "la"): [entry("attempts", failed={"Laetitia": 1})],
    ("prize", "ann 2 bo"): [prize(jokers={"Ann": 2, "Bo": 1})],
    ("prize", "2 ann 3 bo"): [prize(jokers={"Ann": 2, "Bo": 3})],
    ("prize", "bo -1 vrijstelling"): [prize(not_exempt="Bo")],
    ("prize", "cy -1 joker, ann bo 3"): [prize(jokers={"Cy": -1, "Ann": 1, "Bo": 3})],
    ("prize", "cy is exempt and an 1 joker"): [prize(jokers={"Ann": 1}, exempt="Cy")],
    ("prize", "ann: 2, bo"): [prize(jokers={"Ann": 2, "Bo": 1})],
    ("stake", "60 op bo, rest op ann"): [entry("stake", points={"Bo": 60, "Ann": 40})],
    ("suspicion", "ann man maar niet bo"): [suspicion("Ann", "Dirk")],
    ("egoism", "bo 500 joker"): [money(-500, "Bo"), prize(jokers={"Bo": 1})],
    ("egoism", "bo 500 for 2 jokers"): [money(-500, "Bo"), prize(jokers={"Bo": 2})],
    ("stake", "b 60 c"): [entry("stake", points={"Bo": 60, "Cy": 40})],
    ("poll", "Mum: b"): [entry("poll", source="Mum", shares={"Bo": "50%"})],
    ("gut", "b 80"): [entry("poll", source="gut", shares={"Bo": "80%"})],
    ("join", "kees van dam"): [entry("join", who="kees van dam")],
    ("exit", ""): [entry("exit", who="Cy")],
    ("note", "bo lost 500"): [entry("note", who="Bo", note="bo lost 500")],
}


@pytest.mark.parametrize(("word", "line"), CHOSEN)
def test_a_line_with_its_word_chosen(word, line):
    assert added(line, chosen=word, highlighted="Cy") == CHOSEN[word, line]


@pytest.mark.parametrize(
    ("word", "line", "cause"),
    [
        ("suspicion", "ann verdenkt bo echt niet", "“echt”"),
        ("suspicion", "ann", "whom they point at"),
        ("money", "boo 500", 'Did you mean "Bo"'),
        ("poll", "forum: ann 12 bo", "every name a number"),
        ("poll", "forum: ann 40% bo 0.5", "% sign"),
        ("poll", "bo 40 ann 30", "whose view"),
        ("", "Bo joins", "already in this season"),
        ("", "stake 150 bo", "only 100"),
        ("", "bo out, bo exempt", "both exempt and out"),
    ],
)
def test_what_cannot_be_is_an_error(word, line, cause):
    assert cause.strip("“”") in drafted(line, chosen=word).outcomes[0].error


def test_a_line_that_is_partly_logged_already_adds_the_rest_in_full():
    cases = [{"chance": 1, "likelihoods": {"Ann": 0.9}}]
    log = [entry("observation", cases=cases, others=0.5), suspicion("Ann", "Bo"), prize(jokers={"Bo": 1})]
    assert added("ann suspects bo, dirk out", "afl 2", log=log) == [
        entry("test", out="Dirk", jokers={"Bo": 1})
    ]


def test_someone_cannot_leave_twice():
    assert [bool(each.error) for each in drafted("bo out", "cy lost 5", "bo quits").outcomes] == [
        False,
        False,
        True,
    ]


def test_a_test_uses_what_is_held_unless_it_lists_anything():
    held = [prize(jokers={"Bo": 2}, exempt="Cy")]
    assert added("dirk out", log=held) == [entry("test", out="Dirk", exempt="Cy", jokers={"Bo": 2})]
    assert added("dirk out, bo 1 joker", log=held) == [entry("test", out="Dirk", jokers={"Bo": 1})]
    assert added("dirk out, nobody exempt", log=held) == [entry("test", out="Dirk")]


def test_surviving_a_red_screen_keeps_the_jokers_that_were_not_played():
    lines = ["bo gets 3 jokers", "bo survives, bo 1 joker", "episode 2", "dirk out"]
    assert added(*lines)[-1]["jokers"] == {"Bo": 2}


def test_a_cliffhanger_is_asked_about_only_where_it_matters():
    start = ["ann bo cy unseen", "episode 2"]
    assert "“settles”" in drafted(*start, "bo out").outcomes[-1].error
    assert [
        added(*start, line)[-1].get("settles") for line in ("bo out, settles", "bo out, new test", "dirk out")
    ] == [True, False, None]


def test_the_arrows_make_a_clue_of_a_note():
    assert added("bo was odd", leaning=2) == [entry("clue", who="Bo", ratio=1.5, note="bo was odd")]
    assert added("so calm", leaning=-1, highlighted="Cy") == [
        entry("clue", who="Cy", ratio=0.8, note="so calm")
    ]


@pytest.mark.parametrize(
    "word", ["", "suspicion", "money", "prize", "stake", "poll", "join", "egoism", "answer"]
)
def test_any_jumble_is_read_or_refused_and_a_free_line_never_for_its_wording(word):
    random, facts = Random(word), 0
    bits = [
        *CAST * 9,
        *SETS,
        *MEANINGS,
        *["2", "500", "-1", "40%", "x2", "1/3", "9" * 40, "#a", '"Z"', "é", "²"] * 5,
    ]
    for _ in range(150):
        line = " ".join(random.choices(bits, k=random.randint(1, 4)))
        [outcome] = drafted(line, chosen=word, highlighted="Bo").outcomes
        facts += any(raw["kind"] != "note" for raw in outcome.added)
        assert (
            outcome.added
            or outcome.error
            or outcome.meaning.task is not None
            or outcome.meaning.episode is not None
            or outcome.meaning.sets
            or not line.strip("*-. ")
        )
    assert facts


def test_no_example_in_the_manual_is_a_note():
    table = (ROOT / "docs" / "line.md").read_text("utf-8").split("| to log |")[1].split("\n\n")[0]
    examples = re.findall("`(.+?)`", table)
    assert len(examples) > 60
    for example in examples:
        assert "note" not in [raw["kind"] for raw in added(example)], example
