"""Several lines at once: what each would add to a season, and the one edit that adds them all."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from molehill.engine.replay import replay
from molehill.errors import MolehillError, SeasonError
from molehill.language import tr
from molehill.lines.reading import read
from molehill.lines.scene import Lookups, Meaning
from molehill.season.entries import Entry, Join, Money, Stake, Test
from molehill.season.fields import Model
from molehill.season.model import Season
from molehill.season.names import bare, without
from molehill.season.reading import Raw
from molehill.store.lines.scenes import LogPlace
from molehill.store.loading import Snapshot
from molehill.store.text import edits
from molehill.store.text.document import Document
from molehill.store.text.rewriting import LogRow, rows_of, with_log, with_settings

_MOST_LINES, _LONGEST_LINE = 2000, 10_000


class Repeat(NamedTuple):
    """An entry of a line, as written and as read, that the log has already at `place`."""

    raw: Raw
    entry: Entry
    place: int


@dataclass
class LineOutcome:
    """What one line comes to. `entries` are those that it adds, as they were read."""

    line: str
    meaning: Meaning = field(default_factory=Meaning)
    added: list[Raw] = field(default_factory=list)
    entries: list[Entry] = field(default_factory=list)
    skipped: list[Repeat] = field(default_factory=list)
    error: str = ""
    # Where its entries go.
    spot: LogPlace | None = None


class Draft:
    """Lines that start in `episode`, read against the season as far as it is `on_view`.

    Of several lines, what their episode has already is skipped, as often as it is there. What is new keeps
    its order with the events of the game that are skipped. `is_late` puts them before the test that was
    just logged, and `picks` are fields of their Scene.
    """

    def __init__(
        self,
        lines: Sequence[str],
        snapshot: Snapshot,
        on_view: Season,
        episode: int,
        is_late: bool = False,
        **picks: Any,
    ) -> None:
        self.outcomes = [LineOutcome(line) for line in lines]
        self.episode, self.task = episode, picks.pop("task", "")
        self._snapshot, self._picks, self._season = snapshot, picks, on_view
        self._log = list(on_view.log)
        # For each entry of that log: its place in the file, or the line that it comes from and its keys.
        self._origins: list[int | tuple[LineOutcome, Raw]] = list(range(len(self._log)))
        self._sets: dict[str, Sequence[str]] = {}
        # The spot that was last asked for, with its episode and anchor, and where its next entry goes.
        self._spot: tuple[object, LogPlace] | None = None
        self._place = 0
        late = self._spot_before(None).just_before_the_last_test if is_late else None
        if is_late and not late:
            raise MolehillError(tr("No test was just logged, so nothing can be late for it."))
        self.episode = late.episode if late else episode
        if len(lines) > 1:
            self._find_repeats()
        for outcome, anchor in zip(self.outcomes, self._anchors(late.place if late else None), strict=True):
            try:
                self._read_line(outcome, anchor)
            except MolehillError as error:
                outcome.error = error.problems[0].message if isinstance(error, SeasonError) else str(error)
        self.episode = episode if late else self.episode
        self._check()

    @property
    def season(self) -> Season:
        """The season with all that the lines add, up to the furthest episode that they name."""
        episodes = (entry.episode for outcome in self.outcomes for entry in outcome.entries)
        return replace(self._season, log=tuple(self._log), cut_at=max([self.episode, *episodes]))

    @property
    def added(self) -> list[Raw]:
        return [raw for outcome in self.outcomes for raw in outcome.added]

    @property
    def changes_anything(self) -> bool:
        return bool(self.added) or self._season.sets != self._snapshot.season.sets

    def edit(self, snapshot: Snapshot) -> Document:
        """The edit that adds it all. Raises Conflict if the log has changed since the lines were read."""
        if snapshot.document.log != self._snapshot.document.log:
            raise edits.changed_outside()
        old = rows_of(snapshot.document)
        rows = [old[origin] if isinstance(origin, int) else LogRow(origin[1]) for origin in self._origins]
        document, whole = with_log(snapshot.document, rows), snapshot.season
        if self._season.currency != whole.currency:
            document = with_settings(document, {"currency": self._season.currency})
        if not self._sets:
            return document
        joins = [entry for outcome in self.outcomes for entry in outcome.entries if isinstance(entry, Join)]
        reading = snapshot.reading._replace(season=whole.with_entries(len(whole.log), joins))
        return edits.set_sets(snapshot._replace(document=document, reading=reading), self._sets)

    def _find_repeats(self) -> None:
        """Notes for each line which of its entries the log has already."""
        whole, episode = self._snapshot.season, self.episode
        places: dict[Hashable, list[int]] = defaultdict(list)
        for place, entry in whole.entries:
            for identity in _identities(entry):
                places[identity].append(place)
        spots: dict[int, list[LogPlace]] = {}
        taken: set[int] = set()

        def repeats(line: str, spot: LogPlace) -> tuple[Meaning, list[Repeat]]:
            lookups = Lookups(points_of=spot.scene.lookups.points_of)
            meaning, found = Meaning(), dict[int, Repeat]()
            with suppress(MolehillError):
                meaning = read(line, replace(spot.scene, lookups=lookups, **self._picks))
                for raw in meaning.entries:
                    entry = edits.entry_of(raw, spot.season, spot.place)
                    alike = (at for each in _identities(entry) for at in places.get(each, ()))
                    at = next((at for at in alike if at not in taken and at not in found), None)
                    if at is not None:
                        found[at] = Repeat(raw, entry, at)
            return meaning, list(found.values())

        for outcome in self.outcomes:
            if episode not in spots:
                # "rest" and the start of a name depend on who is still in.
                ends = dict.fromkeys((whole.start_of(episode), whole.end_of(episode)))
                spots[episode] = [self._spot_in(whole, episode, place) for place in ends]
            for spot in spots[episode]:
                outcome.meaning, outcome.skipped = repeats(outcome.line, spot)
                if outcome.skipped:
                    break
            taken.update(repeat.place for repeat in outcome.skipped)
            episode = episode if outcome.meaning.episode is None else outcome.meaning.episode

    def _anchors(self, last: int | None) -> list[int | None]:
        """For each line, the place of the next event of the game in its episode that is skipped."""
        anchors, anchor, log = list[int | None](), last, self._snapshot.season.log
        for outcome in reversed(self.outcomes):
            anchors.append(anchor)
            events = (each.place for each in outcome.skipped if log[each.place].role == "rule")
            anchor = next(events, anchor if outcome.meaning.episode is None else None)
        return anchors[::-1]

    def _read_line(self, outcome: LineOutcome, anchor: int | None) -> None:
        """Reads a line, follows its headings, and adds its new entries. Raises MolehillError."""
        scene = replace(self._spot_before(anchor).scene, task=self.task, **self._picks)
        raws, skipped = outcome.meaning.entries, [repeat.raw for repeat in outcome.skipped]
        repeats = [at for at, raw in enumerate(raws) if any(raw is each for each in skipped)]
        if not raws or len(repeats) < len(raws):
            outcome.meaning = read(outcome.line, scene)
        meaning = outcome.meaning
        raws = [raw for at, raw in enumerate(meaning.entries) if at not in repeats]
        if meaning.episode is not None:
            self.episode, self.task = meaning.episode, ""
        if meaning.task is not None:
            self.task = meaning.task
        if any(raw["kind"] == "test" for raw in meaning.entries):
            self.task = ""
        for name, members in meaning.sets.items():
            self._define_set(name, members)
        if raws:
            self._add(outcome, raws, self._spot_before(anchor if meaning.episode is None else None))

    def _define_set(self, name: str, members: Sequence[str]) -> None:
        """Makes or corrects a set. Members who have yet to join stay in it."""
        season = replace(self._season, log=tuple(self._log))
        known = next((each for each in season.sets if bare(each) == bare(name)), None)
        name = known or edits.new_name(self._snapshot, name, self.episode)
        was = season.sets.get(name, ())
        members = (*members, *without(was, season.until(self.episode).names))
        self._sets[name] = members = was if set(members) == set(was) else members
        self._season, self._spot = replace(season, sets={**season.sets, name: members}), None

    def _add(self, outcome: LineOutcome, raws: list[Raw], spot: LogPlace) -> None:
        entries = [edits.entry_of(raw, spot.season, spot.place) for raw in raws]
        for entry in entries:
            refuse_what_cannot_be(entry, spot)
        self._season = with_currency_of(outcome.meaning, self._season, self._log)
        outcome.added, outcome.entries, outcome.spot = raws, entries, spot
        self._log[self._place : self._place] = entries
        self._origins[self._place : self._place] = [(outcome, raw) for raw in raws]
        self._place += len(entries)
        if any(entry.role != "fact" and entry.kind not in ("clue", "note") for entry in entries):
            self._spot = None

    def _check(self) -> None:
        """Replays the season, and puts each problem down to the last line before its entry."""
        try:
            replay(self.season, earlier=self._snapshot.timeline)
        except SeasonError as error:
            for problem in error.problems:
                place = int(problem.where[1])
                lines = (each[0] for each in self._origins[place::-1] if isinstance(each, tuple))
                outcome = next(lines, self.outcomes[-1])
                words = tr("This would break a later entry: {cause}", cause=problem.cause)
                is_own = isinstance(self._origins[place], tuple)
                outcome.error = outcome.error or (problem.message if is_own else words)

    def _spot_before(self, anchor: int | None) -> LogPlace:
        """Where new entries go: before the entry at `anchor`, or else where this episode's would.

        It is kept for as long as only evidence is added, as making one goes through the whole log.
        """
        if not self._spot or self._spot[0] != (self.episode, anchor):
            season = replace(self._season, log=tuple(self._log), cut_at=self.episode)
            self._place = season.new_place(self.episode) if anchor is None else self._origins.index(anchor)
            self._spot = (self.episode, anchor), self._spot_in(season, self.episode, self._place)
        return self._spot[1]

    def _spot_in(self, season: Season, episode: int, place: int) -> LogPlace:
        return LogPlace(season.until(episode), episode, place, self._snapshot.path, self._snapshot.timeline)


def lines_in(text: str) -> list[str]:
    """The lines of a text that are not empty. Raises MolehillError past the limits."""
    lines = [line.strip() for line in text.splitlines() if line.strip()]
    if len(lines) > _MOST_LINES:
        raise MolehillError(tr("That is past the limit of {limit:,} lines at once.", limit=_MOST_LINES))
    if max(map(len, lines), default=0) > _LONGEST_LINE:
        cause = tr("That is past the limit of {limit:,} characters on a line.", limit=_LONGEST_LINE)
        raise MolehillError(cause)
    return lines


def with_currency_of(meaning: Meaning, season: Season, log: Sequence[Entry]) -> Season:
    """The season in the currency that it has once this line joins `log`: only the first amount sets that."""
    if meaning.currencies and not any(isinstance(entry, Money) for entry in log):
        return replace(season, currency=meaning.currencies[0])
    return season


def refuse_what_cannot_be(entry: Entry, spot: LogPlace, old: Entry | None = None) -> None:
    """Raises MolehillError for an entry that a file may hold, but is surely a slip when it is typed."""
    if entry.off and not entry.waiting_for and not entry.as_written.off:
        raise MolehillError(tr("That set stands for nobody here, so this would do nothing."))
    if isinstance(entry, Stake):
        spot.staking(entry.by).check(entry.points)
    newcomers = without(entry.who, old.named() if old else ()) if isinstance(entry, Join) else ()
    for name in newcomers:
        if bare(name) in map(bare, (*spot.season.names, *spot.season.sets)):
            cause = tr("{name} is already in this season.", name=name)
            raise MolehillError(cause, tr("Add an initial, or log a comeback."))


def _identities(entry: Entry) -> Iterator[Hashable]:
    """What two people who saw the same thing would agree on: with its sets as written, and as names."""
    personal = {"task", "tag", "off"}
    if entry.kind not in ("note", "clue"):
        personal.add("note")
    if isinstance(entry, Test):
        personal |= {"exempt", "jokers", "reds", "settles"}
    for each in (entry.as_written,) if entry.waiting_for else (entry.as_written, entry):
        yield _unordered({key: getattr(each, key) for key in type(each).model_fields if key not in personal})


def _unordered(value: Any) -> Hashable:
    """A value in a hashable form that ignores order and spelling."""
    if isinstance(value, Model):
        return _unordered(dict(value))
    if isinstance(value, dict):
        return frozenset((key, _unordered(item)) for key, item in value.items())
    if isinstance(value, list | tuple):
        return frozenset(map(_unordered, value))
    if isinstance(value, float):
        return round(value, 9)
    return bare(value) if isinstance(value, str) else value
