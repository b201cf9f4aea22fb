"""Standings, ticks and suspicions, and the layouts that are refused. The casts are invented."""

import random
import re
from contextlib import suppress

import pytest
from driving import ENTER, RIGHT, TAB, watching
from made_up import clue, entry, toml
from workbooks import SAVED, cells, ods, turned, xlsx

from molehill import load, replay
from molehill.errors import MolehillError
from molehill.importing.season import import_sheet

BY_EPISODE = "naam,a1,a2,a3,a4\nAnn,30,35,40,30\nBo,25,25,30,25\nCy,15,20,30,45\nDirk,15,20,,\nEva,15,,,\n"
WEEKS = [(30, 25, 15, 15, 15), (35, 25, 20, 20, 0), (40, 30, 30, 0, 0), (30, 25, 45, 0, 0)]
NAMES = "Ann,Bo,Cy,Dirk,Eva"
SUSPECTS = """\
,Aflevering,Ann,Bo,Cy,Dirk,Eva,num_participants
0,De jungle,Bo,Eva,Dirk,Eva,Bo,5
1,Het feest,Bo,Eva,?,Eva,Dirk Bo,5
2,Het eiland,Eva,Eva,,x,Bo,4
"""
TICKS = "Kandidaat,Afl. 1,Afl. 2,Afl. 3\nAnn,x,,x\nBo,,x,\nCy,,,x\nDirk,x,,\nEva,,,\n"


def by_week(corner, labels, weeks=WEEKS, cell=str):
    rows = (",".join([label, *map(cell, week)]) for label, week in zip(labels.split(), weeks, strict=True))
    return "\n".join([f"{corner},{NAMES}", *rows])


def facts(season):
    return [(each.episode, each.kind, *each.named()) for each in season.log]


STANDINGS = {
    "by episode": BY_EPISODE,
    "with x": BY_EPISODE.replace(",,,", ",x,x,x").replace(",,", ",x,x"),
    "by date": by_week("datum", "2027-01-02 2027-01-09 2027-01-16 2027-01-23"),
    "newest first": by_week("datum", "23-1-2027 16-1-2027 9-1-2027 2-1-2027", WEEKS[::-1]),
    "months by name": by_week("datum", "2-jan 9-jan 16-jan 23-jan"),
    "month first": by_week("date", "1/2/27 1/9/27 1/16/27 1/23/27"),
    "bare numbers": by_week("aflevering", "1 2 3 4", cell="{}%".format),
    "fractions": by_week("", "week1 week2 week3 week4", cell=lambda share: str(share / 100)),
    "a title and a total": "De Mol 2027\n\n" + BY_EPISODE + "Totaal,100,100,100,100\n",
    "an average and ages": turned(turned(BY_EPISODE) + "\nGemiddeld,34,26,27,9,4\nLeeftijd,30,41,52,28,33"),
    "names on the right": "\n".join(",".join(row.split(",")[::-1]) for row in BY_EPISODE.splitlines()),
    "dashes and a change": turned(turned(BY_EPISODE.replace(",,", ",-,-")) + "\n+/-,-10,-5,+15"),
    "weeks to come": turned(turned(BY_EPISODE) + "\na5\na6,0,0,0,0,0"),
}


@pytest.mark.parametrize("save", SAVED)
@pytest.mark.parametrize("layout", STANDINGS)
def test_face_value_follows_weekly_standings(imported, layout, save):
    season, said = imported(SAVED[save](STANDINGS[layout]))
    # Each episode ends on its week's shares, without whoever has none in the next.
    for odds, week, after in zip(replay(season).by_episode[1:], WEEKS, [*WEEKS[1:], WEEKS[-1]], strict=True):
        staying = [share * bool(later) for share, later in zip(week, after, strict=True)]
        assert [sum(staying) * odds.get(name, 0) for name in NAMES.split(",")] == pytest.approx(staying)
    assert "These are standings" in said and "Left: Eva in episode 1; Dirk in episode 2." in said


def test_standings_that_lack_someone_from_the_start_are_from_after_each_test(imported):
    season, said = imported("Naam,a1,a2\nAnn,50,60\nBo,30,40\nCy,20,\nDi,,")
    assert "Left: Di in episode 1; Cy in episode 2." in said
    assert replay(season).by_episode[1] == pytest.approx({"Ann": 0.5, "Bo": 0.3, "Cy": 0.2, "Di": 0})


def test_a_week_before_the_first_is_the_start(imported):
    season, said = imported(
        "Wie,start,afl 1,afl 2\nAnn,25%,50%,60%\nBo,25%,30%,40%\nCy,25%,20%,0\nDi,25%,0,0"
    )
    assert "Left: Di in episode 1; Cy in episode 2." in said and replay(season).odds["Ann"] == pytest.approx(
        0.6
    )


def test_several_standings_in_a_week_are_one_episode(imported):
    season, _ = imported(by_week("datum", "2027-01-02 2027-01-05 2027-01-09 2027-01-12"))
    assert [each.episode for each in season.log if each.kind == "observation"] == [1, 1, 2, 2]


@pytest.mark.parametrize("zero", ["0%", "", "-"])
def test_a_zero_that_rises_again_is_a_small_chance(imported, zero):
    season, said = imported(f"Naam;Afl 1;Afl 2\nAnn;50%;10%\nBo;50%;20%\nDirk;{zero};70%")
    assert replay(season).odds == pytest.approx({"Ann": 0.1, "Bo": 0.2, "Dirk": 0.7})
    assert 0 < replay(season).by_episode[1]["Dirk"] < 0.005
    assert "a 0 counts as 0.5%: Dirk." in said


def test_a_zero_in_a_task_that_rises_again_rules_nobody_out(imported):
    season, said = imported("Name,o11,o12\nAnn,0.5,0.1\nBo,0,0.5")
    assert replay(season).odds["Bo"] == pytest.approx(0.0025 / 0.0525) and "0.5%: Bo." in said


def test_a_last_zero_is_no_exit_where_leavers_are_marked_otherwise(imported):
    season, _ = imported("Naam,a1,a2\nAnn,40,60\nBo,30,40\nCy,20,0\nDi,10,x")
    assert list(replay(season).now.game.left) == ["Di"]


def test_a_week_that_does_not_add_up_is_scaled_and_named(imported):
    season, said = imported(BY_EPISODE.replace("30,45", "30,25"))
    assert replay(season).odds["Ann"] == pytest.approx(30 / 80) and 'scaled: "a4"' in said


@pytest.mark.parametrize("headings", ["o11,o12", "Task1,Task2", "Boats,Maze", "Afl. 1,Afl. 1"])
def test_where_standings_and_tasks_both_fit_it_asks(imported, headings):
    sheet = f"Name,{headings}\nAnn,50%,20%\nBo,30%,50%\nCy,20%,30%"
    with pytest.raises(MolehillError, match=r"--as standings: .* --as tasks: "):
        imported(sheet)
    assert replay(imported(sheet, "--as", "standings")[0]).odds["Ann"] == pytest.approx(0.2)
    assert replay(imported(sheet, "--as", "tasks")[0]).odds["Ann"] == pytest.approx(10 / 31)


async def test_the_app_asks_too(write):
    sheet = write("Name,o11,o12\nAnn,50%,20%\nBo,30%,50%\nCy,20%,30%", "sheet.csv")
    async with watching() as viewer:
        await viewer.press("i")
        await viewer.paste(str(sheet))
        assert "What do cells such as" in await viewer.press(ENTER)
        assert "What do cells such as" in await viewer.press(ENTER)
        assert "These are standings" in await viewer.press(RIGHT, ENTER)
        await viewer.press(ENTER)
        assert replay(load(viewer.path)).odds["Ann"] == pytest.approx(0.2)


@pytest.mark.parametrize("options", [[], ["--face-value"]])
@pytest.mark.parametrize("region", ["C.UTF-8", "nl_BE.UTF-8"])
def test_molehills_own_export_comes_back(molehill, write, imported, monkeypatch, options, region):
    log = [clue("Ann", 3), entry("test", out="Bo"), entry("join", 2, who="Zoë"), clue("Cy", 7, 2)]
    log += [entry("test", 2, out="Di"), entry("return", 3, who="Bo"), entry("test", 4, out="Ann")]
    path = write(toml(*log, priors={"Ann": "10%"}))
    monkeypatch.setenv("LC_NUMERIC", region)
    molehill("export", path, "--format", "csv", "-o", sheet := path.with_suffix(".csv"), *options)
    rows = [
        row.replace(",", ".").split(";") if ";" in row else row.split(",")
        for row in sheet.read_text("utf-8-sig").splitlines()
    ]
    timeline = replay(imported(sheet.read_bytes())[0])
    for odds, row in zip(timeline.by_episode, rows[1:], strict=True):
        assert [odds.get(name, 0) for name in rows[0][1:]] == pytest.approx([float(c or 0) for c in row[1:]])
    assert timeline.now.game.left == replay(load(path)).now.game.left == {"Di": 2, "Ann": 4}


@pytest.mark.parametrize("save", SAVED)
@pytest.mark.parametrize(
    ("cell", "blank", "kind"), [("m", "", "clue"), ("x", "", "clue"), ("0.7", "0.4", "observation")]
)
def test_a_task_is_judged_by_its_cells(imported, save, cell, blank, kind):
    rows = ["Ann,#,#,_,#,_", "Bo,_,#,#,_,_", "Cy,#,_,_,#,#", "Dirk,_,_,#,_,#"]
    body = "\n".join(rows).replace("#", cell).replace("_", blank)
    season, _ = imported(
        SAVED[save]("Kandidaat,Lasergame,Geld of joker,Key hunt,Pot verdubbelen,Plaats delict\n" + body)
    )
    assert [each.kind for each in season.log] == [kind] * 5


@pytest.mark.parametrize("save", SAVED)
@pytest.mark.parametrize(
    ("tick", "blank"),
    [("x", ""), ("X", "-"), ("x", "o"), ("✓", ""), ("v", ""), ("✅", "❌"), ("TRUE", "FALSE"), ("ja", "nee")],
)
def test_ticks_are_clues(imported, save, tick, blank):
    head, *rows = [row.split(",") for row in TICKS.splitlines()]
    body = [",".join([name, *(tick if each else blank for each in ticks)]) for name, *ticks in rows]
    season, said = imported(SAVED[save]("\n".join([",".join(head), *body])))
    assert facts(season) == [(1, "clue", "Ann", "Dirk"), (2, "clue", "Bo"), (3, "clue", "Ann", "Cy")]
    assert f'Each "{tick}" makes someone 1.5 times as suspect' in said and len(season.candidates) == 5


@pytest.mark.parametrize(
    ("sheet", "ticked"),
    [
        ("Naam,Afl 1,Afl 2,Afl 3\nAnn,,x,x\nBo,,,x\nCy,,,\nDi,,,\nEva,,,", ["Ann", "Ann"]),
        ("Naam,o11,o12,o21\nAnn,m,x,m\nBo,x,m,x\nCy,m,m,x\nDi,k,k,k", ["Ann", "Bo", "Ann"]),
    ],
)
def test_an_x_that_may_be_no_exit_is_asked_about(imported, sheet, ticked):
    with pytest.raises(MolehillError, match=r"An x here could be .*--as exits"):
        imported(sheet)
    assert [each.who[0] for each in imported(sheet, "--as", "ticks")[0].log] == ticked
    assert "test" in [each.kind for each in imported(sheet, "--as", "exits")[0].log]


@pytest.mark.parametrize("save", SAVED)
@pytest.mark.parametrize("more", ["", "Wie verdenkt wie\n\n"])
def test_who_suspects_whom(imported, save, more):
    season, said = imported(SAVED[save](more + SUSPECTS))
    assert season.candidates == tuple(NAMES.split(","))
    assert facts(season)[5:] == [
        (2, "suspicion", "Ann", "Bo"),
        (2, "suspicion", "Bo", "Eva"),
        (2, "suspicion", "Dirk", "Eva"),
        (2, "suspicion", "Eva", "Dirk", "Bo"),
        (2, "test", "Cy", "Dirk"),
        (3, "suspicion", "Ann", "Eva"),
        (3, "suspicion", "Bo", "Eva"),
        (3, "suspicion", "Eva", "Bo"),
    ]
    assert "12 suspicions, up to episode 3" in said


@pytest.mark.parametrize("save", [str, turned])
@pytest.mark.parametrize(
    ("sheet", "message"),
    [
        (
            "Player,1,2,3\nAnn,Safe,Exempt,Winner\nBo,Safe,Safe,Mole\nCy,Safe,Out,\nEva,Out,,",
            "elimination chart",
        ),
        (
            "Naam,Afl 1,Afl 2,Afl 3\nAnn,Door,Door,Door\nBo,Door,Door,Door\nCy,Door,Afvaller,",
            "elimination chart",
        ),
        ("Name,Ep 1,Ep 2,Ep 3\nAnn,✓,✓,✓\nBo,✓,✓,✓\nCy,✓,✓,✗\nDi,✓,✗,", "elimination chart"),
        (
            "Poule,Afl 1,Afl 2,Afl 3\nPa,Ann,Ann,Bo\nMa,Bo,Bo,Bo\nOma,Cy,Di,Ann\nLuuk,Di,Ann,Cy",
            "table of words",
        ),
        ("Top 3,Nr 1,Nr 2,Nr 3\nAfl 1,Ann,Bo,Cy\nAfl 2,Bo,Ann,Di\nAfl 3,Ann,Di,Eva", 'such as "Ann"'),
        ("Wie,Ep 1,Ep 2,Ep 3\nAnn,Low,High,Low\nBo,Low,Low,High\nCy,High,Low,\nDi,Low,,", "table of words"),
        (
            "Naam,1,2,3\nAnn,groen,groen,groen\nBo,rood,,\nCy,groen,vrij,rood\nDi,groen,groen,groen\nEva,groen,groen,rood",
            "elimination chart",
        ),
        (
            "Wie,1,2,3,4\nAnn,ok,ok,ok,ok\nBo,rood,,,\nCy,ok,vrij,rood,\nDi,ok,ok,ok,rood\nEva,ok,ok,ok,ok",
            "elimination chart",
        ),
        (
            "Wie,Afl 1,Afl 2\nAnn,rood,geel\nBo,geel,geel\nCy,rood,rood\n\nrood = mol\ngeel = twijfel",
            "table of words",
        ),
        ("Geld,Afl 1,Afl 2\nAnn,€ 500,€ 0\nBo,€ 500,€ 100\nCy,€ 0,", 'such as "€ 500"'),
        (
            "Who,Ep 1,Ep 2,Verdict\nAnn,lost the map,lied,yes\nBo,slow,fine,no\nCy,bossy,cried,no",
            "table of words",
        ),
        (
            "Pool,Week 1,Week 2\nSam,Ann,Bo\nKim,Bo,Ann\nJo,Cy,Di\nTim,Ann,Ann",
            "whom they suspect in each week",
        ),
        (",Ann,Bo,Cy\nAnn,,x,x\nBo,x,,\nCy,,x,", "against each other"),
        ("Week,Sam,Kim\n1,Ann,Bo\n2,Ann,Cy\n3,Di,Bo", "whom they suspect in each week"),
        (SUSPECTS.replace("Dirk Bo", "Bo Drik"), '"Drik" is not a candidate. Did you mean "Dirk"?'),
        (BY_EPISODE.replace("35", ""), "Ann has no share in a week that does not add up"),
        (by_week("datum", "2-1-27 9-1-27 16-1-27 23-1-27").replace("40", "#REF!"), '"#REF!" is not a chance'),
        (BY_EPISODE.replace("35", "veel"), '"veel" is not a chance'),
    ],
)
def test_a_refusal_says_what_the_sheet_was_taken_for(imported, save, sheet, message):
    with pytest.raises(MolehillError) as caught:
        imported(save(sheet))
    assert message in str(caught.value)


def test_valid_utf_8_is_read_as_that(imported):
    season, said = imported("De Mol 🇧🇪,o11,o12\nZoë,m,k\nChloé,k,m\nBo,k,k\n")
    assert season.candidates == ("Zoë", "Chloé", "Bo") and "misspelt" not in said


def test_merged_cells_read_alike_in_ods_and_xlsx(imported):
    tabs = {"Notes": cells("Kept by Bo"), "A": cells("Naam,o11,o12\nAnn,m,k\nBo,,m\nCy,k,m\nDi,,k")}
    from_ods, from_xlsx = (
        imported(ods(tabs, spanned={"B2": 2, "B4": 2})),
        imported(xlsx(tabs, ["B2:B3", "B4:B5"])),
    )
    assert facts(from_ods[0]) == facts(from_xlsx[0]) == [(1, "clue", "Ann", "Bo"), (1, "clue", "Bo", "Cy")]


def test_points_on_a_few_favourites_send_nobody_home(imported):
    season, _ = imported("Inzet,Afl 1,Afl 2\nAnn,60,70\nBo,40,30\nCy,0,0\nDi,0,0\nEva,0,0")
    assert not replay(season).now.game.left


def test_weekly_numbers_that_do_not_add_up_are_asked_about(imported):
    votes = "Naam,Afl 1,Afl 2\nAnn,5,12\nBo,3,7\nCy,0,1"
    with pytest.raises(MolehillError, match="--as standings"):
        imported(votes)
    assert replay(imported(votes, "--as", "standings")[0]).odds["Ann"] == pytest.approx(0.6)


def test_any_jumble_gives_a_season_or_a_message(imported):
    chooser, seasons = random.Random(1), 0
    words = ["", "", "0", "x", "m", "100", "?", "Ann", "Bo", "Afvaller", "Status", "Afl 2", "✓", "-5", "0.5"]
    for _ in range(300):
        rows = [row.split(",") for row in chooser.choice([*STANDINGS.values(), SUSPECTS, TICKS]).splitlines()]
        for row in chooser.choices(rows, k=chooser.choice([1, 3, 20])):
            row[chooser.randrange(len(row))] = chooser.choice(words)
        reading = chooser.choice(
            [
                [],
                [],
                ["--as", "standings"],
                ["--as", "tasks"],
                ["--as", "ticks"],
                ["--as", "points"],
                ["--as", "ranks"],
                ["--as", "opinions"],
            ]
        )
        with suppress(MolehillError):
            seasons += bool(imported("\n".join(map(",".join, rows[: chooser.randint(2, 9)])), *reading))
    assert seasons > 50


@pytest.mark.parametrize("save", SAVED)
@pytest.mark.parametrize("extra", ["Not sure,10%,8%\nResponses,412,530", "Weet niet,10%,8%", "Other,10%,8%"])
def test_the_other_rows_of_a_poll_are_no_candidates(imported, save, extra):
    sheet = f"Poll,Ep 1,Ep 2\nAnn,40%,46%\nBo,30%,23%\nCy,20%,23%\n{extra}"
    season, said = imported(SAVED[save](sheet), "--as", "standings")
    assert replay(season).odds == pytest.approx({"Ann": 0.5, "Bo": 0.25, "Cy": 0.25})
    assert extra.split(",")[0] in said.partition("Skipped")[2]


def test_two_who_happen_to_add_up_stay_in_the_cast(imported):
    sheet = "Naam,Afl 1,Afl 2\nAnn,50%,70%\nBo,40%,40%\nCy,30%,20%\nDi,70%,80%"
    assert imported(sheet, "--as", "standings")[0].candidates == ("Ann", "Bo", "Cy", "Di")


@pytest.mark.parametrize("save", SAVED)
def test_a_list_with_a_line_for_each_candidate_and_week(imported, save):
    lines = [
        f"{at},{n},{share},"
        for at, week in enumerate(WEEKS, 1)
        for n, share in zip(NAMES.split(","), week, strict=True)
    ]
    sheet = "Week,Naam,Kans,Opmerking\n" + "\n".join(line for line in lines if not line.endswith(",0,"))
    season, said = imported(SAVED[save](sheet.replace("1,Eva,15,", "1,Eva,15,afgevallen")))
    assert replay(season).odds == pytest.approx({"Ann": 0.3, "Bo": 0.25, "Cy": 0.45, "Dirk": 0, "Eva": 0})
    assert "Left: Eva in episode 1; Dirk in episode 2." in said


def test_a_list_of_who_suspects_whom(imported):
    sheet = "Afl,Wie,Verdenkt\n1,Ann,Bo\n1,Bo,Cy\n1,Cy,Bo\n2,Ann,Bo\n2,Ann,Cy\n2,Bo,Ann\n2,Cy,Ann"
    season, _ = imported(sheet)
    assert "Left: Cy in episode 2." in imported(f"{sheet}\n\nAfvallers: Cy (2)")[1]
    assert facts(season)[2:4] == [(1, "suspicion", "Cy", "Bo"), (2, "suspicion", "Ann", "Bo", "Cy")]


def test_a_table_for_each_friend_is_not_cut_off_after_the_first(imported):
    table = ",Afl 1,Afl 2\nAnn,3,0\nBo,0,4\nCy,2,3\n"
    with pytest.raises(MolehillError, match="several lines for each candidate"):
        imported(f"Sam{table}\nKim{table}")


@pytest.mark.parametrize("cell", ["suspects {}", "→ {}"])
def test_a_word_that_every_cell_has_is_no_part_of_it(imported, cell):
    sheet = "Wie,Afl 1,Afl 2,Afl 3\nAnn,Bo,Cy,Bo\nBo,Di,Ann,Ann\nCy,Ann,Bo,Di\nDi,Cy,Bo,Bo"
    wordy = re.sub(r"(?<=,)\w+\b(?! )", lambda name: cell.format(name[0]), sheet)
    assert facts(imported(wordy)[0]) == facts(imported(sheet)[0])


def test_a_remark_among_suspects_is_skipped_and_named(imported):
    season, said = imported(
        SUSPECTS.replace("jungle,Bo", "jungle,not shown").replace("Dirk Bo", "Dirk Bo (?)")
    )
    assert facts(season) == facts(imported(SUSPECTS)[0])[1:]
    assert '"not shown" (C2)' in said and '"(?)" (G3)' in said


def test_the_summary_gives_the_leaders_as_far_as_the_viewer_has_watched(write):
    sheet = write(BY_EPISODE, "sheet.csv")
    assert "alone: Cy 45%, Ann 30% and Bo 25%." in " ".join(import_sheet(sheet).summary)
    assert "alone: Ann 44%, Bo 31% and Cy 25%." in " ".join(import_sheet(sheet, watched=2).summary)
    assert not any("alone" in each for each in import_sheet(sheet, watched=0).summary)


def test_the_summary_keeps_later_zeros_and_remarks_to_itself(write):
    sheet = write(
        "Naam,a1,a2,a3\nAnn,40,60,50\nBo,30,40,40\nCy,30,0,10\n\nBo biechtte op in de finale", "s.csv"
    )
    whole, early = (" ".join(import_sheet(sheet, watched=each).summary) for each in (None, 1))
    assert "biechtte" in whole and "0.5%: Cy" in whole
    assert "biechtte" not in early and "0.5%" not in early and "A6" in early


async def test_a_long_summary_is_whole_and_another_file_is_asked_about_anew(write):
    names = [
        f"{name} van der Steenhoven"
        for name in ["Ann", "Bo", "Cy", "Di", "Eva", "Fay", "Gus", "Hal", "Ida", "Jo"]
    ]
    rows = [
        ",".join([name, *"mk"[at % 2] * (at + 1), *"x" * (9 - at), "3", "ja"])
        for at, name in enumerate(names)
    ]
    text = "\n".join(["Naam," + ",".join(f"Afl {at + 1}" for at in range(10)) + ",Totaal,Favoriet", *rows])
    async with watching() as viewer:
        await viewer.press("i")
        await viewer.paste(str(write(text, "sheet.csv")))
        assert "Enter again starts" in await viewer.press(ENTER, "9", ENTER)
        write(text, "sheet.csv2")
        assert "Watched up to" not in await viewer.press(TAB, "\x1b[F", "2")
        assert "Type the last episode" in await viewer.press(ENTER)
