"""Tables of what entries did to someone's odds, one by one or summed, each with a bar."""

import math
from collections.abc import Sequence
from itertools import zip_longest

from rich.text import Text

from molehill.analysis.explaining.why import Contribution, totals
from molehill.charts.rows import two_way_bar
from molehill.language import tr, trn
from molehill.season.model import Season
from molehill.text import Cell, dim, fill, line
from molehill.views.entries import describe, word_label
from molehill.views.page import Page
from molehill.views.words import episode_column, log_times

_MOST_TAGS = 30

# A label, with a sum of log ratios and the number of entries in it.
Total = tuple[str, tuple[float, int]]


def add_contributions(
    page: Page,
    contributions: Sequence[tuple[Contribution, Season]],
    styles: tuple[str, str] = ("good", "bad"),
    with_targets: bool = True,
    reasons: Sequence[str] = (),
) -> None:
    """Adds a row for each contribution, and under it any reason that stands at its index in `reasons`.

    `styles` are for the bars that go down and up.
    """
    bars = _bars(page, [each.log_ratio for each, _ in contributions], styles)
    rows: list[list[Cell]] = []
    places: list[int | None] = []
    for (each, season), bar, reason in zip_longest(contributions, bars, reasons):
        effect = line(log_times(each.log_ratio), dim("*" if each.is_revised else " "))
        rows.append([dim(str(each.entry.episode)), _described(each, season), effect, bar])
        places.append(each.place if with_targets else None)
        if reason:
            rows.append(["", dim(f"  {reason}"), "", ""])
            places.append(None)
    page.table([episode_column(contributions[0][1]), tr("entry"), tr("effect"), ""], rows, "><><", 1, places)


def add_key(page: Page, key: str, contributions: Sequence[Contribution]) -> None:
    """Adds `key`, which says how to read an effect, and what a star means if a contribution has one."""
    page.note(key)
    if any(each.is_revised for each in contributions):
        page.note(tr("* Weighed again when its giver left, or the same event was logged twice."))


def add_totals(page: Page, sums: Sequence[Total], styles: tuple[str, str] = ("good", "bad")) -> None:
    """Adds a row for each total, with its number of entries and a bar."""
    bars = _bars(page, [total for _, (total, _) in sums], styles)
    rows: list[list[Cell]] = [
        [label, dim(trn("{count:,} entry", "{count:,} entries", count)), log_times(total), bar]
        for (label, (total, count)), bar in zip(sums, bars, strict=True)
    ]
    page.table([], rows, "<>><")


def totals_by_tag(contributions: Sequence[Contribution]) -> list[Total]:
    """The total of each tag, the highest first. Of very many tags, those that did least share the last."""
    sums = sorted(
        totals(contributions, lambda each: each.trust_key).items(), key=lambda pair: -abs(pair[1][0])
    )
    strongest = sorted(sums[:_MOST_TAGS], key=lambda pair: -pair[1][0])
    rows = [(word_label(word), total) for word, total in strongest]
    if rest := [total for _, total in sums[_MOST_TAGS:]]:
        label = trn("{count} other tag", "{count:,} other tags", len(rest))
        rows.append((label, (sum(log_ratio for log_ratio, _ in rest), sum(count for _, count in rest))))
    return rows


def _bars(page: Page, log_ratios: Sequence[float], styles: tuple[str, str]) -> list[Cell]:
    """A two-way bar for each log ratio, on the scale of the largest finite one."""
    top = max((abs(value) for value in log_ratios if math.isfinite(value)), default=1) or 1
    half = max(3, min(15, page.width // 12))
    return [
        two_way_bar(0 if math.isnan(value) else round(value / top, 6), half, styles) for value in log_ratios
    ]


def _described(contribution: Contribution, season: Season) -> Text:
    """The entry that a contribution is owed to. The jokers in a test count apart from its result."""
    entry = describe(contribution.entry, season)
    if contribution.entry.role == "rule" and not contribution.is_rule:
        return fill(tr("The jokers in {entry}"), entry=entry)
    return entry
