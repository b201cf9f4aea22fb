"""The line charts, read back from their text as a viewer would."""

import re
from itertools import pairwise

import pytest
from faces import ChartView, OddsCharts, chance_of
from made_up import TWELVE, clue, entry, timeline

from molehill.charts.lines import LineChart, Series, draw_lines, thinned

LADDER = {"Ann": 0.4, "Bo": 0.2, "Chloé": 0.12, "Dirk": 0.1, "Eva": 0.07, "Finn": 0.06, "Gitte": 0.05}


def drawn(season, kind="episodes", who="Ann", size=(66, 25), **view):
    return [row.plain for row in OddsCharts(season).draw(kind, *size, ChartView(who, **view))]


def y_ticks(rows):
    """Row → value."""
    found = ((at, re.match(r" *([\d,]+)%?[┤└+]", row)) for at, row in enumerate(rows))
    return {at: int(match[1].replace(",", "")) for at, match in found if match}


def x_ticks(rows):
    """Value → column."""
    numbers = rows[max(y_ticks(rows)) + 1]
    return {int(match[0]): match.start() + (len(match[0]) - 1) // 2 for match in re.finditer(r"\d+", numbers)}


def row_of(rows, value):
    """Where the axis puts a value."""
    (above, step), (zero, _) = list(y_ticks(rows).items())[-2:]
    return zero - value / step * (zero - above)


def find(rows, pattern):
    return [(at, match.start()) for at, row in enumerate(rows) for match in re.finditer(pattern, row)]


def named(rows):
    return {name for name in TWELVE if find(rows, name)}


def ladder(*log):
    return timeline(entry("note", 2, note="Nothing"), *log, candidates=list(LADDER), priors=LADDER)


@pytest.mark.parametrize("highest", [0.02, 0.09, 0.2, 0.34, 0.46, 0.61, 0.87, 1, 100, 12_800])
def test_ticks_are_round_and_equally_far_apart_and_true_at_every_height(highest):
    chart = LineChart([Series("Ann", [[(0, highest), (1, highest)]], "c0")], 0, 1, in_percent=highest <= 1)
    value = highest * 100 if highest <= 1 else highest
    for height in range(4, 61):
        rows = [row.plain for row in draw_lines(chart, 40, height)]
        ticks = y_ticks(rows)
        (gap,), (step,) = ({abs(b - a) for a, b in pairwise(each)} for each in (ticks, ticks.values()))
        assert gap >= 2
        assert re.fullmatch("(1|2|25|5)0*", str(step))
        assert min(ticks.values()) == 0
        assert highest > 1 or max(ticks.values()) <= 100
        (line_row,) = {at for at, _ in find(rows, "[⠁-⣿]")}
        assert abs(line_row - row_of(rows, value)) <= 0.52
        assert line_row <= height / 2
        assert [at for at, _ in find(rows, "Ann")] == [line_row]


def level(*heights, last=1, width=40, height=13):
    """Level lines, called a, b, c and so on."""
    lines = [Series(name, [[(0, y), (last, y)]], "c0") for name, y in zip("abcd", heights, strict=False)]
    return [row.plain for row in draw_lines(LineChart(lines, 0, last), width, height)]


def test_of_two_axes_that_reach_as_far_the_finer_is_always_taken():
    assert {sorted(y_ticks(level(0.46 + nudge * 1e-16)).values())[1] for nudge in range(40)} == {10}


def test_episodes_are_equally_far_apart_and_their_numbers_never_touch():
    for last in (1, 2, 7, 8, 11, 30, 200):
        for width in range(14, 149):
            rows = level(last=last, width=width, height=4)
            floor, numbers = rows[-2:]
            ticks = [column for _, column in find([floor], "┬")]
            gaps = {b - a for a, b in pairwise(ticks)}
            assert floor.endswith(" " * 6)
            assert len(gaps) <= 1
            assert all(gap > len(str(last)) for gap in gaps)
            assert len(numbers.split()) == len(ticks) > 0


@pytest.mark.parametrize("kind", ["episodes", "entries"])
@pytest.mark.parametrize("size", [(40, 10), (66, 25), (138, 33)])
@pytest.mark.parametrize("left_in", [1, 3, 5])
def test_a_line_ends_in_a_cross_at_the_episode_and_the_chance_of_leaving(kind, size, left_in):
    season = timeline(clue("Bo", 3, left_in), entry("exit", left_in, who="Bo"), entry("note", 5, note="End"))
    rows = drawn(season, kind, "Bo", size)
    ((row, column),) = find(rows, "×")
    assert column == x_ticks(rows)[left_in]
    assert abs(row - row_of(rows, 50)) <= 0.52
    ((name_row, name_column),) = find(rows, "Bo")
    assert abs(name_row - row) <= 1
    assert abs(name_column - column) <= 2


def test_someone_who_came_back_has_a_cross_and_a_gap():
    season = timeline(entry("exit", 1, who="Bo"), entry("return", 3, who="Bo"), clue("Bo", 2, 4))
    rows = drawn(season, who="Bo", ascii_only=True)
    episodes = x_ticks(rows)
    assert [column for _, column in find(rows, "x")] == [episodes[1]]
    columns = {column for _, column in find(rows, "#")}
    assert {episodes[0], episodes[3], episodes[4]} <= columns
    assert episodes[2] not in columns


def test_rivals_are_the_top_two_and_the_nearest_and_the_marked():
    assert named(drawn(ladder(), who="Eva")) == {"Eva", "Ann", "Bo", "Finn"}
    assert named(drawn(ladder(), who="Eva", size=(40, 10))) == {"Eva", "Ann", "Bo"}
    assert named(drawn(ladder(), who="Eva", marked=("Bo", "Dirk"))) == {"Eva", "Bo", "Dirk", "Ann", "Finn"}


def test_a_prime_suspect_who_just_left_is_shown_but_an_unlikely_one_is_not():
    assert "Ann" in named(drawn(ladder(entry("exit", 2, who="Ann")), who="Bo"))
    assert "Gitte" not in named(drawn(ladder(entry("exit", 2, who="Gitte")), who="Bo"))


def test_the_frame_holds_still_under_the_cursor_keys():
    frames = [(y_ticks(rows), x_ticks(rows)) for rows in (drawn(ladder(), who=name) for name in LADDER)]
    assert all(frame == frames[0] for frame in frames)


@pytest.mark.parametrize("size", [(40, 10), (40, 13), (66, 25), (138, 33)])
def test_labels_are_beside_their_lines_in_order(size):
    for who in LADDER:
        rows = drawn(ladder(), who=who, size=size)
        places = {name: find(rows, f"{name} {LADDER[name]:.0%}")[0][0] for name in named(rows)}
        assert sorted(places, key=places.get) == [name for name in LADDER if name in places]
        assert all(abs(row - row_of(rows, LADDER[name] * 100)) <= 1.5 for name, row in places.items())


def test_labels_that_collide_share_the_move():
    def label_rows(rows):
        return sorted(len(rows) - 2 - at for at, _ in find(rows, "[a-d]"))

    # Eleven rows give one to each 10%. Four leave no room to spare.
    assert label_rows(level(0.5, 0.5, 0.5, 1, height=12)) == [4, 5, 6, 10]
    assert label_rows(level(0, 0, 0.95, 1, height=5)) == [0, 1, 2, 3]


def test_an_even_guess_is_drawn_at_its_height():
    season = timeline(clue("Ann", 9), priors={"Ann": 0.7})
    rows = drawn(season, ascii_only=True)
    dots = {at for at, _ in find(rows, r"\.{10}")}
    assert dots == {round(row_of(rows, 25))}
    assert find(rows, "even guess 25%")


def test_an_empty_season_has_one_line_for_everyone():
    rows = drawn(timeline(candidates=TWELVE))
    assert find(rows, "everyone 8%")
    assert not named(rows)


def test_the_cursor_reads_off_each_episode():
    season = timeline(clue("Ann", 3, 1), entry("exit", 2, who="Di"), clue("Bo", 5, 3))
    assert OddsCharts(season).stops("episodes") == 4
    stops = {
        "At the start": "Ann 25%.*Bo 25%",
        "Episode 1": "Ann 50%.*Bo 17%",
        "Episode 2  Di out": "Ann 60%.*Bo 20%",
        "Episode 3": "Bo 56%.*Ann 33%",
    }
    for stop, (heading, readings) in enumerate(stops.items()):
        rows = drawn(season, cursor=stop)
        assert re.search(readings, " ".join(rows))
        assert rows[0].strip() == heading
        assert {column for _, column in find(rows, "│") if column > 3} == {x_ticks(rows)[stop]}


def test_tonight_names_its_biggest_moves_in_the_order_that_they_came():
    log = [
        clue("Cy", 9, 1),
        clue("Cy", 1 / 9, 1),
        clue("Ann", 1.5, 2, note="first"),
        clue("Di", 1.01, 2, note="tiny"),
    ]
    season = timeline(*log, clue("Bo", 7, 2, note="second"), entry("note", 2, note="unweighed"))
    rows = drawn(season, "tonight")
    assert re.match(r"A Ann +\+8 .*first", rows[-2])
    assert re.match(r"B Bo +\+44 .*second", rows[-1])
    entries = x_ticks(rows)
    assert list(entries) == [0, 1, 2, 3]
    assert [find(rows[:-2], rf"{letter}\b")[0][1] for letter in "AB"] == [entries[1], entries[3]]
    assert "tiny" in drawn(season, "tonight", cursor=2)[0]


def test_tonight_says_when_nothing_has_happened():
    assert "Nothing has moved the chances in episode 2" in drawn(ladder(), "tonight")[0]


def test_cautious_sets_the_chance_beside_face_value_from_either():
    typed = timeline(*[clue("Ann", 2)] * 4)
    chance = chance_of(typed)
    assert chance.odds["Ann"] < 0.7
    rows = drawn(chance, "cautious")
    assert find(rows, "face value 84%")
    assert find(rows, f"chance {chance.odds['Ann']:.0%}")
    assert drawn(typed, "cautious") == rows


def test_a_poll_called_you_is_not_taken_for_the_viewer():
    rows = drawn(timeline(entry("poll", source="you", shares={"Ann": "70%"})), "polls")
    assert find(rows, "“you” 70%")
    assert find(rows, "you 25%")


def test_thinning_keeps_the_ends_and_a_spike():
    points = [(x, 0.9 if x == 501 else 0.1) for x in range(1000)]
    kept = thinned(points, 40)
    assert len(kept) <= 82
    assert {points[0], points[501], points[-1]} <= set(kept)


def test_sampling_a_long_episode_keeps_an_exit_and_the_biggest_move():
    small = [clue("Ann", ratio) for ratio in (1.01, 1 / 1.01) * 250]
    season = timeline(*small, entry("exit", who="Di"), *small, clue("Bo", 9, note="the big one"), *small)
    charts = OddsCharts(season)
    assert charts.stops("tonight") < 410
    stops = range(charts.stops("tonight"))
    headings = [charts.draw("tonight", 60, 3, ChartView("Ann", cursor=stop))[0].plain for stop in stops]
    assert [sum(words in heading for heading in headings) for words in ("Di", "the big one")] == [1, 1]


def test_a_question_counts_its_entries():
    season = timeline(clue("Ann", 2), clue("Bo", 2), clue("Ann", 3), about="question")
    assert list(x_ticks(drawn(season, "entries"))) == [0, 1, 2, 3]


def test_entries_before_the_show_lie_before_episode_0():
    rows = drawn(timeline(clue("Ann", 3, 0), clue("Bo", 2, 1)), "entries", cursor=1)
    assert list(x_ticks(rows)) == [0, 1]
    assert find(rows, "●")[0][1] == x_ticks(rows)[0]
    assert find(rows, "Ann 50%")


def test_an_even_guess_rises_when_someone_leaves():
    assert OddsCharts(timeline(entry("exit", who="Bo"))).picture().reference == [(0, 1 / 4), (1, 1 / 3)]


def test_tonight_starts_where_the_last_episode_ended():
    assert find(drawn(timeline(clue("Ann", 3, 1), clue("Ann", 3, 2)), "tonight", cursor=0), "Ann 50%")


def test_the_highlighted_line_is_thicker_without_colour():
    chart = LineChart([Series("Ann", [[(0, 0.5), (1, 0.5)]], "c0")], 0, 1)
    texts = ("".join(row.plain for row in draw_lines(chart, 40, 10, who)) for who in (None, "Ann"))
    thin, thick = (sum((ord(mark) % 256).bit_count() for mark in re.findall("[⠁-⣿]", text)) for text in texts)
    assert thick >= 2 * thin > 0


def test_a_leavers_name_never_runs_into_another():
    gone = Series("Lakshmi", [[(0, 0.1), (4, 0.21)]], "c0", ended=True)
    others = [
        Series(name, [[(0, 0.1), (5, top)]], "c1", "21%")
        for name, top in (("Charlotte", 0.21), ("Bo", 0.23), ("Cy", 0.19))
    ]
    assert "Charlotte 21%" in "\n".join(
        row.plain for row in draw_lines(LineChart([gone, *others], 0, 5), 40, 12)
    )
