"""From files and options to a ranking: everyone fitted, and some of them on show."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np

from molehill.errors import MolehillError
from molehill.language import either, listed, tr
from molehill.rates.models import Estimates, fit_one_level, fit_regression
from molehill.rates.quadrature import Ints, Unresolved
from molehill.rates.reading import read_records
from molehill.rates.records import Records
from molehill.rates.two_levels import GroupsTooSmall, fit_two_levels
from molehill.season.names import bare, suggestion
from molehill.season.values import quoted

Pair = tuple[int, int]


class Options(NamedTuple):
    """What to read, fit and show, named as on the command line. `only` holds COLUMN=VALUE texts."""

    by: str | None = None
    against: str | None = None
    only: Sequence[str] = ()
    top: int | None = None
    bottom: int | None = None
    country: str | None = None
    seasons: str | None = None
    episode: int | None = None
    tab: str | None = None
    encoding: str | None = None


class GroupRate(NamedTuple):
    """One group's record and its estimated rate."""

    name: str
    players: int
    hits: int
    trials: int
    median: float
    lo: float
    hi: float
    chance_highest: float


@dataclass(frozen=True)
class Ranking:
    """Fitted records, and the players who are on show.

    A player is an index into `records`. Both `shown` and `groups` have the best first.
    """

    records: Records
    fit: Estimates
    by: str | None
    against: str | None
    groups: list[GroupRate]
    shown: Ints

    @property
    def confounding(self) -> str | None:
        """Why the regression's slope must not be read as an effect, if its column is part of the record."""
        if self.against == "trials":
            return tr(
                "This does not show that more trials make anyone better. Where a miss ends a player's run, "
                "hits earn more trials and every short record ends in a miss: the slope is confounded."
            )
        if self.against == "hits":
            return tr("This shows nothing, as the hits are part of the rate: the slope is confounded.")
        return None

    @property
    def warnings(self) -> list[str]:
        return [warning for warning in (self.confounding, self.records.doubt) if warning]

    @cached_property
    def ranks(self) -> Ints:
        """Each player's place among everyone. Equal medians share one."""
        medians = -self.fit.players[:, 0].round(9)
        return np.searchsorted(np.sort(medians), medians) + 1

    @cached_property
    def details(self) -> list[str]:
        """What tells each player from a namesake, or places them: their season, group or row."""
        records = self.records
        titles = [title for title in records.columns if bare(title) == "season" or title == self.by]
        varied = [records.columns[title] for title in titles if len(set(records.columns[title])) > 1]
        details = [", ".join(filter(None, cells)) for _, *cells in zip(records.names, *varied, strict=True)]
        uses = Counter(zip(records.names, details, strict=True))
        for player, (name, detail) in enumerate(zip(records.names, details, strict=True)):
            if uses[name, detail] > 1:
                row = tr("row {row}", row=records.rows[player] if records.rows else player + 1)
                details[player] = f"{detail}, {row}" if detail else row
        return details

    def label(self, player: int) -> str:
        name, detail = self.records.names[player], self.details[player]
        return f"{name} ({detail})" if detail else name

    @cached_property
    def _searchable(self) -> list[str]:
        return [_words(self.label(player)) for player in range(len(self.records))]

    def search(self, typed: str) -> list[int]:
        """The places in `shown` of those whose label holds every typed word, whatever the case or accents."""
        words, labels = _words(typed).split(), self._searchable
        return [
            place
            for place, player in enumerate(self.shown.tolist())
            if all(word in labels[player] for word in words)
        ]

    def find(self, typed: str) -> int:
        """The one player, on show or not, whom `typed` means. Whole words beat the starts of words."""
        wanted, labels, names = _words(typed), self._searchable, self.records.names
        words = wanted.split()
        starts = [player for player, label in enumerate(labels) if all(f" {word}" in label for word in words)]
        matches = (
            [player for player in starts if typed in (names[player], self.label(player))]
            or [player for player in starts if wanted in (labels[player], _words(names[player]))]
            or [player for player in starts if all(f" {word} " in labels[player] for word in words)]
            or starts
        )
        if not matches:
            cause = tr("{typed} is not a player.", typed=quoted(typed))
            raise MolehillError(cause, suggestion(typed, names))
        matches = np.intersect1d(matches, self.shown).tolist() or matches
        if len(matches) > 1:
            choices = [quoted(self.label(player)) for player in matches[:8]]
            choices += [tr("{count:,} more", count=len(matches) - 8)] if len(matches) > 8 else []
            raise MolehillError(
                tr("{typed} could be {choices}.", typed=quoted(typed), choices=either(choices))
            )
        return matches[0]

    def pair(self, first: str, second: str) -> Pair:
        players = self.find(first), self.find(second)
        if players[0] == players[1]:
            raise MolehillError(
                tr("That is {name} twice.", name=self.label(players[0])), tr("Name two players.")
            )
        return players

    def showing(
        self, only: Sequence[str] = (), top: int | None = None, bottom: int | None = None
    ) -> "Ranking":
        """The same fit, with others on show. Of several values for one column, any will do."""
        records = self.records
        wanted: dict[str, list[int]] = {}
        for condition in only:
            column, equals, value = condition.partition("=")
            if not equals:
                cause = tr("{typed} needs a column and a value, such as season=39.", typed=quoted(condition))
                raise MolehillError(cause)
            title = records.column_named(column)
            wanted.setdefault(title, []).extend(records.matching(title, value))
        shown = np.argsort(self.ranks, kind="stable")
        for players in wanted.values():
            shown = shown[np.isin(shown, players)]
        if not len(shown):
            raise records.fault(tr("nobody has {conditions} at once.", conditions=listed(only)))
        if (top or bottom) and (top or 0) + (bottom or 0) < len(shown):
            shown = np.concatenate([shown[: top or 0], shown[len(shown) - (bottom or 0) :]])
        return replace(self, shown=shown)


def _words(text: str) -> str:
    return f" {' '.join(re.sub('[(),]', ' ', bare(text)).split())} "


def rankings(paths: Sequence[Path], options: Options) -> list[Ranking]:
    """One ranking; or, from season files, one of attempts and one of answers, where there are any."""
    found, faults = [], []
    reading = options.country, options.seasons, options.episode, options.tab, options.encoding
    for records in read_records(paths, *reading):
        try:
            ranking = _rank(records, options.by, options.against)
            found.append(ranking.showing(options.only, options.top, options.bottom))
        except MolehillError as fault:
            # An option may suit the answers and not the attempts, or the other way round.
            faults.append(fault)
    if not found:
        raise faults[0]
    return found


def pairs_in(found: list[Ranking], names: Sequence[str] | None) -> list[Pair | None]:
    """The two players, in each ranking that has both."""
    pairs: list[Pair | None] = []
    for ranking in found:
        try:
            pairs.append(ranking.pair(*names) if names else None)
        except MolehillError:
            if ranking is found[-1] and not any(pairs):
                raise
            pairs.append(None)
    return pairs


def _rank(records: Records, by: str | None, against: str | None) -> Ranking:
    """Fits one level, two levels `by` a column, or a regression `against` one."""
    if by is not None and against is not None:
        raise MolehillError(tr("Groups and a trend are different questions."), tr("Choose one of them."))
    try:
        return _fitted(records, by, against)
    except GroupsTooSmall:
        cause = tr("the groups are too many and too small to tell a good group from a good player.")
        raise records.fault(cause, tr("Use larger groups, or none.")) from None
    except Unresolved:
        cause = tr("these records fit two very different stories, and no figures would be reliable.")
        raise records.fault(cause) from None


def _fitted(records: Records, by: str | None, against: str | None) -> Ranking:
    groups = []
    if by is not None:
        by = records.column_named(by)
        names, members = records.groups(by)
        fit = fit_two_levels(records.hits, records.trials, members)
        assert fit.groups
        sums = [
            np.bincount(members, counts).astype(int).tolist()
            for counts in (None, records.hits, records.trials)
        ]
        figures = [*fit.groups.intervals.T.tolist(), fit.groups.chances_highest.tolist()]
        groups = sorted(map(GroupRate, names, *sums, *figures), key=lambda group: -round(group.median, 9))
    elif against is not None:
        against = records.column_named(against)
        fit = fit_regression(records.hits, records.trials, records.numbers(against))
    else:
        fit = fit_one_level(records.hits, records.trials)
    return Ranking(records, fit, by, against, groups, np.arange(len(records))).showing()
