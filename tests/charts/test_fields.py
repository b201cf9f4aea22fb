"""The charts of the whole field."""

import re
from itertools import accumulate
from random import Random

import pytest
from faces import ChartView, OddsCharts
from made_up import TWELVE, clue, entry, timeline, toml

from molehill.charts.scatter import Cloud, scatter

PRIORS = {"Ann": 0.5, "Bo": 0.25, "Cy": 0.125}


def drawn(season, kind, width, height, who="Ann", **view):
    return [row.plain for row in OddsCharts(season).draw(kind, width, height, ChartView(who, **view))]


def test_bars_are_to_scale(molehill, write):
    path = write(toml(priors={"Ann": 0.8, "Bo": 0.1}))
    rows = molehill("chart", path, "--kind", "bars", "--width", 89, "--height", 5)[1].splitlines()[1:]
    assert [row.count("█") for row in rows[:4]] == [80, 10, 5, 5]
    assert rows[4].index("20%") + 1 == rows[0].index("█") + 19


def test_bars_that_do_not_fit_are_counted_and_the_highlighted_one_stays():
    rows = drawn(timeline(candidates=TWELVE), "bars", 40, 6, "Lars")
    assert [row.split()[0] for row in rows[:5]] == [*TWELVE[:4], "Lars"]
    assert rows[5].strip() == "and 7 more"


@pytest.mark.parametrize("size", [(40, 10), (40, 13), (66, 25), (138, 33)])
def test_each_has_all_twelve(size):
    names = [f"Name{letter}" for letter in "ABCDEFGHIJKL"]
    text = " ".join(drawn(timeline(clue(names[0], 2), candidates=names), "each", *size, names[0]))
    assert all(name in text for name in names)


def test_each_is_on_one_scale():
    season = timeline(clue("Ann", 1), candidates=["Ann", "Bo"], priors={"Ann": 0.8})
    rows = drawn(season, "each", 200, 24, ascii_only=True)
    heights = [sum(row[rows[0].index(name)] == "#" for row in rows) for name in ("Ann", "Bo")]
    assert heights[1] >= 4
    assert heights[0] == 4 * heights[1]


def test_each_puts_the_cross_above_the_episode_of_leaving():
    season = timeline(entry("exit", 2, who="Bo"), clue("Ann", 2, 4), candidates=["Ann", "Bo", "Cy"])
    rows = drawn(season, "each", 138, 33)
    ((at, column),) = [(at, row.index("×")) for at, row in enumerate(rows) if "×" in row]
    assert next(row[column] for row in rows[at:] if row[column].isdigit()) == "2"


def test_each_turns_to_the_page_of_the_highlighted_one():
    names = [f"N{number:03}" for number in range(100)]
    text = " ".join(drawn(timeline(candidates=names), "each", 40, 13, "N077"))
    shown = re.findall(r"N\d+", text)
    assert "N077" in shown
    assert f"and {100 - len(shown)} more" in text


def test_shares_fill_their_band_and_none_is_a_column_off():
    random = Random(1)
    for _ in range(20):
        weights = sorted((random.random() ** 3 for _ in range(random.randint(2, 100))), reverse=True)
        priors = {f"N{at}": weight / sum(weights) for at, weight in enumerate(weights)}
        season = timeline(candidates=priors, priors=priors)
        for width in random.sample(range(15, 153), 10):
            *_, band, scale = drawn(season, "share", width, 2, "N0", ascii_only=True)
            edges = [column - 1 for column, mark in enumerate(band) if mark == "|"]
            assert not re.search(r"[ |] ", band[2 : 2 + edges[-1]])
            assert abs(scale.index("100%") - edges[-1]) <= 2
            exact = [total * edges[-1] for total in accumulate(priors.values())]
            assert all(min(abs(edge - place) for edge in [0, *edges]) <= 0.51 for place in exact)
            assert all(min(abs(edge - place) for place in exact) <= 0.51 for edge in edges)


def test_share_shows_where_a_leavers_share_went():
    season = timeline(clue("Ann", 1), entry("exit", 2, who="Ann"), priors=PRIORS)
    note, *bands, scale = drawn(season, "share", 87, 5, "Bo", ascii_only=True)
    assert re.match(r"Ann out at 50%: Bo \+25, Cy \+1[23], Di \+1[23]", note)
    widths = [[len(part) + 1 for part in band[2:82].split("|")[:-1]] for band in bands]
    assert widths == [[20, 10, 10, 40], [20, 10, 10, 40], [40, 20, 20]]
    assert [band[82:].strip() for band in bands] == ["", "", "xAnn"]
    assert ["...." in band for band in bands] == [False, True, False]
    assert scale.index("50%") + 1 == 2 + 39


def test_the_cursor_reads_off_shares_too_narrow_for_their_names():
    season = timeline(clue("Di", 0.05, 1), clue("Di", 9, 2), priors=PRIORS)
    assert "Ann 57%  Bo 28%  Cy 14%  Di 1%" in " ".join(drawn(season, "share", 78, 20, cursor=1))


def test_each_without_axes_is_true_to_the_scale_that_it_states():
    season = timeline(clue("Ann", 1), candidates=["Ann", "Bo"], priors={"Ann": 0.8})
    *areas, names, scale = drawn(season, "each", 60, 6, ascii_only=True)
    assert scale.strip() == "each from 0 to 80%"
    assert [sum(row[names.index(name)] == "#" for row in areas) for name in ("Ann", "Bo")] == [4, 1]


def test_share_tells_of_the_highlighted_leaver_or_else_of_the_last():
    season = timeline(entry("exit", 1, who="Bo"), entry("exit", 2, who="Cy"))
    assert drawn(season, "share", 60, 10, "Bo")[0].startswith("Bo out at 25%")
    assert drawn(season, "share", 60, 10, "Ann")[0].startswith("Cy out at 33%")


def test_a_scattered_point_lies_at_both_of_its_ticks():
    *rows, numbers = (
        row.plain for row in scatter([Cloud([0], [1], "●", "")], (0, 1), "{:.0%}".format, 66, 12)
    )
    assert [row[:6] for row in rows if "●" in row] == ["100%┤●"]
    assert numbers.index("0%") == 5
