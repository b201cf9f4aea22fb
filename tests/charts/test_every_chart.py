"""What holds for every kind of chart, its command and its picture."""

import re
import subprocess
import sys
from random import Random
from xml.etree.ElementTree import fromstring

import plotext
import pytest
from faces import ChartView, OddsCharts, chance_of
from made_up import AWKWARD, TWELVE, any_season, clue, entry, season, timeline, toml
from places import SEASONS
from rich.cells import cell_len

from molehill import read_season, replay
from molehill.views.odds.charts import KINDS

EXAMPLE = SEASONS / "lighthouse.toml"
WIDE = ["👨‍👩‍👧 Ann", "क्षत्रिय शर्मा", "王小明", "❤️Bo", "🇳🇱 Cy", "Zoe\u0308", "Jan Willem van der Molen"]


def plain(charts, kind, view, size=(66, 25)):
    return [row.plain for row in charts.draw(kind, *size, view)]


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("names", [TWELVE, WIDE, AWKWARD], ids=["plain", "wide", "awkward"])
def test_any_view_of_any_season_fits_exactly(kind, names):
    random = Random(kind)
    for _ in range(6):
        data = any_season(random, candidates=names)
        episode = random.randint(0, 8)
        charts = OddsCharts(chances := chance_of(replay(read_season(data).until(episode))))
        for size in [(1, 1), (20, 3), (random.randint(8, 40), random.randint(2, 12)), (40, 10), (138, 33)]:
            who, *marked = random.sample(list(chances.odds), random.choice([1, 1, 3, 7]))
            cursor = random.choice([None, random.randint(0, charts.stops(kind))])
            view = ChartView(who, tuple(marked), random.random() < 0.3, cursor)
            rows = plain(charts, kind, view, size)
            assert [cell_len(row) for row in rows] == [size[0]] * size[1]
            assert "\x1b" not in "".join(rows)
            if view.ascii_only and names is TWELVE:
                assert "".join(rows).replace("é", "").isascii()


def test_bars_start_in_one_column_whatever_the_script():
    rows = plain(OddsCharts(timeline(candidates=WIDE)), "bars", ChartView(WIDE[0]), (80, 8))
    assert len({cell_len(row[: row.index("█")]) for row in rows[:7]}) == 1
    assert all(row.startswith(name) for row, name in zip(rows, WIDE[:5], strict=False))


@pytest.mark.parametrize("kind", KINDS)
def test_a_chart_is_the_same_whatever_happens_later(kind):
    log = [clue("Ann", 2), entry("test", out="Cy"), entry("poll", source="gut", shares={"Bo": 0.5})]
    later = [entry("join", 2, who="A long newcomer"), clue("Bo", 99, 2), entry("exit", 2, who="Ann")]
    later += [entry("poll", 2, source="forum", shares={"Bo": 0.9}), entry("reveal", 3, who="Bo")]
    unseen, unwritten = (
        OddsCharts(chance_of(replay(each.until(1)))) for each in (season(*log, *later), season(*log))
    )
    assert unseen.stops(kind) == unwritten.stops(kind)
    for view in (ChartView("Ann"), ChartView("Bo", cursor=1)):
        assert plain(unseen, kind, view) == plain(unwritten, kind, view)


@pytest.mark.parametrize("kind", KINDS)
def test_a_question_has_no_episodes_or_moles(kind):
    charts = OddsCharts(timeline(clue("Ann", 2), entry("exit", 2, who="Bo"), about="question"))
    for view in (ChartView("Ann"), ChartView("Ann", cursor=2)):
        words = " ".join([charts.title(kind, view), *plain(charts, kind, view)])
        assert not re.search("episode|mole|candidate|season", words, re.IGNORECASE)


def test_the_kinds_suit_the_season():
    assert OddsCharts(timeline()).kinds() == [kind for kind in KINDS if kind != "polls"]
    assert "polls" in OddsCharts(timeline(entry("poll", source="gut", shares={"Bo": 0.5}))).kinds()
    assert OddsCharts(timeline(about="question")).kinds() == ["entries", "bars", "each", "share"]


@pytest.mark.parametrize("kind", ["episodes", "tonight", "each", "bars", "entries"])
def test_a_cursor_needs_no_new_drawing(monkeypatch, kind):
    charts = OddsCharts(timeline(clue("Ann", 4), clue("Bo", 2)))
    charts.draw(kind, 66, 25, ChartView("Ann"))
    charts.draw(kind, 66, 25, ChartView("Ann", cursor=0))
    figure, drawings = type(plotext.figure), []
    build = figure.build
    monkeypatch.setattr(figure, "build", lambda self: drawings.append(self) or build(self))
    charts.draw(kind, 66, 25, ChartView("Ann", cursor=1))
    assert not drawings
    charts.draw(kind, 53, 17, ChartView("Ann", cursor=1))
    assert drawings


@pytest.mark.parametrize("kind", [*KINDS, "mole"])
@pytest.mark.parametrize(("width", "height"), [(1, 1), (20, 3), (40, 12), (150, 45)])
def test_the_command_fits_its_size(molehill, kind, width, height):
    _, *rows = molehill("chart", EXAMPLE, "--kind", kind, "--width", width, "--height", height)[
        1
    ].splitlines()
    assert 0 < len(rows) <= height
    assert max(map(len, rows)) <= width


def test_the_command_shows_the_chance_unless_asked_for_face_value(molehill, write):
    path = write(toml(*[clue("Ann", 2)] * 4, candidates=TWELVE))
    chance = chance_of(timeline(*[clue("Ann", 2)] * 4, candidates=TWELVE)).odds["Ann"]
    assert f"Ann {chance:.0%}" in molehill("chart", path)[1]
    typed = molehill("chart", path, "--face-value", "--with", "lars")[1]
    assert all(words in typed for words in ("at face value", "Ann 59%", "Lars 4%"))
    assert chance < 0.5


@pytest.mark.parametrize(
    "breakage",
    [
        "sys.modules['plotext'] = None",
        "sys.modules['plotext'] = types.ModuleType('plotext')",
        "real = os.path.isfile; os.path.isfile = lambda path: 'kernel.' not in str(path) and real(path)",
        "ctypes.CDLL = Mock(side_effect=OSError('wrong architecture'))",
    ],
    ids=["missing", "another version", "not compiled", "will not load"],
)
def test_without_plotext_the_charts_place_says_why(breakage):
    commands = [["chart", "--kind", kind] for kind in (*KINDS, "mole")] + [["review"]]
    code = "import ctypes, os, sys, types, numpy; from unittest.mock import Mock\n"
    code += f"{breakage}\nfrom molehill.cli.main import main\n"
    code += f"sys.exit(any([main([*words, sys.argv[1]]) for words in {commands}]))"
    output = subprocess.check_output([sys.executable, "-X", "utf8", "-c", code, EXAMPLE], encoding="utf-8")
    assert output.count("No chart: plotext") == len(commands)


def test_a_point_that_plotext_cannot_take_does_not_end_the_process():
    code = (
        "from molehill.charts.lines import *; points = [(0, 0), (float('nan'), 0.2), (1e99, 0), (1, 0.5)]; "
    )
    code += "print(ascii(draw_lines(LineChart([Series('Ann', [points], 'c0')], 0, 1), 40, 10)))"
    assert b"\\u28" in subprocess.check_output([sys.executable, "-c", code])


def test_the_picture_has_labels_apart_and_a_cross_above_its_episode(molehill, write):
    names = [*TWELVE[:11], "<b>&\x1b"]
    path = write(toml(entry("exit", 2, who="Bo"), clue("Ann", 9, 3), candidates=names))
    picture = fromstring(molehill("export", path, "--format", "svg", "--face-value")[1])
    texts = {each.text: each for each in picture.iter("{http://www.w3.org/2000/svg}text")}
    heights = sorted(float(each.get("y")) for words, each in texts.items() if re.fullmatch(r".+ \d+%", words))
    assert len(heights) == 11
    assert min(map(float.__sub__, heights[1:], heights)) >= 20
    assert heights[0] == float(texts["Ann 47%"].get("y"))
    assert "<b>&\ufffd 5%" in texts
    assert texts["Bo"].get("x") == texts["2"].get("x")
