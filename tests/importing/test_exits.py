"""Who left, in the many ways in which a sheet says so. The casts are invented."""

import pytest
from workbooks import SAVED

from molehill import replay

TICKS = "Naam,Afl 1,Afl 2,Afl 3,{}\nAnn,v,,v,{}\nBo,,v,v,{}\nCy,,v,,{}\nDi,v,,,{}\nEva,,,v,{}"
SHARES = "Naam,Afl 1,Afl 2,Afl 3\nAnn,30,40,50\nBo,20,20,30\nCy,20,20,\nDi,10,,\nEva,20,20,20\n"


def left(season):
    return replay(season).now.game.left


@pytest.mark.parametrize("save", SAVED)
@pytest.mark.parametrize(
    "sheet",
    [
        ",Afl 1,Afl 2\nAnn,40,50\nBo,30,30\nCy,20,20\nDi,10,\nAfvaller,Di,Cy",
        "Afl,Ann,Bo,Cy,Di,Afvaller\n1,Bo,Ann,Di,Cy,Di\n2,Cy,Cy,Ann,,Cy",
        "Naam,Afgevallen in,o11,o12,o21\nAnn,,m,k,m\nBo,,k,m,k\nCy,afl 2,m,k,k\nDi,afl 1,k,m,",
        "Name,Status,Ep 1,Ep 2,Ep 3\nAnn,in,v,,v\nBo,in,,v,\nCy,out,,v,\nDi,out,v,,",
        "Name,o11,o21\nAnn,m,k\nBo,k,m\nCy (out ep 2),m,m\nDi (uit in afl. 1),m,",
        "Wie,Afl 1,Afl 2,Afl 3\nAnn,Bo,Cy,Bo\nBo,Di,Ann,Ann\nCy,Ann,Bo,-\nDi,Cy,-,-\nEva,Bo,Bo,Ann",
        "Wie,Afl 1,Afl 2,Afl 3\nAnn,ja,nee,ja\nBo,nee,ja,nee\nCy,nee,ja,\nDi,ja,,",
    ],
    ids=[
        "a row",
        "a column",
        "a column of episodes",
        "a status",
        "after the name",
        "silence",
        "no more answers",
    ],
)
def test_exits_count_wherever_the_sheet_states_them(imported, save, sheet):
    assert replay(imported(SAVED[save](sheet))[0]).now.game.left == {"Di": 1, "Cy": 2}


def test_silence_is_no_exit_where_others_are_silent_too(imported):
    season, _ = imported("Wie,Afl 1,Afl 2\nAnn,Bo,Di\nBo,Cy,Ann\nCy,Ann,\nDi,Bo,\nEva,Bo,Bo")
    assert not replay(season).now.game.left


@pytest.mark.parametrize("save", SAVED)
@pytest.mark.parametrize(
    "column",
    [
        "Eruit,,,afl 2,afl 1,",
        "Tot en met,,,2,1,",
        "Eruit?,nee,nee,ja,ja,nee",
        "Nog in het spel?,ja,ja,nee,nee (afl 1),ja",
        "Notitie,te fanatiek,,rood scherm afl 2,naar huis,",
    ],
)
def test_a_column_of_leavers_under_any_heading(imported, save, column):
    season, _ = imported(SAVED[save](TICKS.format(*column.split(","))), "--as", "ticks")
    assert left(season) == {"Di": 1, "Cy": 2}
    assert sum(each.kind == "clue" for each in season.log) == 3


@pytest.mark.parametrize(
    "column", ["Vrijstelling,,,x,x,", "Totaal,,,2,1,", "Jokers,1,,2,1,", "Woont,uit Gent,,uit Mol,uit Lier,"]
)
def test_a_column_that_only_looks_like_one_of_leavers(imported, column):
    assert not left(imported(TICKS.format(*column.split(",")), "--as", "ticks")[0])


@pytest.mark.parametrize("save", SAVED)
@pytest.mark.parametrize(
    "below",
    [
        "Naar huis,Di,Cy,Eva",
        "\nAfvallers:,Di (afl. 1),Cy (afl. 2),Eva (afl. 3)",
        "\nAfvallers\nAfl 1,Di\nAfl 2,Cy\nAfl 3,Eva",
    ],
)
def test_leavers_below_the_table_count_up_to_the_last_week(imported, save, below):
    if save == "turned" and below.startswith("\n"):
        below = "Executed,Di,Cy,Eva"
    assert left(imported(SAVED[save](SHARES + below))[0]) == {"Di": 1, "Cy": 2, "Eva": 3}


@pytest.mark.parametrize(
    "row",
    [
        "Mijn mol,Di,Ann,Bo",
        "Mijn verdachte,Di,Cy,Ann",
        "Gok afvaller,Di,Ann,Bo",
        "Penningmeester,Ann,Cy,Eva",
        "Koploper,Ann,Ann,Ann",
    ],
)
def test_a_row_of_other_names_sends_nobody_home(imported, row):
    season, said = imported(SHARES + row)
    assert set(left(season)) == {"Di", "Cy"} and ("Skipped" in said or "but kept in: Ann" in said)


@pytest.mark.parametrize("save", SAVED)
@pytest.mark.parametrize(("heading", "last"), [("Executed", {"Ann": 3}), ("Doei", {})])
def test_the_leavers_in_a_sheet_of_suspicions_are_no_speaker(imported, save, heading, last):
    weeks = "1,Cy,Cy,Di,Ann,Bo,Eva\n2,Cy,Di,Di,Cy,,Bo\n3,Di,,Ann,Cy,,Ann"
    season, _ = imported(SAVED[save](f"Episode,Ann,Bo,Cy,Di,Eva,{heading}\n{weeks}"))
    assert len(season.candidates) == 5 and left(season) == {"Eva": 1, "Bo": 2} | last


@pytest.mark.parametrize(
    ("name", "episode"),
    [
        ("Eva †", 3),
        ("† Eva", 3),
        ("Eva (eliminated)", 3),
        ("Eva (exit afl 3)", 3),
        ("Eva (won afl 3)", None),
        ("Eva (bijna eruit)", None),
        ("Eva (vanaf afl 1)", None),
    ],
)
def test_a_mark_at_a_name_counts_though_the_row_goes_on(imported, name, episode):
    assert left(imported(SHARES.replace("Eva", name))[0]).get("Eva") == episode


@pytest.mark.parametrize("word", ["eliminated", "bye now", "🔴", "ligt eruit"])
@pytest.mark.parametrize(("first", "gone"), [("✓", {"Di": 1, "Cy": 2}), ("{}", {"Fay": 1, "Di": 2, "Cy": 3})])
def test_a_mark_in_the_first_week_shows_that_marks_stand_in_the_week_of_the_exit(imported, word, first, gone):
    sheet = f"Name,Ep 1,Ep 2,Ep 3\nAnn,✓,✗,✓\nBo,✗,✓,✗\nCy,✗,✓,{word}\nDi,✓,{word},\nEva,✗,✗,✓\nFay,"
    assert left(imported(sheet + first.format(word) + ",✓,✓" * (first == "✓"))[0]) == gone


def test_dashes_at_the_end_of_rows_are_exits_where_empty_cells_say_nothing(imported):
    sheet = "Naam,Afl 1,Afl 2,Afl 3\nAnn,v,,v\nBo,,v,\nCy,,v,-\nDi,v,-,-"
    assert left(imported(sheet)[0]) == {"Di": 1, "Cy": 2}


def test_a_list_of_leavers_beside_the_table(imported):
    sheet = "Naam,o11,o21,,Afl,Naar huis\nAnn,m,k,,1,Di\nBo,k,m,,2,Cy\nCy,m,k\nDi,k,x"
    assert left(imported(sheet)[0]) == {"Di": 1, "Cy": 2}


def test_silence_is_no_exit_where_the_sheet_lists_its_leavers(imported):
    sheet = "Wie,Afl 1,Afl 2,Afl 3\nAnn,Bo,Cy,Bo\nBo,Di,Ann,Ann\nCy,Ann,Bo\nDi,Cy\nEva,Bo\nFay,Bo,Bo,Ann"
    assert left(imported(sheet + "\nAfvaller,Di,Cy")[0]) == {"Di": 1, "Cy": 2}


@pytest.mark.parametrize("save", SAVED)
@pytest.mark.parametrize(
    "note",
    [
        "Lag er bijna uit in aflevering 3",
        "Gaat volgende week naar huis",
        "Di kwam er niet uit",
        "Die liep weg",
    ],
)
def test_a_remark_sends_nobody_home(imported, save, note):
    beside, below = (
        TICKS.format("Notitie", *[note] * 5),
        TICKS.format(*[""] * 6) + f"\nNotitie,{note},,{note}",
    )
    for sheet in (beside, below):
        assert not left(imported(SAVED[save](sheet), "--as", "ticks")[0])


@pytest.mark.parametrize("save", SAVED)
def test_a_note_that_lists_leavers_counts_wherever_it_stands(imported, save):
    sheet = TICKS.format(*[""] * 6) + "\n\nOut: Di ep 1"
    assert left(imported(SAVED[save](sheet), "--as", "ticks")[0]) == {"Di": 1}


def test_someone_who_only_leaves_in_a_list_is_still_in_the_cast(imported):
    lines = "1,Ann,fell,2\n1,Bo,won,1\n1,Di,ELIMINATED,\n2,Ann,lied,3\n2,Cy,hid,1\n2,Bo,ran,1\n2,Ann,fell,1"
    assert left(imported("Ep,Who,What,Points\n" + lines, "--as", "points")[0]) == {"Di": 1}


def test_a_table_for_each_episode_may_end_with_its_leaver(imported):
    first = "Aflevering 1\nNaam,Boot,Quiz\nAnn,m,k\nBo,k,m\nCy,k,k\nDi,m,m\nAfvaller: Di\n"
    second = "Aflevering 2\nNaam,Bus,Trein\nAnn,m,k\nBo,k,m\nCy,k,k\nAfvaller: Cy"
    assert left(imported(first + second)[0]) == {"Di": 1, "Cy": 2}


def test_an_empty_last_cell_is_no_exit_where_leavers_are_marked(imported):
    sheet = "Naam,Afl 1,Afl 2,Afl 3\nAnn,40,50,70\nBo,20,30,30\nCy,20,20,\nDi,20,eruit,"
    assert left(imported(sheet)[0]) == {"Di": 1}


def test_a_legend_beside_the_table_is_no_task_and_sends_nobody_home(imported):
    rows = ["Wie,Boot,Quiz,Bus,Trein,,m,molgroep", "Ann,m,k,x,x,,k,andere groep", "Bo,k,m,k,m,,x,naar huis"]
    season, _ = imported("\n".join([",Afl 1,,Afl 2,", *rows, "Cy,m,k,m,k"]))
    assert [each.kind for each in season.log] == ["clue", "clue", "test", "clue", "clue"]


@pytest.mark.parametrize(
    ("row", "gone"), [("20,0,0,†", {"Cy": 3}), ("20,0,10,0", {}), ("20,0,,", {"Cy": 2}), ("0,0,0,0", {})]
)
def test_no_points_is_no_exit(imported, row, gone):
    sheet = f"Inzet,Afl 1,Afl 2,Afl 3,Afl 4\nAnn,40,100,200,500\nBo,40,40,80,140\nCy,{row}"
    assert left(imported(sheet, "--as", "standings")[0]) == gone
