"""A ranking in words and pictures, for the command and the app alike."""

from dataclasses import replace

import numpy as np
from rich.text import Text

from molehill.rates.models.quadrature import Interval
from molehill.rates.models.special import rate
from molehill.rates.ranking import Ranking
from molehill.rates.views.plots import (
    GroupPlot,
    PlayerPlot,
    axis_label,
    between,
    decimals_for,
    percent,
    rate_range,
)
from molehill.text import Cell, bold, counted, dim, line, styled, wrap

_TITLES = {
    "hits": "Hit rates",
    "votes": "Votes for whoever left",
    "attempts": "Attempts passed",
    "answers": "Answers that fit the mole",
}
_TRIALS = {"hits": "trial", "votes": "council", "attempts": "attempt", "answers": "answer"}


def title(ranking: Ranking) -> str:
    return _TITLES[ranking.records.counts]


def summary(ranking: Ranking, width: int) -> list[Text]:
    """What the fit found, in plain words, with its groups or its slope."""
    records, fit = ranking.records, ranking.fit
    trial = _TRIALS[records.counts]
    hits, trials = int(records.hits.sum()), int(records.trials.sum())
    size = f"{counted(len(records), 'player')}, {counted(hits, 'hit')} in {counted(trials, trial)}"
    whose = "group's" if fit.groups else "player's"
    where = f" at the mean {ranking.against}" if fit.slope else ""
    towards = "their group's rate" if fit.groups else "that line" if fit.slope else "that average"
    paragraphs: list[Cell] = [
        line(bold(title(ranking)), f": {size}"),
        line(f"The average {whose} true rate{where} is ", _rate(fit.mu), "."),
        *_slope(ranking),
        f"Each record is pulled towards {towards}, as if by {_figure(fit.kappa.median)} more {trial}s "
        f"({_figure(fit.kappa.lo)}–{_figure(fit.kappa.hi)}).",
        *_highest(ranking),
    ]
    if records.guesses is not None:
        lucky = float(records.guesses @ records.trials)
        paragraphs.append(
            f"{hits / trials:.0%} of the answers were right, where guessing would give {lucky / trials:.0%}."
        )
    if not trials:
        paragraphs.append(styled(f"With no {trial}s yet, these are only the starting assumptions.", "warn"))
    return _wrapped(paragraphs, width)


def confounding(ranking: Ranking) -> str | None:
    """Why the regression's slope must not be read as an effect, if its column is part of the record."""
    if ranking.against == "trials":
        return (
            "This slope is confounded: where a miss ends a player's run, hits earn more trials, and every "
            "short record ends in a miss. It does not show that more trials make anyone better."
        )
    if ranking.against == "hits":
        return "This slope is confounded: the hits are themselves part of the rate that they are to explain."
    return None


def _slope(ranking: Ranking) -> list[Cell]:
    if not (found := ranking.fit.slope):
        return []
    median, lo, hi = (f"{value:+.2f}".replace("-", "−") for value in found.slope)
    further = float(rate(np.array(found.intercept.median + found.slope.median)))
    decimals = decimals_for([ranking.fit.mu])
    rising = found.chance_positive >= 0.5
    chance = percent(found.chance_positive if rising else 1 - found.chance_positive)
    caveat = confounding(ranking)
    return [
        line(
            f"The slope on {ranking.against} is ",
            bold(median),
            f" ({lo} to {hi}) in log odds per standard deviation: from {_figure(found.mean)} to "
            f"{_figure(found.mean + found.deviation)} the rate goes from "
            f"{percent(ranking.fit.mu.median, decimals)} to {percent(further, decimals)}. "
            f"The chance that it truly {'rises' if rising else 'falls'} is {chance}.",
        ),
        *([styled(caveat, "warn")] if caveat else []),
    ]


def _highest(ranking: Ranking) -> list[Cell]:
    if len(ranking.groups) < 2:
        return [f"Everyone has the same {ranking.by}."] if ranking.groups else []
    best = max(ranking.groups, key=lambda group: group.chance_highest)
    start = f"Of {len(ranking.groups):,} groups by {ranking.by}, "
    return [line(start, bold(best.name), f" is likeliest to be the highest: {percent(best.chance_highest)}.")]


def legend(ranking: Ranking, width: int, of_groups: bool = False) -> list[Text]:
    """How to read a forest plot, and who is in it."""
    upright = "the average" if of_groups or ranking.records.guesses is None else "guessing"
    text = f"● median   ━━ 95% interval   │ {upright}"
    if not of_groups and len(ranking.shown) < len(ranking.records):
        text += f"   {len(ranking.shown):,} of {len(ranking.records):,} shown"
    return wrap(dim(text), width)


def head_to_head(ranking: Ranking, first: int, second: int, width: int) -> list[Text]:
    """Two players' rows, and the chance that the first is truly better."""
    if first == second:
        return wrap(f"That is {ranking.label(first)} twice. Pick two players.", width)
    chance = ranking.fit.chance_better(first, second)
    verdict = line(
        f"The chance that {ranking.label(first)} is truly better than {ranking.label(second)} is ",
        bold(percent(chance)),
        ".",
    )
    return [
        *PlayerPlot(replace(ranking, shown=np.array([first, second])), width).lines(),
        *wrap(verdict, width),
    ]


def shrinkage(ranking: Ranking, width: int, height: int) -> list[Text]:
    """Raw against shrunk rates of those on show, in at most `height` lines."""
    from molehill.charts.scatter import Cloud, scatter

    records = ranking.records
    players = ranking.shown[records.trials[ranking.shown] > 0]
    if not len(players):
        return wrap("Nobody on show has a trial yet, so there are no raw rates to draw.", width)
    trials = records.trials[players]
    raw, shrunk = records.hits[players] / trials, ranking.fit.players[players, 0]
    middle = int(np.sort(trials)[(len(trials) - 1) // 2])
    trial = _TRIALS[records.counts]
    kinds = [
        (trials <= middle, "○", "c1", f"up to {counted(middle, trial)}"),
        (trials > middle, "●", "c0", "more"),
    ]
    kinds = [kind for kind in kinds if kind[0].any()]
    key = [line(styled(mark, style), dim(f" {words}   ")) for _, mark, style, words in kinds]
    above = wrap(line(bold("Shrunk rate ↑ against raw rate →"), "   ", *key, dim("· unmoved")), width)
    limits = rate_range(min(raw.min(), shrunk.min()), max(raw.max(), shrunk.max()))
    clouds = [
        Cloud(raw[among].tolist(), shrunk[among].tolist(), mark, style) for among, mark, style, _ in kinds
    ]
    return [*above, *scatter(clouds, limits, axis_label, width, height - len(above))]


def _wrapped(paragraphs: list[Cell], width: int) -> list[Text]:
    return [part for paragraph in paragraphs for part in wrap(paragraph, width)]


def _rate(interval: Interval) -> Text:
    decimals = decimals_for([interval])
    ends = between(interval.lo, interval.hi, decimals)
    return line(bold(percent(interval.median, decimals)), f" (95% interval {ends})")


def _figure(value: float) -> str:
    return f"{value:,.0f}" if 10 <= abs(value) < 1e15 else f"{value:.2g}"


def overview(ranking: Ranking, width: int) -> list[Text]:
    """The summary, and the groups if there are any."""
    lines = summary(ranking, width)
    if ranking.groups:
        lines += [Text(), *GroupPlot(ranking, width).lines(), *legend(ranking, width, of_groups=True)]
    return lines
