import json

import pytest

from molehill.rates import Browser, Request

CLEAN = "name,hits,trials,height\nChloé,3,4,1.5\nSøren,0,1200,1.75\n"


@pytest.fixture
def read(molehill, write):
    """The JSON that a file with this content gives."""

    def run(content, *options, name="table.csv"):
        return json.loads(molehill("rates", write(content, name), "--json", *options)[1])

    return run


@pytest.fixture
def refusal(molehill, write):
    """The message that a file with this content is refused with."""

    def run(content, *options, name="table.csv"):
        status, text, error = molehill("rates", write(content, name), *options)
        assert status and not text
        return error

    return run


def rows(result):
    return sorted((player["name"], player["hits"], player["trials"]) for player in result["players"])


def both_values(result):
    """The two values in the column of a regression on two rows."""
    column = result["against"]
    return pytest.approx([column["mean"] - column["sd"], column["mean"] + column["sd"]])


SAVED = {
    "semicolons and decimal commas": "name;hits;trials;height\r\nChloé;3,0;4;1,5\r\nSøren;0;1.200;1,75\r\n",
    "tabs": CLEAN.replace(",", "\t"),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "a BOM": CLEAN.encode("utf-8-sig"),
    "Windows-1252": CLEAN.encode("cp1252"),
    "UTF-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "case and spaces": " Name , HITS,Trials ,Height\n Chloé , 3 ,4,1.5\nSøren,0,1 200,1.75",
    "a title and empty rows": '"Hits, and trials; RÉSULTATS",,,\n,,,\n\n'
    + CLEAN.replace("5\n", "5\n,,,\n\n"),
    "Excel's hint": "sep=;\n" + CLEAN.replace(",", ";"),
    "quotes": '"name","hits","trials","height"\n"Chloé","3","4","1,5"\n"Søren","0","1,200","1,75"\n',
    "a margin": ",name,hits,trials,height,\n,Chloé,3,4,1.5,\n,Søren,0,1200,1.75,\n",
    "a total": CLEAN + "Total,3,1204,\n",
    "a repeated header": CLEAN.replace("Søren", "name,hits,trials,height\nSøren"),
    "a comma in a title": "name;hits;trials;height;age, in years\nChloé;3;4;1,5;1\nSøren;0;1200;1,75;2\n",
}


@pytest.mark.parametrize("content", SAVED.values(), ids=SAVED)
def test_a_table_as_people_save_it_reads_like_a_clean_one(read, content):
    result = read(content, "--against", "HEIGHT")
    assert rows(result) == [("Chloé", 3, 4), ("Søren", 0, 1200)]
    assert both_values(result) == [1.5, 1.75]


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("name", ["Zoë", "ÉLÉONORE", "O’Neil", "Þór", "Šárka", "€5"])
def test_one_accented_name_is_enough(read, encoding, name):
    assert rows(read(f"name;hits;trials\n{name};1;2".encode(encoding))) == [(name, 1, 2)]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("Title\n\nname,hits,trials\nAnn,1,2\nBo,5,4", 'row 5: "Bo" has more hits (5) than trials (4)'),
        ("Title\nname,hits,tries\nAnn,1,2", "row 2: there is no column called trials"),
        ("name,hits,Hits,trials\nAnn,1,1,2", "row 1: two columns are called hits"),
        ("name,hits,trials\nAnn,1.5,2", 'row 2: hits is "1.5". Write a whole number'),
        ("name,hits,trials\nAnn,-1,2", 'row 2: hits is "-1"'),
        ("name,hits,trials\nAnn,50%,100", 'row 2: hits is "50%"'),
        ("name,hits,trials\nAnn,nan,2", 'row 2: hits is "nan", which is not a number'),
        ("name,hits,trials\nAnn,1", "row 2: trials is empty"),
        ("name,hits,trials\n,1,2", "row 2: name is empty"),
        ("name,hits,trials\nAnn,1,2.000", 'row 2: trials is "2.000", which is ambiguous'),
        ("name,hits,trials\nAnn,1,2,5", "row 2: there are more cells"),
        ("name,hits,trials\nAnn,1,2001", 'row 2: trials is "2001". The limit is 2,000 a row'),
        ("name,hits,trials\nAnn,1,2\nBo,1e30,1e300", "The limit is 2,000 a row"),
        ('name,hits,trials,note\nAnn,1,2,"open\nBo,1,2,x\n', "row 2: a quotation mark opens here"),
        ("name,hits,trials\n", "no players below the header"),
        ("", "there is no table here"),
        (CLEAN.encode("utf-16-le"), "Save it as CSV in UTF-8"),
    ],
)
def test_a_fault_is_named_with_its_file_and_row(refusal, content, message):
    error = refusal(content)
    assert "table.csv: " in error
    assert message in error


def test_a_total_may_be_past_the_limit_of_a_row(read):
    assert len(rows(read("name,hits,trials\nAnn,1,2000\nBo,2,2000\nTotal,3,4000"))) == 2


def test_a_column_settles_its_unclear_numbers_or_asks(read, refusal):
    table = "name;hits;trials;x\nAnn;1;2;1.234\nBo;1;2;{}\n"
    assert both_values(read(table.format("2,5"), "--against", "x")) == [2.5, 1234]
    assert both_values(read(table.format("2.5"), "--against", "x")) == [1.234, 2.5]
    assert 'row 2: x is "1.234", which is ambiguous' in refusal(table.format("987"), "--against", "x")


def test_groups_ignore_case_and_usable_columns_are_offered(read, write):
    table = "name,hits,trials,team,age,year\nAnn,1,2,Boat,30,1\nBo,1,3,boat ,40,1\nCy,1,3,Shore,50,1\n"
    groups = read(table, "--by", "team")["groups"]
    assert {name: group["players"] for name, group in groups.items()} == {"Boat": 2, "Shore": 1}
    records = Browser(Request(write(table, "table.csv"))).ranking.records
    assert records.usable_columns() == (["team"], ["age", "trials"])


def ballot(who, order, vote, season=1, version="US"):
    cast = {"vote_id": vote} if vote else {}
    place = {"version": version, "version_season": f"{version}{season}", "season": season, "order": order}
    return {**place, "castaway": who, "castaway_id": who, "voted_out_id": "out", **cast}


VOTES = json.dumps(
    [
        *(ballot("Ann", 1, vote) for vote in ("other", "out", "other")),
        ballot("Ann", 2, "other"),
        ballot("Ann", 3, None),
        ballot("Ann", 1, "out", season=2),
        ballot("Bo", 1, "other", version="AU"),
    ]
)


def test_a_council_is_one_trial_however_many_ballots(read):
    assert rows(read(VOTES, name="votes.json")) == [("Ann", 1, 1), ("Ann", 1, 2)]
    assert rows(read(VOTES, "--seasons", "2-39", name="votes.json")) == [("Ann", 1, 1)]
    assert rows(read(VOTES, "--country", "au", name="votes.json")) == [("Bo", 0, 1)]


def test_two_who_leave_at_one_council_make_one_trial(read):
    ballots = [
        ballot("Ann", order, "out") | {"sog_id": council} for order, council in ((1, 1), (2, 1), (3, 3))
    ]
    assert rows(read(json.dumps(ballots), name="votes.json")) == [("Ann", 2, 2)]


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        (VOTES, ["--country", "NL"], "Choose from AU or US"),
        (VOTES, ["--seasons", "7"], "They run from 1 to 2"),
        (VOTES, ["--seasons", "9-3"], "not a list of seasons"),
        (VOTES, ["--episode", 1], "--episode is for season files"),
        (VOTES[:-9], [], "not valid JSON"),
        ('{"a": 1}', [], "not survivoR's"),
        (VOTES.replace('"order": 2', '"order": []'), [], "row 4: order is a list"),
    ],
)
def test_votes_that_cannot_be_counted_say_why(refusal, content, options, message):
    assert message in refusal(content, *options, name="votes.json")
