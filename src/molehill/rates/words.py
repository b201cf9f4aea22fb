"""A ranking in words and pictures, for the command and the app alike."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from rich.text import Text

from molehill.language import N_, number, tr, trn
from molehill.rates.beta_binomial import rate
from molehill.rates.plots import (
    GroupPlot,
    PlayerPlot,
    axis_label,
    between,
    decimals_for,
    percent,
    rate_range,
)
from molehill.rates.ranking import Pair, Ranking
from molehill.text import Cell, bold, dim, fill, line, styled, wrap

_CHART_HEIGHT = 22
_TITLES = {
    "hits": N_("Hit rates"),
    "votes": N_("Votes for whoever left"),
    "attempts": N_("Attempts passed"),
    "answers": N_("Answers that turned out right"),
}


def title(ranking: Ranking) -> str:
    return tr(_TITLES[ranking.records.counts])


def _trials(ranking: Ranking, count: int) -> str:
    return {
        "hits": trn("{count:,} trial", "{count:,} trials", count),
        "votes": trn("{count:,} council", "{count:,} councils", count),
        "attempts": trn("{count:,} attempt", "{count:,} attempts", count),
        "answers": trn("{count:,} answer", "{count:,} answers", count),
    }[ranking.records.counts]


def summary(ranking: Ranking, width: int) -> list[Text]:
    """What the fit found, in plain words, with its groups or its slope."""
    records = ranking.records
    hits, trials = int(records.hits.sum()), int(records.trials.sum())
    heading = fill(
        tr("{title}: {players}, {hits} in {trials}"),
        title=bold(title(ranking)),
        players=trn("{count:,} player", "{count:,} players", len(records)),
        hits=trn("{count:,} hit", "{count:,} hits", hits),
        trials=_trials(ranking, trials),
    )
    paragraphs = [heading, *_average(ranking), *_slope(ranking), *_highest(ranking)]
    if records.guesses is not None:
        shares = {"right": hits / trials, "lucky": float(records.guesses @ records.trials) / trials}
        paragraphs += [
            tr("{right:.0%} of the answers were right, where guessing would give {lucky:.0%}.", **shares)
        ]
    if not trials:
        paragraphs += [styled(tr("With nothing counted yet, these are only starting assumptions."), "warn")]
    paragraphs += [styled(warning, "warn") for warning in ranking.warnings]
    return [part for paragraph in paragraphs for part in wrap(paragraph, width)]


def _average(ranking: Ranking) -> list[Cell]:
    fit = ranking.fit
    if fit.groups:
        average = tr("In the long run an average group would score {rate} (very likely {range}).")
        pull = tr("A short record may be luck, so each is pulled towards its group's rate.")
    elif fit.regression:
        average = tr("In the long run a player of average {column} would score {rate} (very likely {range}).")
        pull = tr("A short record may be luck, so each is pulled towards what is usual for its {column}.")
    else:
        average = tr("In the long run an average player would score {rate} (very likely {range}).")
        pull = tr("A short record may be luck, so each is pulled towards that average.")
    decimals, column = decimals_for([fit.mu]), str(ranking.against)
    ends = between(fit.mu.lo, fit.mu.hi, decimals)
    weight = tr(
        "That pull weighs as much as a record of {median} (very likely {lo}–{hi}).",
        **{end: _figure(value) for end, value in fit.kappa._asdict().items()},
    )
    return [
        fill(average, rate=bold(percent(fit.mu.median, decimals)), range=ends, column=column),
        line(fill(pull, column=column), " ", weight),
    ]


def _slope(ranking: Ranking) -> list[Cell]:
    if not (found := ranking.fit.regression):
        return []
    if found.chance_positive >= 0.5:
        verdict = tr("The chance that the rate truly rises with {column} is {chance}.")
    else:
        verdict = tr("The chance that the rate truly falls with {column} is {chance}.")
    chance = percent(max(found.chance_positive, 1 - found.chance_positive))
    decimals = decimals_for([ranking.fit.mu])
    size = tr(
        "From {start} to {end} it goes from {first} to {second}: a slope of {median} ({lo} to {hi}) in log "
        "odds per standard deviation.",
        start=_figure(found.mean),
        end=_figure(found.mean + found.deviation),
        first=percent(ranking.fit.mu.median, decimals),
        second=percent(float(rate(np.array(found.intercept.median + found.slope.median))), decimals),
        **{end: number(value, "+.2f").replace("-", "−") for end, value in found.slope._asdict().items()},
    )
    return [line(fill(verdict, column=str(ranking.against), chance=bold(chance)), " ", size)]


def _highest(ranking: Ranking) -> list[Cell]:
    if len(ranking.groups) < 2:
        return [tr("Everyone has the same {column}.", column=ranking.by)] if ranking.groups else []
    best = max(ranking.groups, key=lambda group: group.chance_highest)
    sentence = tr("Of {count:,} groups by {column}, {name} is likeliest to be the highest: {chance}.")
    name, chance = bold(best.name), percent(best.chance_highest)
    return [fill(sentence, count=len(ranking.groups), column=str(ranking.by), name=name, chance=chance)]


def overview(ranking: Ranking, width: int) -> list[Text]:
    """The summary, and the groups if there are any."""
    return list(report([ranking], [None], ["groups"], width))


def report(found: list[Ranking], pairs: list[Pair | None], plots: list[str], width: int) -> Iterator[Text]:
    for ranking, pair in zip(found, pairs, strict=True):
        yield from [] if ranking is found[0] else [Text()]
        yield from summary(ranking, width)
        if "groups" in plots and ranking.groups:
            yield from [Text(), *GroupPlot(ranking, width).lines(), *legend(ranking, width, of_groups=True)]
        if "players" in plots:
            yield from [Text(), *PlayerPlot(ranking, width).lines(), *legend(ranking, width)]
        if "shrinkage" in plots:
            yield from [Text(), *shrinkage(ranking, width, _CHART_HEIGHT)]
        if pair:
            yield from [Text(), *head_to_head(ranking, *pair, width)]


def legend(ranking: Ranking, width: int, of_groups: bool = False) -> list[Text]:
    """How to read a forest plot, and who is in it."""
    upright = tr("the average") if of_groups or ranking.records.guesses is None else tr("guessing")
    parts = ["● " + tr("best guess"), "━━ " + tr("very likely (95%)"), f"│ {upright}"]
    if not of_groups and len(ranking.shown) < len(ranking.records):
        parts.append(tr("{shown:,} of {count:,} shown", shown=len(ranking.shown), count=len(ranking.records)))
    return wrap(dim("   ".join(parts)), width)


def head_to_head(ranking: Ranking, first: int, second: int, width: int) -> list[Text]:
    """Two players' rows, and the chance that the first is truly better."""
    verdict = fill(
        tr("The chance that {first} is truly better than {second} is {chance}."),
        first=ranking.label(first),
        second=ranking.label(second),
        chance=bold(percent(ranking.fit.chance_better(first, second))),
    )
    both = replace(ranking, shown=np.array([first, second]))
    return [*PlayerPlot(both, width).lines(), *wrap(verdict, width)]


def shrinkage(ranking: Ranking, width: int, height: int) -> list[Text]:
    """Raw against shrunk rates of those on show, in at most `height` lines."""
    from molehill.charts.scatter import Cloud, scatter

    records = ranking.records
    players = ranking.shown[records.trials[ranking.shown] > 0]
    if not len(players):
        return wrap(tr("Nobody on show has a record yet, so there are no raw rates to draw."), width)
    trials = records.trials[players]
    raw, shrunk = records.hits[players] / trials, ranking.fit.players[players, 0]
    middle = int(np.sort(trials)[(len(trials) - 1) // 2])
    kinds = [
        (trials <= middle, "○", "c1", tr("up to {trials}", trials=_trials(ranking, middle))),
        (trials > middle, "●", "c0", tr("more")),
    ]
    kinds = [kind for kind in kinds if kind[0].any()]
    key = [line(styled(mark, style), dim(f" {words}   ")) for _, mark, style, words in kinds]
    above = wrap(
        line(bold(tr("Best guess ↑ against raw rate →")), "   ", *key, dim("· " + tr("unmoved"))), width
    )
    limits = rate_range(min(raw.min(), shrunk.min()), max(raw.max(), shrunk.max()))
    clouds = [
        Cloud(raw[among].tolist(), shrunk[among].tolist(), mark, style) for among, mark, style, _ in kinds
    ]
    return [*above, *scatter(clouds, limits, axis_label, width, height - len(above))]


def _figure(value: float) -> str:
    return number(value, ",.0f" if 10 <= abs(value) < 1e15 else ".2g")
