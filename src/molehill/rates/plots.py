"""Forest plots of players and of groups. A row is drawn only when it is asked for."""

import math
from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cache

import numpy as np
from rich.cells import cell_len
from rich.text import Text

from molehill.charts.rows import Scale, round_step
from molehill.language import number, tr
from molehill.rates.quadrature import Floats
from molehill.rates.ranking import Ranking
from molehill.text import Cell, bold, clip, dim, fit, line

_LEAST_PLOT = 12
_LEAST_NAME = 10


def percent(value: float, decimals: int = 0, sign: str = "%") -> str:
    """A share as a percentage, which rounding never makes 0 or 100."""
    least = 10.0**-decimals
    beyond = "<" if value * 100 < least / 2 else ">" if value * 100 >= 100 - least / 2 else ""
    return beyond + number(min(max(value * 100, least), 100 - least), f".{decimals}f") + sign


def decimals_for(intervals: Floats | Sequence[Sequence[float]]) -> int:
    """Enough decimals of a percentage to tell a typical interval's ends apart."""
    widths = np.sort(np.diff(np.asarray(intervals)[:, 1:]).ravel())
    return int(np.clip(math.ceil(-math.log10(widths[len(widths) // 2] * 30 + 1e-12)), 0, 4))


def between(lo: float, hi: float, decimals: int) -> str:
    return f"{percent(lo, decimals, '')}–{percent(hi, decimals)}"


def rate_range(low: float, high: float, steps: int = 10) -> tuple[float, float]:
    """Round limits around these rates."""
    step = round_step(max(high - low, 1e-6), steps)
    first = max(0, min(math.floor(low / step), round(1 / step) - 1))
    return first * step, min(1, max(first + 1, math.ceil(high / step)) * step)


def _scale(low: float, high: float, width: int) -> Scale:
    """The tightest round scale whose ruler has two values to read it by."""
    scales = [Scale(*rate_range(low, high, steps), width) for steps in (10, 5, 3, 2)]
    return next((scale for scale in scales if scale.ruler(axis_label).plain.count("%") > 1), scales[0])


def axis_label(value: float) -> str:
    return number(value * 100, ".7f").rstrip("0").rstrip(".,") + "%"


class _Forest(ABC):
    """A forest plot: each line has a rank, a name, some figures and an interval."""

    def __init__(
        self,
        intervals: Floats,
        references: Floats,
        most_rank: int,
        name: tuple[str, int],
        figures: Sequence[tuple[str, int]],
        width: int,
    ) -> None:
        """Lays out the columns, from a heading and a width for the name and for each of the figures."""
        self._intervals, self._references, self._width = intervals, references, width
        # Many players have the same record, and drawing takes longer than fitting.
        self._figures = cache(self._draw_figures)
        self.decimals = decimals = decimals_for(intervals)
        least, most = intervals.min(axis=0).tolist(), intervals.max(axis=0).tolist()
        rate_width, lo_width, hi_width = (
            max(len(percent(value, decimals)) for value in ends) for ends in zip(least, most, strict=True)
        )
        columns = [figures[0], (tr("rate"), rate_width), (tr("range"), lo_width + hi_width), *figures[1:]]
        self._sizes = [max(len(heading), size) for heading, size in columns]
        self._rank_width = len(str(most_rank))
        room = width - self._rank_width - sum(self._sizes) - 2 * len(columns) - 2
        self._name_width = min(max(name[1], len(name[0])), max(_LEAST_NAME, round(room * 0.55)))
        low = min(intervals[:, 1].min(), references.min())
        high = max(intervals[:, 2].max(), references.max())
        self._scale = _scale(low, high, min(70, max(1, room - self._name_width - 1)))
        self._has_plot = self._scale.width >= _LEAST_PLOT
        if not self._has_plot:
            self._name_width = max(4, room)
        ruler = self._scale.ruler(axis_label) if self._has_plot else Text()
        headings = self._padded([heading for heading, _ in columns])
        self.header = self._line("", dim(name[0]), line(dim("".join(headings)), "  " if ruler else "", ruler))

    def __len__(self) -> int:
        return len(self._intervals)

    @abstractmethod
    def row(self, place: int) -> Text: ...

    def lines(self) -> list[Text]:
        return [self.header, *map(self.row, range(len(self)))]

    def _row(self, place: int, rank: int, name: Cell, figures: Sequence[str]) -> Text:
        interval, reference = self._intervals[place].tolist(), float(self._references[place])
        return self._line(str(rank), name, self._figures(*interval, reference, *figures))

    def _draw_figures(self, median: float, lo: float, hi: float, reference: float, *figures: str) -> Text:
        """All that follows the name. The first of `figures` goes before the rate."""
        style = "good" if lo > reference else "bad" if hi < reference else "accent"
        texts = [figures[0], percent(median, self.decimals), between(lo, hi, self.decimals), *figures[1:]]
        record, rate, *others = self._padded(texts)
        plot: list[Cell] = (
            ["  ", self._scale.interval(lo, median, hi, style, reference)] if self._has_plot else []
        )
        return line(record, bold(rate), *others, *plot)

    def _padded(self, figures: Sequence[str]) -> list[str]:
        return [text.rjust(size + 2) for text, size in zip(figures, self._sizes, strict=True)]

    def _line(self, rank: str, name: Cell, figures: Text) -> Text:
        text = line(dim(f"{rank:>{self._rank_width}} "), fit(name, self._name_width), figures)
        return text if self._has_plot else clip(text, self._width)


class PlayerPlot(_Forest):
    """The forest plot of players. `row(place)` draws `ranking.shown[place]`."""

    def __init__(self, ranking: Ranking, width: int) -> None:
        self._ranking = ranking
        records, shown = ranking.records, ranking.shown
        guesses = records.guesses
        super().__init__(
            ranking.fit.players[shown],
            np.full(len(shown), ranking.fit.mu.median) if guesses is None else guesses[shown],
            int(ranking.ranks[shown].max()),
            (tr("name"), max(cell_len(ranking.label(player)) for player in shown.tolist())),
            [
                (tr("record"), len(f"{records.hits[shown].max()}/{records.trials[shown].max()}")),
                *([] if guesses is None else [(tr("guess"), 4)]),
            ],
            width,
        )

    def row(self, place: int) -> Text:
        ranking, records = self._ranking, self._ranking.records
        player = int(ranking.shown[place])
        name, detail = records.names[player], ranking.details[player]
        label: Cell = name
        if detail:
            # A long name gives way to the season that tells namesakes apart.
            kept = clip(name, max(self._name_width * 2 // 3, self._name_width - cell_len(detail) - 3))
            label = line(kept, dim(f" ({detail})"))
        figures = [f"{records.hits[player]}/{records.trials[player]}"]
        if records.guesses is not None:
            figures.append(f"{records.guesses[player]:.0%}")
        return self._row(place, int(ranking.ranks[player]), label, figures)


class GroupPlot(_Forest):
    """The forest plot of groups. `row(place)` draws `ranking.groups[place]`."""

    def __init__(self, ranking: Ranking, width: int) -> None:
        self._groups = groups = ranking.groups
        super().__init__(
            np.array([(group.median, group.lo, group.hi) for group in groups]),
            np.full(len(groups), ranking.fit.mu.median),
            len(groups),
            (str(ranking.by), max(cell_len(group.name) for group in groups)),
            [
                (tr("record"), max(len(f"{group.hits}/{group.trials}") for group in groups)),
                (tr("highest"), 4),
            ],
            width,
        )

    def row(self, place: int) -> Text:
        group = self._groups[place]
        highest = percent(group.chance_highest) if len(self._groups) > 1 else "100%"
        return self._row(place, place + 1, group.name, [f"{group.hits}/{group.trials}", highest])
