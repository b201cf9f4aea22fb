"""The table of candidates and their odds."""

from collections.abc import Collection, Mapping, Sequence

from rich.cells import cell_len
from rich.text import Text

from molehill.charts.bars import small_bar
from molehill.engine.standing import Odds
from molehill.engine.timeline import Timeline
from molehill.text import bold, clip, dim, fit, line, styled
from molehill.views.words import colour_of, live_percent, points

_NUMBERS_WIDTH = len("■ ") + len(" 100% ") + len(" +100") + len(" cautious")


def by_odds(timeline: Timeline) -> list[str]:
    """The likeliest first, and then the leavers from the last to go."""
    logs, left = timeline.now.standing.logs, timeline.now.game.left
    return sorted(
        timeline.odds, key=lambda name: (name in left, -left[name] if name in left else -round(logs[name], 9))
    )


def changes(timeline: Timeline) -> Odds:
    """Since the end of the episode before."""
    before = timeline.by_episode[max(0, timeline.episode - 1)]
    return {name: chance - before.get(name, chance) for name, chance in timeline.odds.items()}


def _amount(money: int, sign: str) -> str:
    return (
        "" if not money else f"{sign}{money}" if money < 100_000 else f"{sign}{money:.0e}".replace("e+0", "e")
    )


def standings(
    timeline: Timeline,
    cautious: Odds,
    names: Sequence[str],
    width: int,
    marked: Collection[str] = (),
    purses: Mapping[str, tuple[int, int]] | None = None,
) -> list[Text]:
    """A heading, and a line for each of `names`. With `purses`, money takes the place of the bars."""
    state, moves, leaders = timeline.now, changes(timeline), timeline.leaders
    spare = width - _NUMBERS_WIDTH + (5 if purses else 0)
    name_width = max(3, min(max(map(cell_len, names)), 24, spare - (13 if purses else 2)))
    middle = max(0, spare - name_width)
    top = max(0.5, *timeline.odds.values())
    titles = f"{'won':>6} {'lost':>6}".rjust(middle) if purses else "± ".rjust(middle + 5)
    lines = [dim(f"{'':{name_width + 2}} odds {titles} cautious")]
    for name in names:
        colour, playing = colour_of(timeline.season, name), name in state.game.playing
        mark = styled("✓ ", "accent bold") if name in marked else styled("■ " if playing else "  ", colour)
        money = ""
        if purses:
            money = f"{_amount(purses[name][0], '+'):>6} {_amount(purses[name][1], '−'):>6}".rjust(middle)
        if not playing:
            out = f"out in {state.game.left[name]}"
            lines.append(
                line(mark, fit(dim(name), name_width), dim(f"  out {money}" if purses else f"  {out}"))
            )
            continue
        emphasis = bold if leaders == [name] else styled
        bar = line(
            styled(small_bar(timeline.odds[name] / top, middle), colour), dim(f"{points(moves[name]):>4} ")
        )
        odds = emphasis(f" {live_percent(timeline.odds, name, state):>4} ")
        lines.append(
            line(
                mark,
                fit(emphasis(name), name_width),
                odds,
                money or bar,
                f"{live_percent(cautious, name, state):>9}",
            )
        )
    return [clip(row, width) for row in lines]
