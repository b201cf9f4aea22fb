from itertools import pairwise
from random import Random

import pytest
from faces import chance_of
from made_up import AWKWARD, TWELVE, any_season, clue, entry, timeline

from molehill import read_season, replay
from molehill.views.odds.table import by_odds, gap_words, holdings_key, odds_table

PRIZE = entry("prize", jokers={"Ann": 2, "Cy": 1}, exempt="Cy")
NAMES = [*AWKWARD, "Jan 👨‍👩‍👧", "🇳🇱", "लक्ष्मी", "Marie-Antoinette van den Oosterhout"]


def rows_of(line, width=40, **options):
    names = list(line.odds)
    return dict(zip(names, (row.plain for row in odds_table(line, names, width, **options)[1:]), strict=True))


def test_a_row_has_the_chance_its_change_its_trend_and_what_is_held():
    rows = rows_of(timeline(PRIZE, entry("exit", who="Di"), clue("Bo", 2, 2)), marked=["Bo"])
    assert rows["Bo"].split() == ["✓", "Bo", "50%", "█" * 16, "+17", "▅▆█"]
    assert rows["Ann"].split() == ["■", "Ann", "25%", "█" * 8, "−8", "▅▆▅", "2♦"]
    assert rows["Cy"].endswith("1♦★")
    assert rows["Di"] == "  Di  out in 1"


def test_all_trends_are_on_the_scale_of_the_highest_chance():
    def trends(*chances, **options):
        """Ed joins in episode 1 with the first of these chances, and then has one in each episode."""
        ratios = [(new / (1 - new)) / (old / (1 - old)) for old, new in pairwise(chances)]
        log = [clue("Ed", ratio, episode) for episode, ratio in enumerate(ratios, 2)]
        rows = rows_of(timeline(entry("join", who="Ed", chance=chances[0]), *log), 58, **options)
        return [rows[name][-1 - len(chances) :] for name in ("Ed", "Ann")]

    assert trends(0.01, 0.1, 0.28, 0.52) == [" ▁▂▅█", "▄▄▄▃▂"]
    assert trends(0.01, 0.1, 0.26, 0.5, 0.99)[0] == " ▁▁▃▅█"
    assert trends(0.01, 0.5, 0.99, ascii_only=True)[0] == " _=#"


def test_a_preview_shows_gains_and_losses_without_colour_and_moves_no_column():
    now, then = timeline(), timeline(clue("Bo", 3))
    rows = rows_of(now, 36, preview=then)
    assert rows["Bo"].split() == ["■", "Bo", "25%", "█" * 10 + "▒" * 10, "→50%"]
    assert rows["Ann"].split() == ["■", "Ann", "25%", "█" * 7 + "░" * 3, "→17%"]
    assert len(rows["Bo"]) == len(rows_of(now, 36)["Bo"])
    assert "#+" in rows_of(now, preview=then, ascii_only=True)["Bo"]


def test_a_preview_of_someone_leaving_returning_or_joining():
    out = entry("exit", who="Di")
    assert rows_of(timeline(), preview=timeline(out))["Di"].endswith("░  out".replace("  ", " " * 11))
    back = timeline(out, entry("return", who="Di", chance=0.1))
    assert rows_of(timeline(out), preview=back)["Di"].endswith("out in 1 →10%")
    assert rows_of(timeline(), preview=timeline(entry("join", who="Ed")))["Di"].endswith("→20%")


def test_hidden_chances_leave_no_trace():
    one, other = (timeline(PRIZE, clue(name, 9)) for name in ("Ann", "Bo"))
    tables = [odds_table(each, list(each.odds), 40, hidden=True, preview=each) for each in (one, other)]
    assert tables[0] == tables[1]


def test_purses_take_the_place_of_the_bars():
    line = timeline(entry("money", amount=2500, who="Bo"), entry("money", amount=-250_000, who="Bo"))
    assert rows_of(line, with_purses=True)["Bo"].split()[3:] == ["+2,500", "−250k"]


@pytest.mark.parametrize("cast", [TWELVE, NAMES], ids=["plain", "awkward"])
def test_every_width_keeps_the_chances_whole_and_in_line(cast):
    data = any_season(Random(4), candidates=cast, twists=False, reveal=False)
    data["log"].append(entry("prize", 8, jokers=dict.fromkeys(cast, 1)))
    line = chance_of(replay(read_season(data)))
    names, playing = by_odds(line), len(line.now.game.playing)
    for width in range(30, 59):
        for options in ({}, {"preview": line.face_value}, {"with_purses": True}, {"ascii_only": True}):
            heading, *rows = odds_table(line, names, width, **options)
            assert max(row.cell_len for row in (heading, *rows)) <= width
            assert not any(row.plain.endswith("…") for row in (heading, *rows))
            assert len({row[: row.plain.index("%")].cell_len for row in rows[:playing]}) == 1


def test_the_line_that_says_why_face_value_differs():
    category = timeline(*[clue("Bo", 2)] * 5)
    assert gap_words(chance_of(category)) == (
        "5 clues about Bo: this may simply be how Bo is. At face value: 91%."
    )
    assert gap_words(category) == gap_words(chance_of(timeline(clue("Bo", 1.25)))) == ""


def test_the_key_explains_only_the_marks_on_show():
    assert holdings_key(timeline()) == ""
    assert holdings_key(timeline(entry("prize", exempt="Bo"))) == "★ holds an exemption"
