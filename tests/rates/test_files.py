import json

import pytest

from molehill.errors import MolehillError
from molehill.rates.reading import table as rates_table
from molehill.rates.reading.files import read_records

CLEAN = "name,hits,trials,height\nChloé,3,4,1.5\nSøren,0,1200,1.75\n"


@pytest.fixture
def read(tmp_path):
    def write_and_read(content, name="table.csv", **options):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_records([path], **options)[0]

    return write_and_read


def rows(records):
    return list(zip(records.names, records.hits.tolist(), records.trials.tolist(), strict=True))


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
    records = read(content)
    assert rows(records) == [("Chloé", 3, 4), ("Søren", 0, 1200)]
    assert records.numbers(records.column_named("HEIGHT")).tolist() == [1.5, 1.75]


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("name", ["Zoë", "ÉLÉONORE", "O’Neil", "Þór", "Šárka", "€5"])
def test_one_accented_name_is_enough(read, encoding, name):
    assert read(f"name;hits;trials\n{name};1;2".encode(encoding)).names == [name]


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
        ("name,hits,trials\nAnn,1,2000000000", "The limit is 1,000,000,000 a row"),
        ('name,hits,trials,note\nAnn,1,2,"open\nBo,1,2,x\n', "row 2: a quotation mark opens here"),
        ("name,hits,trials\n", "no players below the header"),
        ("", "there is no table here"),
        (CLEAN.encode("utf-16-le"), "Save it as CSV in UTF-8"),
    ],
)
def test_a_fault_is_named_with_its_file_and_row(read, content, message):
    with pytest.raises(MolehillError) as caught:
        read(content)
    assert "table.csv: " in str(caught.value)
    assert message in str(caught.value)


def test_a_table_past_the_limit_is_refused(read, monkeypatch):
    monkeypatch.setattr(rates_table, "MOST_ROWS", 1)
    with pytest.raises(MolehillError, match="past the limit of 1 rows"):
        read(CLEAN)


def test_a_column_settles_its_unclear_numbers_or_asks(read):
    table = "name;hits;trials;x\nAnn;1;2;1.234\nBo;1;2;{}\n"
    assert read(table.format("2,5")).numbers("x").tolist() == [1234, 2.5]
    assert read(table.format("2.5")).numbers("x").tolist() == [1.234, 2.5]
    with pytest.raises(MolehillError, match=r'row 2: x is "1.234", which is ambiguous'):
        read(table.format("987")).numbers("x")


def test_groups_ignore_case_and_usable_columns_are_offered(read):
    records = read(
        "name,hits,trials,team,age,year\nAnn,1,2,Boat,30,1\nBo,1,3,boat ,40,1\nCy,1,3,Shore,50,1\n"
    )
    names, members = records.groups("team")
    assert (names, members.tolist()) == (["Boat", "Shore"], [0, 0, 1])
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
    assert rows(read(VOTES, "votes.json")) == [("Ann", 1, 2), ("Ann", 1, 1)]
    assert rows(read(VOTES, "votes.json", seasons="2-39")) == [("Ann", 1, 1)]
    assert rows(read(VOTES, "votes.json", country="au")) == [("Bo", 0, 1)]


def test_two_who_leave_at_one_council_make_one_trial(read):
    ballots = [
        ballot("Ann", order, "out") | {"sog_id": council} for order, council in ((1, 1), (2, 1), (3, 3))
    ]
    assert rows(read(json.dumps(ballots), "votes.json")) == [("Ann", 2, 2)]


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        (VOTES, {"country": "NL"}, "Choose from AU or US"),
        (VOTES, {"seasons": "7"}, "They run from 1 to 2"),
        (VOTES, {"seasons": "9-3"}, "not a list of seasons"),
        (VOTES, {"episode": 1}, "--episode is for season files"),
        (VOTES[:-9], {}, "not valid JSON"),
        ('{"a": 1}', {}, "not survivoR's"),
        (VOTES.replace('"order": 2', '"order": []'), {}, "row 4: order is a list"),
    ],
)
def test_votes_that_cannot_be_counted_say_why(read, content, options, message):
    with pytest.raises(MolehillError, match=message):
        read(content, "votes.json", **options)
