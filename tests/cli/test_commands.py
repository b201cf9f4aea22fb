import csv
import io
import json
import os
import subprocess
import sys
from random import Random
from xml.etree import ElementTree

import pytest
from faces import COMMANDS
from made_up import AWKWARD, any_season, clue, entry, toml, toml_of
from markdown_it import MarkdownIt
from places import SEASONS, SHARED_DATA, needs_real_data

from molehill import __version__, load

EXAMPLE = SEASONS / "lighthouse.toml"
CHARTS = [
    "episodes",
    "tonight",
    "each",
    "share",
    "entries",
    "bars",
    "cautious",
    "polls",
    "why",
    "ranges",
    "surprise",
]
EVERY_VIEW = [
    ["odds"],
    ["odds", "--money"],
    ["why"],
    ["check"],
    ["review"],
    *(["chart", "--kind", kind] for kind in CHARTS),
]
EDGES = {
    "nothing logged": toml(),
    "one candidate": toml(entry("reveal", who="Ann"), candidates=["Ann"]),
    "one left": toml(entry("exit", who=["Bo", "Cy", "Di"]), entry("reveal", 2, who="Ann")),
    "mole ruled out": toml(clue("Ann", 0), entry("reveal", who="Ann")),
    "certain": toml(entry("clue", who="Bo", if_mole=1, if_not=0), clue("Bo", 2), entry("reveal", who="Bo")),
    "extreme": toml(*[clue("Bo", 1e308)] * 3, clue("Cy", 1e-320), entry("reveal", who="Ann")),
    "new mole last": toml(clue("Bo", 2), entry("new-mole", who="Bo"), entry("reveal", who="Ann")),
    "mole leaves": toml(entry("reveal", who="Ann"), entry("exit", who="Ann")),
    "a hundred": toml_of(any_season(Random(1), candidates=[f"Player {number}" for number in range(90)])),
    "twists": toml_of(any_season(Random(2), entries=80)),
}


def as_json(molehill, *words):
    status, output, _ = molehill(*words, "--json")
    assert status == 0
    return json.loads(output)


def test_new_starts_a_season_and_never_overwrites(molehill, tmp_path):
    path = tmp_path / "mine.toml"
    assert molehill("new", path, "Ann, Bo", "Jan van Dijk", "--title", "Mine")[0] == 0
    assert (load(path).title, load(path).candidates) == ("Mine", ("Ann", "Bo", "Jan van Dijk"))
    assert path.read_text("utf-8").startswith("# ")
    status, _, errors = molehill("new", path, "Cy", "Di")
    assert (status, load(path).title) == (1, "Mine")
    assert "exists already" in errors
    assert (
        "Ann, Bo and Jan Willem"
        in molehill("new", tmp_path / "unquoted.toml", "Ann,", "Bo,", "Jan", "Willem")[1]
    )
    assert "twice" in molehill("new", tmp_path / "other.toml", "Cy", "cy")[2]


def test_odds_as_json_hide_all_that_is_later(molehill, write):
    path = write(
        toml(clue("Bo", 3), entry("test", out="Di"), entry("join", 2, who="Ed"), entry("reveal", 2, who="Ed"))
    )
    result = as_json(molehill, "odds", path, "--episode", 1)
    assert result["episode"] == 1
    assert (
        result["odds"]
        == result["by_episode"][1]
        == pytest.approx({"Ann": 0.2, "Bo": 0.6, "Cy": 0.2, "Di": 0})
    )
    assert 1 / 3 < result["cautious"]["Bo"] < 0.6
    for words in (*EVERY_VIEW, ["export"], ["export", "--format", "md"], ["export", "--format", "svg"]):
        assert "Ed" not in molehill(*words, path, "--episode", 1)[1]


def test_live_odds_never_round_to_certainty(molehill, write):
    output = molehill("odds", write(toml(*[clue("Bo", 1e300)] * 3, clue("Di", 0))), "--face-value")[1]
    assert [row.split()[2] for row in output.splitlines()[2:6]] == [">99%", "<1%", "<1%", "0%"]


@pytest.mark.parametrize("edge", EDGES)
def test_every_command_answers_at_the_edges(molehill, write, edge):
    path = write(EDGES[edge])
    for words in (*EVERY_VIEW, *(["export", "--format", name] for name in ("csv", "md", "svg"))):
        status, output, errors = molehill(*words, path)
        assert (status, errors) == (0, "")
        assert output.strip()
        assert "nan" not in output.split()
    for command in ("odds", "why", "check", "review", *["learn"] * ("reveal" in EDGES[edge])):
        assert as_json(molehill, command, path)


@pytest.mark.parametrize("words", EVERY_VIEW, ids=" ".join)
def test_awkward_names_stay_text_and_ascii_is_seven_bit(molehill, write, words):
    data = any_season(Random(3), candidates=AWKWARD, twists=False)
    path = write(toml_of(data | {"title": "\x1b]0;x\x07"}))
    assert not {"\x1b", "\x07"} & set(molehill(*words, path)[1])
    assert molehill(*words, path, "--ascii")[1].isascii()


def test_check_fails_only_for_a_file_that_cannot_be_used(molehill, write):
    slip = write(toml(entry("exit", who="Bo"), clue("Bo", 2, episode=4)), "slip.toml")
    result = as_json(molehill, "check", slip, SEASONS / "dutch-book.toml")
    assert [problem["severity"] for problem in result["problems"]] == ["warning"]
    assert [(book["episode"], book["sure_loss"], len(book["bets"])) for book in result["books"]] == [
        (1, pytest.approx(0.05), 4)
    ]
    status, output, errors = molehill("check", write(toml(clue("Boo", 2))), slip)
    assert status == 1
    assert "season.toml:6: entry 1" in errors
    assert "slip.toml: ok" in output


def test_why_takes_the_start_of_a_name_and_a_rival(molehill):
    output = molehill("why", SEASONS / "football.toml", "b", "--against", "ann", "--face-value")[1]
    assert "Bo is ×1.5 as likely as Ann" in output
    assert "Did you mean" in molehill("why", EXAMPLE, "Brem")[2]


def test_review_and_learn(molehill, write):
    result = as_json(molehill, "review", EXAMPLE, SEASONS / "de-mol-2023.toml", SEASONS / "keys.toml")
    assert (result["episodes"], set(result["rivals"]), result["unscored"]) == (
        16,
        {"forum", "gut", "Sam"},
        ["Where are my keys?"],
    )
    next_year = write("# mine\n" + toml(trust={"Sabotage": 1, "own": 0.1}))
    trust = as_json(molehill, "learn", EXAMPLE, "--write", next_year)["trust"]
    assert load(next_year).trust == pytest.approx(trust | {"own": 0.1}, abs=0.005)
    assert next_year.read_text().startswith("# mine\n")
    assert molehill("learn", next_year)[0] == 1


def test_exports_keep_names_as_text(molehill, write):
    names = [*AWKWARD, "+x", "-x", "@x", "```"]
    path = write(toml(clue(names[0], 2), candidates=names, title="<b>[a](b)"))
    shown = [name.replace("\x1b", "\ufffd") for name in names]
    header, *rows = csv.reader(io.StringIO(molehill("export", path, "--face-value")[1]))
    assert header == ["episode", *(f"'{name}" if name[0] in "=+-@" else name for name in shown)]
    assert [float(row[1]) for row in rows] == pytest.approx([1 / 11, 2 / 12])
    html = MarkdownIt("commonmark").enable("table").render(molehill("export", path, "--format", "md")[1])
    page = ElementTree.fromstring(f"<body>{html}</body>")
    assert [row[0].text for row in page.find("table/tbody")] == shown
    assert (page[0].text, len(page.findall("pre"))) == ("<b>[a](b): the odds after episode 1", 1)
    leading = write(toml(clue("a|b<c>&*d*", 10), candidates=names))
    picture = ElementTree.fromstring(molehill("export", leading, "--format", "svg", "--face-value")[1])
    assert "a|b<c>&*d* 50%" in [element.text for element in picture.iter()]


def test_export_overwrites_only_when_forced_and_never_the_season(molehill, write):
    path, other = write(toml()), write("precious", "odds.csv")
    assert (
        molehill("export", path, "-o", other)[0]
        == molehill("export", path, "-o", path, "--format", "csv", "--force")[0]
        == 1
    )
    assert (other.read_text(), path.read_text()) == ("precious", toml())
    assert molehill("export", path, "-o", other, "--force")[0] == 0
    assert other.read_text().startswith("episode,Ann")


@pytest.mark.parametrize("command", [[], *([name] for name in COMMANDS)], ids=str)
def test_help_has_examples(molehill, command):
    status, output, _ = molehill(*command, "--help")
    assert status == 0
    assert "examples:\n  molehill" in output


def test_version_a_misspelt_command_and_no_terminal(molehill):
    assert molehill("--version")[1] == f"molehill {__version__}\n"
    assert "molehill odds?" in molehill("odd", EXAMPLE)[2]
    assert "needs a terminal" in molehill(EXAMPLE)[2]


def test_colour_needs_a_terminal_and_no_no_color(molehill, monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    assert "\x1b" not in molehill("odds", EXAMPLE)[1]
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    assert "\x1b" in molehill("odds", EXAMPLE)[1]
    monkeypatch.setenv("NO_COLOR", "1")
    assert "\x1b" not in molehill("odds", EXAMPLE)[1]


@pytest.mark.skipif(os.name != "posix", reason="Windows reports a closed pipe in another way")
def test_a_closed_pipe_is_no_error():
    reading, writing = os.pipe()
    os.close(reading)
    result = subprocess.run(
        [sys.executable, "-m", "molehill", "odds", EXAMPLE], stdout=writing, stderr=subprocess.PIPE
    )
    os.close(writing)
    assert result.stderr == b""


@needs_real_data
def test_the_real_seasons(molehill):
    paths = sorted((SHARED_DATA / "widm" / "facts").glob("*.toml"))
    assert len(paths) == 12
    for path in paths:
        assert [molehill(command, path)[0] for command in ("odds", "chart", "why", "review")] == [0] * 4


@pytest.mark.parametrize("options", [[], ["--face-value"]])
def test_why_gives_the_same_two_numbers_as_odds(molehill, write, options):
    path = write(toml(*[clue("Bo", 2)] * 5))
    odds = json.loads(molehill("odds", path, "--json")[1])
    why = json.loads(molehill("why", path, "Bo", "--json", *options)[1])
    assert why["odds"] == pytest.approx(32 / 35)
    assert why["cautious"] == pytest.approx(odds["cautious"]["Bo"])
    assert why["cautious"] < why["odds"] - 0.1
    assert why["by_episode"]["1"] == pytest.approx(32)
    assert 1 < why["cautious_by_episode"]["1"] < 16
