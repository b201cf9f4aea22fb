"""Sheets whose cells do not say what they mean, so that the viewer is asked. The casts are invented."""

import re

import pytest
from driving import ENTER, RIGHT, watching
from workbooks import SAVED

from molehill import load, replay
from molehill.errors import MolehillError

RANKS = "Name,Week 1,Week 2\nAnn,2,1\nBo,1,2\nCy,3,4\nDi,4,3"
SHEETS = {
    "ranks": RANKS,
    "betting odds": "Name,Week 1,Week 2\nAnn,4.0,1.5\nBo,3.5,3.0\nCy,6.0,6.0\nDi,9.0,out",
    "votes by date": "Date,Ann,Bo,Cy,Votes\nJan 9,12,8,5,25\nJan 16,20,7,14,41\nJan 23,30,15,5,50",
    "counts": "Naam,Afl 1,Afl 2,Samen\nAnn,2,2,4\nBo,0,1,1\nCy,1,0,1",
    "tallies": "Naam,Afl 1,Afl 2\nAnn,II,II\nBo,,I\nCy,I,",
    "crosses": "Naam,Afl 1,Afl 2\nAnn,xx,xx\nBo,,x\nCy,x,",
    "moles": "Naam,Afl 1,Afl 2\nAnn,🐀🐀,🐀🐀\nBo,,🐀\nCy,🐀,",
    "votes in words": "Wie,Afl 1,Afl 2\nAnn,7 votes,6 votes\nBo,2 votes,3 votes\nCy,4 votes,2 votes",
    "plus and minus": "Naam,Opdr 1,Opdr 2,Saldo\nAnn,++,+,3\nBo,-,+,0\nCy,+/-,--,-2",
    "ones and zeros": "Name,E1 T1,E1 T2\nAnn,1,1\nBo,0,1\nCy,0,0",
    "friends": "Naam,Sam,Kim\nAnn,50,100\nBo,30,0\nCy,20,0\nDi,0,0",
    "friends, and a leaver": "Wie,Pa,Ma,Oma\nAnn,50,60,40\nBo,30,20,40\nCy,20,20,20\nDi (eruit afl 1),0,0,0",
    "friends by week": ",Ep 1,,Ep 2,\n,Sam,Kim,Sam,Kim\nAnn,20,40,50,70\nBo,50,30,30,10\nCy,30,30,20,20",
    "a legend": "Naam,Afl 1,Afl 2\nAnn,,\nBo,v,v\nCy,,v\n\nv = zeker niet de mol",
}


def options_in(question):
    return re.findall(r"--as (\w+):", question)


@pytest.mark.parametrize("save", SAVED)
@pytest.mark.parametrize(
    ("sheet", "reading", "weights"),
    [
        ("ranks", "ranks", [12, 6, 3, 4]),
        ("betting odds", "ranks", [4, 2, 1, 0]),
        ("votes by date", "standings", [30, 15, 5]),
        ("counts", "points", [1.5**2, 1.5**0.5, 1.5**0.5]),
        ("tallies", "points", [1.5**2, 1.5**0.5, 1.5**0.5]),
        ("crosses", "points", [1.5**2, 1.5**0.5, 1.5**0.5]),
        ("moles", "points", [1.5**2, 1.5**0.5, 1.5**0.5]),
        ("votes in words", "standings", [6, 3, 2]),
        ("plus and minus", "points", [1.5**1.5, 1, 1 / 1.5]),
        ("ones and zeros", "points", [2.25, 1.5, 1]),
        ("friends", "opinions", [75, 15, 10, 0.5]),
        ("friends, and a leaver", "opinions", [50, 30, 20, 0]),
        ("friends by week", "opinions", [60, 20, 20]),
        ("a legend", "cleared", [2.25, 1, 1.5]),
        ("a legend", "ticks", [1, 2.25, 1.5]),
    ],
)
def test_the_answer_gives_the_odds_that_the_sheet_meant(imported, save, sheet, reading, weights):
    with pytest.raises(MolehillError) as question:
        imported(SAVED[save](SHEETS[sheet]))
    assert reading in options_in(str(question.value))
    odds = replay(imported(SAVED[save](SHEETS[sheet]), "--as", reading)[0]).odds
    assert list(odds.values()) == pytest.approx([weight / sum(weights) for weight in weights], abs=5e-4)


@pytest.mark.parametrize("sheet", SHEETS)
def test_whatever_is_offered_can_be_read(imported, sheet):
    with pytest.raises(MolehillError) as question:
        imported(SHEETS[sheet])
    offered = options_in(str(question.value))
    assert offered
    for reading in offered:
        assert imported(SHEETS[sheet], "--as", reading)[0].candidates[:3] == ("Ann", "Bo", "Cy")


def test_a_reading_that_does_not_fit_is_not_forced_on_a_sheet(imported):
    with pytest.raises(MolehillError) as question:
        imported(RANKS, "--as", "tasks")
    assert options_in(str(question.value)) == ["standings", "points", "ranks"]


@pytest.mark.parametrize("reading", [[], ["--as", "opinions"]])
def test_a_cell_that_cannot_be_read_is_named_before_any_question(imported, reading):
    with pytest.raises(MolehillError, match='cell B3: "#REF!"'):
        imported(SHEETS["friends"].replace("30", "#REF!"), *reading)


def test_a_question_about_ticks_quotes_the_sheet(imported):
    with pytest.raises(MolehillError, match='The sheet says "v = zeker niet de mol"'):
        imported(SHEETS["a legend"])


@pytest.mark.parametrize(("options", "episodes"), [([], [1, 2, 3]), (["--tasks", "2"], [1, 1, 2])])
def test_ticks_under_bare_numbers_are_by_the_episode(imported, options, episodes):
    season, _ = imported("Naam,1,2,3\nAnn,v,,v\nBo,,v,\nCy,,,v", *options)
    assert [each.episode for each in season.log] == episodes


async def test_after_the_answer_the_app_asks_how_far_the_viewer_is(write):
    async with watching() as viewer:
        await viewer.press("i")
        await viewer.paste(str(write(SHEETS["betting odds"], "sheet.csv")))
        assert "Type the last episode that you have watched" in await viewer.press(ENTER, RIGHT, ENTER)


async def test_the_app_says_what_each_answer_means(write):
    async with watching() as viewer:
        await viewer.press("i")
        await viewer.paste(str(write(RANKS, "sheet.csv")))
        screen = await viewer.press(ENTER)
        assert "only the last column counts" in screen and "The lowest is the most suspect" in screen
        assert "alone: Ann 48%, Bo 24% and Di 16%" in await viewer.press(RIGHT, RIGHT, RIGHT, ENTER)
        await viewer.press(ENTER)
        assert replay(load(viewer.path)).odds["Ann"] == pytest.approx(0.48)
