import csv
import json
import subprocess
import sys

import pytest
from places import SEASONS
from rich.cells import cell_len

from molehill.rates import Browser, Request
from molehill.sheets import writing

EXAMPLE = SEASONS / "hit-rates.csv"
AWKWARD = """name,season,team,hits,trials
Chloé,1,A team with a very long name that goes on and on,1800,2000
Chloé,11,B,0,0
=SUM(A1),1,B,3,4
李明\x1b[31m with a very long name that goes on and on,2,B,0,14
Bo,2,B,1,1
Bo,2,B,1,2
"""


@pytest.fixture
def awkward(tmp_path):
    path = tmp_path / "awkward.csv"
    path.write_text(AWKWARD, encoding="utf-8")
    return path


@pytest.fixture
def result(molehill):
    return lambda *options: json.loads(molehill("rates", EXAMPLE, "--json", *options)[1])


def test_json_has_the_fixed_keys(result):
    plain_fit, grouped, sloped = result(), result("--by", "Team"), result("--against", "age")
    assert set(plain_fit["mu"]) == set(plain_fit["kappa"]) == set(sloped["slope"]) == {"median", "lo", "hi"}
    assert (plain_fit["slope"], plain_fit["groups"]) == (None, {})
    assert list(grouped["groups"]) == ["Boat", "Forest", "Shore"]
    assert sum(group["chance_highest"] for group in grouped["groups"].values()) == pytest.approx(1)
    assert set(plain_fit["players"][0]) >= {"name", "hits", "trials", "median", "lo", "hi"}


def test_a_subset_is_shown_while_everyone_is_fitted(result):
    everyone = result()["players"]
    assert [player["median"] for player in everyone] == sorted((p["median"] for p in everyone), reverse=True)
    assert result("--top", 2, "--bottom", 1)["players"] == [*everyone[:2], everyone[-1]]
    assert result("--top", 10, "--bottom", 10)["players"] == everyone
    boat = [player for player in everyone if player["columns"]["team"] == "Boat"]
    assert result("--only", "team=boat", "--bottom", 2)["players"] == boat[-2:]
    assert len(result("--only", "team=boat", "--only", "team=shore")["players"]) == 10
    assert len(result("--only", "team=boat", "--only", "trials=14")["players"]) == 2


def test_two_players_are_compared(molehill, result):
    chance = result("--compare", "chloe", "Bo")["compare"]["chance"]
    assert chance == pytest.approx(1 - result("--compare", "Bo", "Chloé")["compare"]["chance"])
    assert (
        f"Chloé is truly better than Bo is {chance:.0%}"
        in molehill("rates", EXAMPLE, "--compare", "ch", "bo")[1]
    )


def test_only_a_regression_on_the_record_says_that_it_is_confounded(molehill, result):
    assert "confounded" in molehill("rates", EXAMPLE, "--against", "Trials")[1]
    assert "confounded" in molehill("rates", EXAMPLE, "--against", "trials", "--csv")[2]
    assert "confounded" in result("--against", "trials")["confounded"]
    assert "confounded" not in molehill("rates", EXAMPLE, "--against", "age")[1]


def test_names_stay_text(molehill, awkward):
    table = list(csv.DictReader(molehill("rates", awkward, "--csv")[1].splitlines()))
    assert {"'=SUM(A1)", "Chloé"} < {row["name"] for row in table}
    assert "\x1b" not in molehill("rates", awkward)[1]
    for plot in ("players", "groups", "shrinkage"):
        status, text, _ = molehill("rates", awkward, "--by", "team", "--plot", plot, "--ascii")
        assert status == 0 and text.isascii()


def test_groups_can_be_written_as_csv(molehill):
    text = molehill("rates", EXAMPLE, "--by", "team", "--plot", "groups", "--csv")[1]
    assert text.splitlines()[1].startswith("Boat,5,37,46,0.7")


@pytest.mark.parametrize("width", [40, 76, 80, 200])
def test_every_view_fits_its_width(molehill, awkward, monkeypatch, width):
    monkeypatch.setenv("COLUMNS", str(width))
    views = [], ["--plot", "shrinkage"], ["--compare", "chloe 1", "李明"]
    plots, chart, comparison = (molehill("rates", awkward, "--by", "team", *view)[1] for view in views)
    assert max(map(cell_len, (plots + chart + comparison).splitlines())) <= width
    assert "1800/2000" in plots and "●" in chart and "1800/2000" in comparison


def test_shrunk_rates_lie_nearer_the_middle_than_raw_ones(molehill):
    text = molehill("rates", EXAMPLE, "--only", "name=Dirk", "--only", "name=Gus", "--plot", "shrinkage")[1]
    rows = text.partition("unmoved\n")[2].splitlines()[:-1]
    (high, right), (low, left) = [
        (at, row.index(mark)) for at, row in enumerate(rows) for mark in "○●" if mark in row
    ]
    assert (left, right) == (5, 79)
    assert 2 < high < low < len(rows) - 3


def test_namesakes_are_told_apart(molehill, awkward):
    def meant(typed, *options):
        text = molehill("rates", awkward, "--json", "--compare", typed, "=SUM", *options)[1]
        return json.loads(text)["compare"]["first"]

    assert len(Browser(Request(awkward)).places("CHLOE")) == 2
    assert meant("chloe 1") == "Chloé (1)"
    assert meant("Chloé (11)") == meant("chloe", "--only", "season=11") == "Chloé (11)"
    assert meant("bo row 7") == "Bo (2, row 7)"
    assert 'could be "Chloé (1)" or "Chloé (11)"' in molehill("rates", awkward, "--compare", "Chloé", "Bo")[2]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--by", "taem"], 'Did you mean "team"?'),
        (["--against", "team"], 'row 3: team is "Boat", which is not a number'),
        (["--only", "team"], "needs a column and a value"),
        (["--only", "team=Baot"], 'Did you mean "Boat"?'),
        (["--only", "team=Boat", "--only", "name=Bo"], "at once"),
        (["--compare", "Ann", "Zed"], '"Zed" is not a player'),
        (["--compare", "Ann", "ann"], "twice"),
        (["--plot", "groups"], "--by"),
        (["--seasons", "1"], "vote_history.json"),
        (["--top", "0"], "from 1 up"),
        ([EXAMPLE], "Name one table"),
    ],
)
def test_a_slip_gets_a_message(molehill, options, message):
    status, text, error = molehill("rates", EXAMPLE, *options)
    assert status and not text
    assert message in error


def test_a_constant_column_has_no_slope(molehill, tmp_path):
    path = tmp_path / "one.csv"
    path.write_text("name,hits,trials,age\nAnn,1,2,30\n")
    assert "age is 30 in every row" in molehill("rates", path, "--against", "age")[2]
    assert "Everyone has the same age" in molehill("rates", path, "--by", "age")[1]


@pytest.mark.parametrize(
    ("rows", "options", "message"),
    [
        (201, ["--by", "name"], "Use larger groups"),
        (1001, ["--by", "name"], "name makes 1,001 groups. The limit is 1,000."),
        (5001, [], "more players than the limit of 5,000"),
    ],
)
def test_a_table_is_refused_just_past_a_limit(molehill, write, rows, options, message):
    table = write("name,hits,trials\n" + "".join(f"P{row},1,2\n" for row in range(rows)), "many.csv")
    status, text, error = molehill("rates", table, *options)
    assert status and not text
    assert message in error


@pytest.mark.parametrize("options", [[], ["--csv"], ["--json"]])
def test_a_table_loads_none_of_the_slow_libraries(options):
    unwanted = {"pydantic", "textual", "plotext", "scipy", "python_calamine"}
    script = (
        "import sys; from molehill.cli.main import main; main(sys.argv[1:]); "
        f"sys.exit(' '.join({unwanted} & set(sys.modules)) or None)"
    )
    command = [sys.executable, "-c", script, "rates", EXAMPLE, *options]
    done = subprocess.run(command, capture_output=True, check=False)
    assert (done.returncode, done.stderr) == (0, b"")
    assert b"Jules" in done.stdout


@pytest.mark.parametrize(("hits", "verdict"), [((1, 5, 9), "rises"), ((9, 5, 1), "falls")])
def test_the_direction_of_a_slope_is_said(molehill, write, hits, verdict):
    rows = "".join(f"P{row},{hits[row % 3]},10,{row % 3}\n" for row in range(12))
    table = write("name,hits,trials,age\n" + rows, "table.csv")
    assert f"truly {verdict} with age is >99%" in molehill("rates", table, "--against", "age")[1]
    result = json.loads(molehill("rates", table, "--against", "age", "--json")[1])
    assert result["chance_positive"] == pytest.approx(float(verdict == "rises"), abs=0.01)


@pytest.mark.parametrize(("name", "options"), [("a.json", ["--json"]), ("a.csv", ["--csv"]), ("a.txt", [])])
def test_output_goes_to_a_file_in_the_form_of_its_name(molehill, tmp_path, monkeypatch, name, options):
    monkeypatch.setattr(writing, "spreadsheet_marks", lambda: writing.CsvMarks(",", "."))
    assert molehill("rates", EXAMPLE, "--output", tmp_path / name) == (0, "", "")
    assert (tmp_path / name).read_text("utf-8-sig") == molehill("rates", EXAMPLE, *options)[1]
    assert "exists already" in molehill("rates", EXAMPLE, "--output", tmp_path / name)[2]


def test_output_never_replaces_the_table(molehill, awkward):
    assert molehill("rates", awkward, "--output", awkward, "--force")[0]
    assert awkward.read_text("utf-8") == AWKWARD


def test_a_dutch_spreadsheet_gets_commas_in_every_column_of_numbers(molehill, write, tmp_path, monkeypatch):
    monkeypatch.setattr(writing, "spreadsheet_marks", lambda: writing.CsvMarks(";", ","))
    table = write("name,hits,trials,height,balance,code\nJ. Bo,1,2,1.70,-0.5,1.2.3\n", "table.csv")
    molehill("rates", table, "--output", tmp_path / "out.csv")
    cells = (tmp_path / "out.csv").read_text().splitlines()[1].split(";")
    assert (cells[1], cells[5][:2], cells[7:]) == ("J. Bo", "0,", ["1,70", "-0,5", "1.2.3"])
    assert molehill("rates", table, "--csv")[1].endswith(",1.70,-0.5,1.2.3\n")


@pytest.mark.parametrize(
    ("encoding", "name"), [("cp1250", "Dvořák"), ("cp850", "Zoë"), ("macroman", "Chloé")]
)
def test_an_assumed_encoding_is_said_and_can_be_put_right(molehill, write, encoding, name):
    table = write(f"name;hits;trials\n{name};1;2".encode(encoding), "table.csv")
    assert "Windows-1252" in molehill("rates", table)[1]
    for form in ("--csv", "--json"):
        assert "Windows-1252" in molehill("rates", table, form)[2]
    _, text, error = molehill("rates", table, "--encoding", encoding)
    assert name in text and "Windows-1252" not in text + error
    assert "Windows-1252" not in molehill("rates", EXAMPLE)[1]
