import json
import struct

import pytest
from workbooks import cells, ods, xlsx, zipped

from molehill.errors import BadValue
from molehill.sheets import workbooks
from molehill.sheets.reading import read_sheets

TABLE = "name,team,hits,trials,height\nChloé,Boat,3,4,1.234\nBo,Boat,0,1200,1.75"
FAR_ROWS = '<table:table-row table:number-rows-repeated="1048000">{}</table:table-row>'
FAR_CELLS = '<table:table-cell table:number-columns-repeated="16000" {}/>'


@pytest.mark.parametrize("book", [xlsx, ods])
def test_rates_reads_a_workbook_like_its_csv(molehill, write, book):
    path = write(book({"Notes": cells("Kept by Bo"), "Scores": cells("Our quiz\n\n" + TABLE)}), "quiz.bin")
    _, text, error = molehill("rates", path, "--against", "height", "--json")
    found, clean = (
        json.loads(text),
        molehill("rates", write(TABLE, "quiz.csv"), "--against", "height", "--json"),
    )
    assert found["slope"] == json.loads(clean[1])["slope"]
    assert [(each["name"], each["hits"], each["trials"]) for each in found["players"]] == [
        ("Chloé", 3, 4),
        ("Bo", 0, 1200),
    ]
    assert 'the tab "Scores"' in error
    assert "no column called" in molehill("rates", path, "--tab", "notes")[2]
    assert 'Did you mean "Scores"?' in molehill("rates", path, "--tab", "Score")[2]


def test_a_fraction_in_a_workbook_is_never_thousands(molehill, write):
    path = write(xlsx({"A": cells("name,hits,trials\nAnn,1.234,2000\nBo,1,2")}), "a.xlsx")
    assert "Write a whole number" in molehill("rates", path)[2]


def test_a_cell_merged_downwards_holds_for_each_row(write):
    book = xlsx({"A": cells("Title,\nAnn,Boat\nBo,")}, merged=["A1:B1", "B2:B3", "F9:G12"])
    assert read_sheets(write(book))[0].rows == [["Title", ""], ["Ann", "Boat"], ["Bo", "Boat"]]


def test_a_hidden_tab_is_read_only_by_name(write):
    path = write(xlsx({"Old": cells("a"), "New": cells("b")}, hidden=["Old"]))
    assert [sheet.tab for sheet in read_sheets(path)] == ["New"]
    assert read_sheets(path, "old")[0].rows == [["a"]]


@pytest.mark.parametrize(
    "book",
    [
        xlsx({"A": cells("a")}, extra='<row r="1048576"><c r="XFD1048576" s="1"/></row>'),
        ods({"A": cells("a")}, FAR_ROWS.format(FAR_CELLS.format(""))),
    ],
    ids=["xlsx", "ods"],
)
def test_formatting_to_the_end_of_a_sheet_costs_nothing(write, book):
    assert read_sheets(write(book))[0].rows == [["a"]]


REFUSED = {
    "reaches to XFD1048576": xlsx(
        {"A": cells("a")}, extra='<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>'
    ),
    "limit of 2,000,000 cells": ods(
        {"A": cells("a")}, FAR_ROWS.format(FAR_CELLS.format('office:value-type="float" office:value="1"'))
    ),
    "damaged": xlsx({"A": cells(TABLE)})[:-40],
    "a kind that Molehill cannot read": zipped({"Index/Document.iwa": "Numbers"}),
    "Save it as .xlsx": b"\xd0\xcf\x11\xe0" + bytes(600),
    "reaches to IV65536": b"\xd0\xcf\x11\xe0" + struct.pack("<2H2I3H", 0x200, 14, 0, 65536, 0, 256, 0),
    "not text": bytes(range(256)),
}


@pytest.mark.parametrize("message", REFUSED)
def test_what_cannot_be_read_says_why(write, message):
    with pytest.raises(BadValue, match=message):
        read_sheets(write(REFUSED[message]))


def test_a_workbook_is_limited_unpacked_too(write, monkeypatch):
    monkeypatch.setattr(workbooks, "MOST_UNPACKED_BYTES", 10**6)
    book = xlsx({"A": cells("a")}, extra=" " * 10**6)
    assert len(book) < 5000
    with pytest.raises(BadValue, match="unpacked, the workbook is past the limit of 1 MB"):
        read_sheets(write(book))


@pytest.mark.parametrize(
    ("text", "last"),
    [
        ("One, two\nThree, four\nname;a;b\nAnn;0,5;0,25", ["Ann", "0,5", "0,25"]),
        ("name;a;note\nAnn;1;a, b, c, d, e, f", ["Ann", "1", "a, b, c, d, e, f"]),
        ("name,a,note\nAnn,1,a; b; c; d", ["Ann", "1", "a; b; c; d"]),
        ("name\ta\nAnn, B.\t1", ["Ann, B.", "1"]),
    ],
)
def test_the_separator_is_told_from_other_marks(write, text, last):
    assert read_sheets(write(text))[0].rows[-1] == last


@pytest.mark.parametrize("start", [",,,,,,,,,,,,,,,,,", "🕵️🕵️ WIDM 🔍", "É;É;É;É;É;É", "€€€ ×××", "李明"])
def test_utf_8_is_read_as_that_however_it_starts(write, start):
    [sheet] = read_sheets(write(f"{start}\nname,a\nZoë,1\nBo,2"))
    assert (sheet.rows[2], sheet.doubt) == (["Zoë", "1"], "")


def test_the_word_that_shows_an_assumed_encoding_is_one_that_could_be_wrong(molehill, write):
    path = write("name,hits,trials\nChloé,1,2\nJiří,1,3\n".encode("cp1250"), "table.csv")
    assert 'gives "Jiøí"' in molehill("rates", path, "--csv")[2]
