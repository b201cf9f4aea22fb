import pytest
from rich.cells import cell_len

from molehill.text import bold, clip, fill, fit, line, plain_marks, seven_bit, styled, table, wrap

FAMILY, FLAGS, HEART, THUMB = "👨‍👩‍👧", "🇳🇱🇧🇪", "❤️", "👍🏽"
NAMES = [
    f"Jan {FAMILY}{FAMILY}",
    f"A{FLAGS}{FLAGS}",
    HEART * 4,
    THUMB * 3,
    "लक्ष्मी श्रीवास्तव",
    "王小明",
    "Ann\u200d",
]


@pytest.mark.parametrize("name", NAMES, ids=ascii)
def test_any_name_fits_its_column_exactly(name):
    for width in range(14):
        for side in "<>^":
            assert cell_len(f"|{fit(name, width, side).plain}|") == width + 2
    assert len({cell_len(row.plain) for row in table([[name, "1"], ["Bo", "22"]], "<>")}) == 1
    assert seven_bit(name).isascii()
    assert len(seven_bit(name)) == cell_len(name)


@pytest.mark.parametrize(
    ("name", "whole"),
    [
        (FAMILY * 3, {"", FAMILY, FAMILY * 2}),
        (FLAGS + "x", {"", FLAGS[:2]}),
        (HEART * 3, {"", HEART, HEART * 2}),
        (THUMB * 3, {"", THUMB, THUMB * 2}),
        ("लक्ष्मी देवी", {"", "ल", "लक्ष्मी"}),
    ],
    ids=["family", "flags", "heart", "thumb", "devanagari"],
)
def test_a_name_is_cut_between_whole_signs(name, whole):
    assert {clip(name, width).plain.removesuffix("…") for width in range(1, cell_len(name))} == whole


def test_an_ellipsis_keeps_the_style_of_what_it_ends():
    assert clip(line("a", bold("bcdef")), 4).markup == "a[bold]bc…[/bold]"


def test_users_words_are_neither_markup_nor_placeholders_nor_controls():
    name = "[red]{other}:smile:\x1b[2J"
    shown = "[red]{other}:smile:\ufffd[2J"
    for text in (line(name), styled(name), fill("{name}", name=name), *wrap(name, 40), clip(name, 40)):
        assert (text.plain, text.spans) == (shown, [])


@pytest.mark.parametrize("slash", ["/", "\\"])
def test_a_long_path_breaks_between_its_folders_and_keeps_its_style(slash):
    path = slash.join(["C:", "Users", "annelies", "Documents", "molehill", "autumn.toml"])
    lines = wrap(line("Kept in ", bold(path)), 24)
    assert [each.plain.replace(slash, "/") for each in lines] == [
        "Kept in C:/Users/",
        "annelies/Documents/",
        "molehill/autumn.toml",
    ]
    assert lines[1].markup.startswith("[bold]annelies")


def test_wrapping_loses_nothing_and_stays_inside():
    words = f"one/two {'x' * 30} {FAMILY * 9} a/b/{'c' * 20}/d"
    for width in range(4, 40):
        lines = wrap(words, width, indent=2)
        assert max(each.cell_len for each in lines) <= width
        assert "".join(each.plain for each in lines).replace(" ", "") == words.replace(" ", "")


def test_a_table_gives_way_in_one_column_and_never_overflows():
    rows = [["1", "a long description", "×1.5"]]
    assert table(rows, "><>", 20, shrink=1)[0].plain == "1  a long des…  ×1.5"
    assert table(rows, "><>", 8, shrink=1)[0].cell_len <= 8


def test_marks_have_stand_ins():
    assert plain_marks("Chloé 2♦★ €5 ▁▃█") == "Chloé 2j* E5 _-#"
