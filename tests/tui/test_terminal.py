"""Borders stay in line in a terminal that gives a name another width than Rich does."""

import re
import unicodedata

import pytest
from rich.cells import cell_len

from molehill.tui.terminal import pinned

NAMES = ["प्रिया", "राम", "Sam👍🏽", "Bo❤️", "👨‍👩‍👧 Fam", "தமிழ்"]


def drawn(output, width):
    """As by a terminal that measures each sign by itself, over a row of dots."""
    cells, at = ["."] * width, 0
    for count, command, sign in re.findall(r"\x1b\[(?:\d+;)?(\d*)([A-Za-z])|(.)", output):
        if command in ("H", "G"):
            at = int(count) - 1
        elif command == "X":
            cells[at : at + int(count)] = " " * len(cells[at : at + int(count)])
        elif sign and unicodedata.category(sign) in ("Mn", "Cf"):
            cells[at - 1] += sign
        elif sign:
            for cell in (sign, "") if unicodedata.east_asian_width(sign) == "W" else (sign,):
                cells[min(at, width - 1)], at = cell, at + 1
    return cells


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("rest", ["      36% │ chart │", " x2 │ chart │", "│ chart │"])
def test_what_follows_a_name_is_in_its_column(name, rest):
    row = f"│ {name}{rest}"
    width = cell_len(row)
    cells = drawn(pinned(f"\x1b[3;1H│ \x1b[1m{name}\x1b[0m{rest}"), width)
    assert "".join(cells[-9:]) == "│ chart │"
    assert "." not in cells
    if "36%" in rest:
        assert name in "".join(cells)
        assert "".join(cells[-13:-10]) == "36%"


@pytest.mark.parametrize("name", NAMES)
def test_a_part_of_a_row_is_drawn_without_touching_what_is_beside_it(name):
    stretch = name + " " * (30 - cell_len(name))
    cells = drawn(pinned(f"\x1b[3;3H{stretch}"), 40)
    assert "".join(cells) == f"..{name}".ljust(len("".join(cells)) - 8) + "." * 8


def test_other_output_is_left_as_it_is():
    assert pinned(plain := "\x1b[1;1H│ Zoë 李明  🦔 │\n\x1b[2;1H") == plain
