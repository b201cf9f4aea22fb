"""The cast and the sheets here are invented."""

import random
import re
import tomllib
from contextlib import suppress

import pytest
from places import SHARED_DATA, needs_real_data
from workbooks import SAVED, cells, turned, xlsx

from molehill.errors import MolehillError
from molehill.importing.season import import_sheet
from molehill.store.loading import load_snapshot

HEADER = "Kandidaat,o11,o12,o13,o21,o22,o23,o31,o32,o33\n"
BODY = """\
Ann,m,o,k,m,k,o,m,x,x
Bo,k,o,m,x,x,x,x,x,x
Chloé,m,o,m,k,m,o,k,x,x
Dirk,k,o,k,k,m,o,x,x,x
Jan Willem,k,o,k,m,k,o,k,x,x
"""
CLEAN = HEADER + BODY
CAST = ["Ann", "Bo", "Chloé", "Dirk", "Jan Willem"]
LOG = [
    (1, "clue", ["Ann", "Chloé"]),
    (1, "clue", ["Bo", "Chloé"]),
    (1, "test", "Bo"),
    (2, "clue", ["Ann", "Jan Willem"]),
    (2, "clue", ["Chloé", "Dirk"]),
    (2, "test", "Dirk"),
    (3, "clue", "Ann"),
]


def beside(*columns, text=CLEAN):
    """`text` with more columns, each written from the top down."""
    return turned(turned(text) + "".join(f"\n{column}" for column in columns))


def headed(*rows):
    return "".join(f"{row}\n" for row in rows) + BODY


@pytest.fixture
def imported(write):
    return lambda content, **options: import_sheet(write(content, "sheet.csv"), **options)


def log_of(found):
    entries = tomllib.loads(found.text).get("log", [])
    keys = ("who", "out", "unseen", "likelihoods")
    return [
        (each["episode"], each["kind"], next(each[key] for key in keys if key in each)) for each in entries
    ]


NINE = range(9)
ROWS = [row.split(",") for row in BODY.splitlines()]
LAYOUTS = {
    "clean": CLEAN,
    "upper case": HEADER.upper() + BODY.replace(",m", ",M").replace(",k", ",P").replace(",x", ",X"),
    "spaces": CLEAN.replace(",", " , "),
    "words": CLEAN.replace(",m", ",Mol").replace(",x", ",uit"),
    "a title": "Wie is de Mol?\nAflevering 3: de stand,door Ann\n\n" + CLEAN,
    "a margin": "\n" + "".join(f",,{row}\n" for row in CLEAN.splitlines()),
    "empty rows": CLEAN.replace("\n", "\n,,,\n"),
    "short rows": CLEAN.replace("m,x,x,x,x,x,x", "m,x").replace("o,x,x,x", "o,x"),
    "rows that just stop": CLEAN.replace(",x", ""),
    "dashes for leavers": CLEAN.replace(",x", ",-"),
    "only m and x": CLEAN.replace(",k", ",").replace(",o,", ",,"),
    "an o dragged down": beside("o41,o,o,o,o,o"),
    "marks after names": CLEAN.replace("Bo", "Bo (x?)").replace("Dirk", "Dirk - uit").replace("Ann", "Ann*"),
    "numbered names": "".join(f"{at or '#'},{row}\n" for at, row in enumerate(CLEAN.splitlines())),
    "newest first": "".join(",".join(row.split(",")[::-1]) + "\n" for row in CLEAN.splitlines()),
    "no header": BODY,
    "no corner": CLEAN.replace("Kandidaat", ""),
    "a repeated header": CLEAN.replace("Dirk", HEADER + "Dirk"),
    "Task1": headed("Name," + ",".join(f"Task{at + 1}" for at in NINE)),
    "o1": headed("Naam," + ",".join(f"o{at + 1}" for at in NINE)),
    "1": headed("Naam," + ",".join(f"{at + 1}" for at in NINE)),
    "1, 2, 3, 1": headed("Naam," + ",".join(f"Opdracht {at % 3 + 1}" for at in NINE)),
    "dates": headed("Naam," + ",".join(f"{at + 10}-01-2024" for at in NINE)),
    "named tasks": headed(",Boats,Laser game,Punten pakken,Quiz,Maze,Bridge,Market,Tower,Train"),
    "two rows": headed(",Afl. 1,,,Afl. 2,,,Afl. 3,,", "Naam,1,2,3,1,2,3,1,2,3"),
    "two numbered rows": headed("Aflevering,1,1,1,2,2,2,3,3,3", "Opdracht,A,B,C,A,B,C,A,B,C"),
    "merged numbers": headed("Aflevering,1,,,2,,,3,,", "Naam" + ",Opdracht 1,Opdracht 2,Opdracht 3" * 3),
    "tasks that recur": headed("Aflevering,1,,,2,,,3,,", "Naam" + ",Vlot,Kerk,Markt" * 3),
    "merged alone": headed("Naam,Aflevering 1,,,Aflevering 2,,,Aflevering 3,,"),
    "a row of task names": headed(HEADER.strip(), ",Boats,Maze,Quiz,Tower,,,,,"),
    "totals": beside("Totaal,3,1,3,1,1", "Score,0.4,0,0.4,0,0.2", ",3,1,3,1,1")
    + "\nAantal m,2,0,2,2,2,0,1,0,0",
    "Excel's hint": "sep=,\n" + CLEAN,
    "a table for each episode": "\n".join(
        f"Aflevering {at + 1},Boot,Quiz,Bus\n"
        + "".join(",".join([row[0], *row[1 + 3 * at : 4 + 3 * at]]) + "\n" for row in ROWS)
        for at in range(3)
    ),
    "a title in each table": "\n".join(
        f"Aflevering {at + 1}\nTitel {'ABC'[at]}\nNaam,Boot,Quiz,Bus\n"
        + "".join(",".join([row[0], *row[1 + 3 * at : 4 + 3 * at]]) + "\n" for row in ROWS)
        for at in range(3)
    ),
    "a line for each cell": "afl,opdracht,naam,code\n"
    + "".join(f"{at // 3 + 1},{'ABC'[at % 3]},{row[0]},{row[at + 1]}\n" for at in NINE for row in ROWS),
    "kisses and a plus": beside("Opmerking,xx,,+,,"),
    "a kind for each task": turned(headed("Aflevering,1,1,1,2,2,2,3,3,3", "Soort" + ",Geld,Joker,Quiz" * 3)),
    "a list by name": "naam,afl,opdracht,code\n"
    + "".join(f"{row[0]},{at // 3 + 1},{at % 3 + 1},{row[at + 1]}\n" for row in ROWS for at in NINE),
    "its own odds": beside("Mol%,40%,0%,40%,0%,20%"),
    "exemptions": beside("Vrijstelling,ja,nee,nee,ja,nee", "Joker,,,1,,2"),
    "remarks that end like an exit": beside("Opmerking,gaf zijn joker weg,,viel bijna af,,2x")
    + "\nAnn liep weg",
    "a row of money": CLEAN + "geld,500,0,1250,750,0,300,100",
    "a word of its own for leavers": CLEAN.replace("m,x,x,x,x,x,x", "m,RIP").replace("o,x,x,x", "o,RIP"),
    "three letters in a cell": "Naam,Afl 1,Afl 2,Afl 3\n" + re.sub(r",(\w),(\w),(\w)", r",\1 \2 \3", BODY),
    "facts": beside("Geslacht,v,m,v,m,m", "Leeftijd,30,41,52,28,33", "Beroep,actor,chef,singer,poet,pilot"),
    "notes": beside("Opmerking,too keen,,,left early,")
    + "\n\nAnn was the treasurer in the first two episodes",
    "a legend below": CLEAN + "\nLegenda\nm,mole's group\nk,another\nleft,x",
    "a bare legend below": CLEAN + "\nmole's group,m\nanother,k\n\nx = has left",
    "a legend above": "m,mole's group\nk,another\nx,has left\n\n" + CLEAN,
    "a legend beside": beside("", ",m,k,o,x", ",mole's group,another,nothing,has left"),
    "worked-out figures below": CLEAN + "\n" + HEADER + "Ann,0.3,0.3,0.2\nBo,0.2,0.2,0.3\n",
    **{
        style: headed("Naam," + ",".join(style.format(at // 3 + 1, at % 3 + 1) for at in NINE))
        for style in (
            "o-{}-{}",
            "{}.{}",
            "Afl. {}",
            "Episode {} task {}",
            "A{}O{}",
            "S24E0{}",
            "Opdracht {}.{}",
        )
    },
}


@pytest.mark.parametrize("save", SAVED)
@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_season(imported, layout, save):
    found = imported(SAVED[save](LAYOUTS[layout]))
    assert tomllib.loads(found.text)["candidates"] == CAST
    assert log_of(found) == LOG


@pytest.mark.parametrize(
    ("header", "tasks", "episodes"),
    [
        ("o11,o21,o22,o101", 3, [1, 2, 2, 10]),
        ("Task1,Task2,Task3,Task4", 2, [1, 1, 2, 2]),
        ("Task1,Task2,Task4,Task7", 3, [1, 1, 2, 3]),
        ("o9,o10,o11,o12", 3, [3, 4, 4, 4]),
        ("Afl. 1,Afl. 2,Quiz,Afl. 4", 1, [1, 2, 2, 4]),
        ("o01,o10,o11,o21", 3, [0, 1, 1, 2]),
        ("o11,t1,o21,e2", 3, [1, 1, 2, 2]),
        ("o11,o12,o13,o14", 3, [1, 1, 1, 1]),
        ("Task01,Task02,Task04,Task05", 3, [1, 1, 2, 2]),
        ("Afl 1: Boats,Maze,Quiz,Tower", 3, [1, 1, 1, 1]),
        ("1a,1b,2a,3a", 3, [1, 1, 2, 3]),
        ("Opdr 1,Opdr 2,Opdr 1,Opdr 1", 3, [1, 1, 2, 3]),
        ("Boats (afl 2),Maze (afl 2),3e aflevering,week 5", 3, [2, 2, 3, 5]),
        ("Afl. 1,,Afl. 2,\n,Boats,Maze,Quiz,Tower", 3, [1, 1, 2, 2]),
    ],
)
def test_episodes_come_from_the_headings_or_are_counted(imported, header, tasks, episodes):
    found = imported(f"Name,{header}\nAnn,m,m,m,m\nBo,k,k,k,k", tasks=tasks)
    assert [episode for episode, *_ in log_of(found)] == episodes


def test_a_letter_after_an_x_is_a_return(imported):
    found = imported("Name,o11,o21,o22,o31,o41\nAnn,o,x,x,m,x\nBo,o,o,x,k,o\nCy,o,o,x,k,o")
    assert log_of(found) == [(1, "test", "Ann"), (3, "return", "Ann"), (3, "clue", "Ann"), (3, "test", "Ann")]
    assert "Came back: Ann in episode 3." in found.summary


def test_a_leaver_counts_before_the_next_episode_is_filled_in(imported):
    assert log_of(imported("Name,o11,o21,o22\nAnn,m,x,x\nBo,k\nCy,k")) == [
        (1, "clue", "Ann"),
        (1, "test", "Ann"),
    ]


def test_a_gap_is_no_exit(imported):
    found = imported("Name,o11,o12,o13\nAnn,m,,k\nBo,k,m,\nCy,k,k,m\nDirk,k,k,x")
    assert [who for _, kind, who in log_of(found) if kind == "test"] == ["Dirk"]


def test_someone_who_never_got_an_m_is_still_a_candidate(imported):
    found = imported("Name,o11,o12\nAnn\nBo,m\nCy,,m\nDirk")
    assert tomllib.loads(found.text)["candidates"] == ["Ann", "Bo", "Cy", "Dirk"]


def test_brackets_stay_where_they_tell_namesakes_apart(imported):
    found = imported("Name,o11,o21\nJan (B),m,k\nJan (V) (x),k,x\nMalcolm X,k,m\nA,k,k\nAge,k,k\n't Hart,k,k")
    assert tomllib.loads(found.text)["candidates"] == [
        "Jan (B)",
        "Jan (V)",
        "Malcolm X",
        "A",
        "Age",
        "'t Hart",
    ]


@pytest.mark.parametrize(("later", "episode", "settles"), [("x,x", 2, True), ("k,x", 2, None)])
def test_unseen_screens_are_settled_only_by_a_prompt_exit(imported, later, episode, settles):
    found = imported(f"Name,o11,o12,o21,o31\nAnn,a,a,{later}\nBo,a,a,o,o\nCy,o,o,o,o\nDirk,o,o,o,o")
    assert log_of(found) == [(1, "test", ["Ann", "Bo"]), (episode, "test", "Ann")]
    assert tomllib.loads(found.text)["log"][1].get("settles") == settles


@pytest.mark.parametrize("column", ["0.6;0.3;0.1", "0,6;0,3;0,1", "60%;30 %;10%", "60;30;10", "3/5;.3;1/10"])
def test_a_column_of_chances_is_an_observation(imported, column):
    ann, bo, cy = column.split(";")
    found = imported(f"Name;o11;o21\nAnn;o;{ann}\nBo;o;{bo}\nCy;o;{cy}\nDirk;o;x")
    assert log_of(found) == [(1, "test", "Dirk"), (2, "observation", {"Ann": 0.6, "Bo": 0.3, "Cy": 0.1})]


@pytest.mark.parametrize("save", [str, turned])
def test_a_sheet_of_chances_alone_marks_its_leavers_with_zeros(imported, save):
    found = imported(
        save("Name,Afl 1,Afl 2,Afl 3\nAnn,0.5,0.7,0.5\nBo,0.3,0.3,0.5\nCy,0.2,0,0"), read_as="tasks"
    )
    assert log_of(found)[1:] == [(1, "test", "Cy"), (2, "observation", {"Ann": 0.7, "Bo": 0.3})]


@pytest.mark.parametrize(
    ("sheet", "message"),
    [
        (CLEAN.replace("Chloé,m,o,m", "Chloé,m,o,q"), 'cell D4: "q" is neither'),
        (turned(CLEAN.replace("Bo,k", "Bo,m?")), 'cell C2: "m?" is neither'),
        ("Title\n\n" + CLEAN.replace("Bo,k", "Bo,#REF!"), "cell B5"),
        (CLEAN.replace("Bo,k,o,m,x,x,x,x,x,x", "Bo,q,z"), "cell B3"),
        (CLEAN.replace("Bo,k", "Bo,0.5"), 'cell B3: "0.5" is a number in a task that has letters'),
        (CLEAN.replace("Dirk", "ann"), 'cell A5: "ann" is also in cell A2'),
        (CLEAN.replace("Dirk", ""), "cell A5: these letters have no name"),
        (CLEAN.replace("o23", "o13"), 'cell G1: "o13" is in episode 1, but follows episode 2'),
        (CLEAN.replace("o33", "Afl. 999"), "cell J1"),
        ("Name,o11\nAnn,0.5\nBo,\nCy,0.2\nDirk,0.1", "cell B3"),
        ("Name,o11,o12\nAnn,m,3\nBo,k,1\nCy,k,2", 'cell C2: "3" is not a chance'),
        ("Name,o11,o12\nAnn,m,1\nBo,k,0\nCy,k,0", "cell C2: a task of ones and zeros"),
        ("Name,o11\n" + "".join(f"P{row},m\n" for row in range(101)), "cell A102"),
        ("o11,o12,o13\nm,k,o\nk,m,o\nk,k,o", "no table of candidates and tasks"),
        ("Name,Task4,Task1,Task2\nAnn,m,k,o\nBo,k,m,o", "cell C1"),
        ("", "no table of candidates and tasks"),
        (("m," * 400 + "\n") * 400, "past the limit of 100,000 cells"),
    ],
    ids=lambda value: value[-40:],
)
def test_what_is_unclear_names_its_cell(imported, sheet, message):
    with pytest.raises(MolehillError) as caught:
        imported(sheet)
    assert "sheet.csv: " in str(caught.value) and message in str(caught.value)


def test_the_tab_with_the_table_is_found_and_named(imported):
    legend, older = cells("mole's group,m\nanother,k"), cells(CLEAN.replace("Ann", "Eva"))
    book = xlsx({"Legend": legend, "Sums": cells("1\n" * 1001), "2025": cells(CLEAN), "2024": older})
    assert log_of(imported(book)) == LOG
    assert 'This is the tab "2025". Not read: "Legend", "Sums" and "2024".' in imported(book).summary
    assert "Eva" in imported(book, tab="2024").text


def test_a_tab_of_bare_numbers_gives_way_and_the_fullest_tab_gives_the_refusal(imported):
    pool, shares = cells("Wie,a1,a2\nPa,90,140\nMa,60,80"), cells("Wie,a1,a2\nAnn,60,70\nBo,40,30")
    assert "Ann" in imported(xlsx({"Pool": pool, "Stand": shares})).text
    chart = cells("Wie,1,2,3\nAnn,Safe,Safe,Safe\nBo,Safe,Safe,Out\nCy,Safe,Out")
    with pytest.raises(MolehillError, match="elimination chart"):
        imported(xlsx({"Notes": cells("Kept by Bo"), "Chart": chart}))


def test_the_command_says_what_it_understood_and_never_overwrites(molehill, write, tmp_path):
    sheet, season = write(beside("Totaal,3,1,3,1,1"), "sheet.csv"), tmp_path / "season.toml"
    status, text, _ = molehill("import", sheet, season, "--ratio", "2,0")
    said = " ".join(text.split())
    assert status == 0 and "5 candidates: Ann, Bo, Chloé, Dirk and Jan Willem." in said
    assert "Left: Bo in episode 1; Dirk in episode 2." in said
    assert "2 tasks are empty or not aired yet" in said and '"Totaal" (K1)' in said
    assert tomllib.loads(season.read_text("utf-8"))["log"][0]["tag"] == "group choice"
    odds = load_snapshot(season).timeline.odds
    assert odds == pytest.approx({"Ann": 8 / 18, "Bo": 0, "Chloé": 8 / 18, "Dirk": 0, "Jan Willem": 2 / 18})
    before = season.read_bytes()
    assert "exists already" in molehill("import", sheet, season)[2]
    assert season.read_bytes() == before


@pytest.mark.parametrize(
    "options", [["--ratio", "0"], ["--ratio", "much"], ["--tasks", "0"], ["--encoding", "x"]]
)
def test_a_bad_option_writes_nothing(molehill, write, tmp_path, options):
    status, _, error = molehill("import", write(CLEAN, "sheet.csv"), tmp_path / "season.toml", *options)
    assert status and error and not (tmp_path / "season.toml").exists()


def test_any_jumble_gives_a_season_or_a_message(imported):
    chooser, seasons = random.Random(1), 0
    words = [
        *"mmkkoxxa01-",
        "",
        "",
        "0.5",
        "60%",
        "50",
        "Ann",
        "Bo",
        "Naam",
        "o11",
        "Afl. 2",
        "Totaal",
        "(x)",
    ]
    for _ in range(400):
        rows = [row.split(",") for row in chooser.choice([*LAYOUTS.values()]).splitlines()]
        for row in chooser.choices(rows, k=chooser.choice([1, 3, 40])):
            row[chooser.randrange(len(row))] = chooser.choice(words)
        with suppress(MolehillError):
            seasons += "candidates" in imported("\n".join(map(",".join, rows[: chooser.randint(1, 12)]))).text
    assert seasons > 50


@needs_real_data
@pytest.mark.parametrize(
    ("name", "clues", "leavers"),
    [
        (
            "widm-2024.csv",
            12,
            {"Babs": 1, "Jip": 2, "Justin": 3, "Jeroen": 5, "Tooske": 6, "Rian": 7, "Kees": 8},
        ),
        ("widm-2024.xlsx", 7, {"Babs": 1, "Jip": 2, "Justin": 3}),
    ],
)
def test_two_fans_real_sheets(name, clues, leavers):
    log = log_of(import_sheet(SHARED_DATA / "sheets" / name))
    assert {who: episode for episode, kind, who in log if kind == "test"} == leavers
    assert len(log) == clues + len(leavers)


@pytest.mark.parametrize("days", ["06-01 13-01 20-01", "27-1 3-2 10-2"])
def test_dates_without_a_year_are_no_episodes(imported, days):
    assert log_of(imported(headed("Naam" + "".join(f",{day}" * 3 for day in days.split())))) == LOG


@pytest.mark.parametrize("mark", ["(x) afl 1", "X1", "- uit in afl. 1", "†", "x", "- de Mol", "= winnaar"])
def test_more_marks_after_a_name(imported, mark):
    assert log_of(imported(CLEAN.replace("Bo,", f"Bo {mark},"))) == LOG


def test_named_tasks_down_the_side_before_anyone_has_left(imported):
    found = imported(",Ann,Bo,Jan van Dijk\nGeld zoeken,m,k,m\nLaser,k,m,k\nDe kluis,k,k,m\n")
    assert log_of(found) == [
        (1, "clue", ["Ann", "Jan van Dijk"]),
        (1, "clue", "Bo"),
        (1, "clue", "Jan van Dijk"),
    ]
