"""What a viewer does to a season, each a function from its text to its text."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from molehill.errors import Conflict, MolehillError, SeasonError
from molehill.language import listed, tr, trn
from molehill.season.entries import Entry
from molehill.season.fields import Model
from molehill.season.model import Season
from molehill.season.names import NOT, bare, fold, tidy, without
from molehill.season.reading import Raw, read_entry, roster_of
from molehill.season.roster import Reference, Roster
from molehill.season.sets import expanded
from molehill.store.loading import Snapshot
from molehill.store.text.differences import as_list, traced
from molehill.store.text.document import Document
from molehill.store.text.rewriting import LogRow, renamed, rows_of, with_log, with_settings

# It gets the season as it is at the moment of saving, and raises MolehillError to refuse.
Edit = Callable[[Snapshot], Document]


def changed_outside() -> Conflict:
    return Conflict(tr("That entry has been changed or removed in the file."))


class Target(NamedTuple):
    """The entry at `place` in a `log`, to be found again after the file was edited from outside."""

    log: list[Raw]
    place: int

    @property
    def raw(self) -> Raw:
        return self.log[self.place]

    def find(self, document: Document) -> int:
        """Its index now. Raises Conflict."""
        if document.log is self.log:
            return self.place
        for index, row in enumerate(traced(self.log, document.log)):
            if row.origin == self.place and row.raw == self.raw:
                return index
        raise changed_outside()


def target_at(snapshot: Snapshot, index: int) -> Target:
    return Target(snapshot.document.log, index)


def entry_of(raw: Raw, season: Season, place: int | None = None) -> Entry:
    """`raw` read as an entry of `season`, at `place` or else where a new one goes. Raises SeasonError."""
    sets = {name: list(members) for name, members in season.sets.items()}
    data = {"candidates": list(season.names), "about": season.about, "sets": sets, "log": [raw]}
    entry = read_entry(raw, roster_of(data))
    if entry.expansion:
        everyone = season.whereabouts(
            entry.episode, season.new_place(entry.episode) if place is None else place
        )
        entry = expanded(entry, season.sets, entry.pool(everyone))
    if entry.expansion and entry.expansion.faults:
        raise SeasonError(entry.expansion.faults)
    return entry


def add(snapshot: Snapshot, raws: Sequence[Raw], place: int | None = None) -> Document:
    """Entries that belong together, one after another, at `place` or else where the first belongs."""
    if place is None:
        place = snapshot.season.new_place(entry_of(raws[0], snapshot.season).episode)
    rows = rows_of(snapshot.document)
    rows[place:place] = map(LogRow, raws)
    return with_log(snapshot.document, rows)


def remove(snapshot: Snapshot, target: Target) -> Document:
    rows = rows_of(snapshot.document)
    del rows[target.find(snapshot.document)]
    return with_log(snapshot.document, rows)


def replace_entry(snapshot: Snapshot, target: Target, raw: Raw, *followers: Raw) -> Document:
    rows, index = rows_of(snapshot.document), target.find(snapshot.document)
    rows[index : index + 1] = LogRow(raw, index), *map(LogRow, followers)
    return with_log(snapshot.document, rows)


def rewrite(snapshot: Snapshot, target: Target, raws: Sequence[Raw]) -> Document:
    """The first of `raws` takes the entry's place, keeping the spelling of what is unchanged."""
    season, index = snapshot.season, target.find(snapshot.document)
    raw = _respelt(
        target.raw, season.log[index].as_written, raws[0], entry_of(raws[0], season, index).as_written
    )
    return replace_entry(snapshot, target, raw, *raws[1:])


def _respelt(old_raw: Any, old: Any, new_raw: Any, new: Any) -> Any:
    if old == new:
        return old_raw
    if isinstance(old, Model) and type(old) is type(new):
        kept = {key: value for key, value in old_raw.items() if getattr(old, key) == getattr(new, key)}
        return kept | {
            key: _respelt(old_raw[key], getattr(old, key), value, getattr(new, key))
            if key in old_raw
            else value
            for key, value in new_raw.items()
        }
    if isinstance(old, dict) and isinstance(new, dict) and len(old_raw) == len(old):
        written = dict(zip(old, old_raw.items(), strict=True))
        return dict(
            (written[name][0], written[name][1] if old[name] == new[name] else value)
            if name in old
            else (name, value)
            for name, value in zip(new, new_raw.values(), strict=True)
        )
    if isinstance(old_raw, list) and isinstance(new, tuple) and len(old_raw) == len(old):
        new_raw = new_raw if isinstance(new_raw, list) else [new_raw]
        if len(old) == len(new) and isinstance(new[0], Model):
            return list(map(_respelt, old_raw, old, new_raw, new))
        return [
            old_raw[old.index(item)] if item in old else raw for item, raw in zip(new, new_raw, strict=True)
        ]
    return new_raw


def toggle_mute(snapshot: Snapshot, target: Target) -> Document:
    unmuted = {key: value for key, value in target.raw.items() if key != "off"}
    return replace_entry(snapshot, target, unmuted if target.raw.get("off") else unmuted | {"off": True})


def following(season: Season, index: int) -> list[int]:
    """The indexes of an entry and of all that follow it in its episode."""
    episode = season.log[index].episode
    return [at for at in range(index, len(season.log)) if season.log[at].episode == episode]


def move_to_episode(
    snapshot: Snapshot, target: Target, episode: int, with_following: bool = False
) -> Document:
    """An entry goes where a new one would.

    With all that follows it, it opens a later episode or ends an earlier one: events keep their order.
    """
    season, log, index = snapshot.season, snapshot.document.log, target.find(snapshot.document)
    moving = following(season, index) if with_following else [index]
    if with_following and episode == season.log[index].episode:
        return snapshot.document
    staying = sorted(set(range(len(log))) - set(moving))
    others = replace(season, log=tuple(season.log[at] for at in staying))
    place = others.new_place(episode)
    if with_following and episode > season.log[index].episode:
        place = others.start_of(episode)

    rows = [LogRow(log[at], at) for at in staying]
    rows[place:place] = (LogRow(log[at] | {"episode": episode}, at, is_moved=True) for at in moving)
    return with_log(snapshot.document, rows)


def move_within_episode(snapshot: Snapshot, target: Target, later: bool) -> Document:
    season, rows, index = snapshot.season, rows_of(snapshot.document), target.find(snapshot.document)
    episode = season.log[index].episode
    others = range(index + 1, len(rows)) if later else range(index - 1, -1, -1)
    neighbour = next((other for other in others if season.log[other].episode == episode), None)
    if neighbour is not None:
        rows.insert(neighbour, rows.pop(index)._replace(is_moved=True))
        return with_log(snapshot.document, rows)
    last = season.wording.tr("This is already the last entry of episode {episode}.", episode=episode)
    first = season.wording.tr("This is already the first entry of episode {episode}.", episode=episode)
    raise MolehillError(last if later else first)


def new_name(snapshot: Snapshot, name: str, episode: int | None, instead_of: str | None = None) -> str:
    """For a candidate or a set. A refusal does not say who joins after the `episode` on view."""
    if not (name := tidy(name)):
        raise MolehillError(tr("Type a name."))
    season = snapshot.season
    hidden = without(season.names, snapshot.on_view(episode).names)
    if any(bare(name) == bare(f"{word} {other}") for other in hidden for word in ("", *NOT)):
        raise MolehillError(tr("That name cannot be used in this file."), tr("Choose another name."))
    # Names that differ only in accents could make the file's plain spellings point at someone else.
    for other in (*season.names, *season.sets):
        if other == instead_of:
            continue
        if bare(other) == bare(name) and other in season.names:
            cause = tr("{name} is already in this file.", name=other)
            raise MolehillError(cause, tr("Add an initial to tell them apart."))
        if bare(other) == bare(name):
            raise MolehillError(
                tr("There is already a set called {name}.", name=other), tr("Choose another name.")
            )
        if any(
            bare(name) == bare(f"{word} {other}") or bare(other) == bare(f"{word} {name}") for word in NOT
        ):
            cause = tr("{name} would be mistaken for the opposite of {other}.", name=name, other=other)
            raise MolehillError(cause, tr("Choose another name."))
    return name


def add_candidate(snapshot: Snapshot, name: str, episode: int | None = None) -> Document:
    cast = [*as_list(snapshot.document.data["candidates"]), new_name(snapshot, name, episode)]
    return with_settings(snapshot.document, {"candidates": cast})


def rename(snapshot: Snapshot, old: str, new: str, episode: int | None = None) -> Document:
    """Gives a candidate or a set another name, wherever it stands."""
    _refuse_if_gone(snapshot.season, old)
    return renamed(snapshot.document, {old: new_name(snapshot, new, episode, instead_of=old)})


def _refuse_if_gone(season: Season, name: str) -> None:
    if name not in season.names and name not in season.sets:
        raise Conflict(tr("{name} is no longer in the file.", name=name))


def _refuse_if_named(snapshot: Snapshot, name: str, episode: int | None) -> None:
    """Whether an entry past the `episode` on view names them must not show, so any such entry refuses."""
    naming = [
        index + 1
        for index, entry in snapshot.on_view(episode).entries
        if name
        in (item.subject if isinstance(item, Reference) else item for item in entry.as_written.named())
    ]
    if naming:
        numbers = listed([*map(str, naming[:6]), "…"][: len(naming)])
        cause = trn(
            "{name} is named in entry {numbers}.",
            "{name} is named in entries {numbers}.",
            len(naming),
            name=name,
            numbers=numbers,
        )
        raise MolehillError(cause, tr("Change or delete that first."))
    if snapshot.unwatched or (episode is not None and episode < snapshot.season.last_episode):
        cause = tr("The log goes on past what is on view, and that part may name {name}.", name=name)
        raise MolehillError(cause, tr("Go to its end first."))


def remove_candidate(snapshot: Snapshot, name: str, episode: int | None = None) -> Document:
    """They leave their sets too. A refusal tells nothing of what comes after the `episode` on view."""
    season = snapshot.season
    _refuse_if_gone(season, name)
    _refuse_if_named(snapshot, name, episode)
    if len(season.candidates) == 1:
        raise MolehillError(tr("The last name cannot be removed."))
    priors: dict[str, Any] = {name: None}
    if len(season.priors) == len(season.candidates) and season.priors[name] < 1:
        rest = 1 - season.starting_odds[name]
        priors |= {
            other: round(odds / rest, 6) for other, odds in season.starting_odds.items() if other != name
        }
    sets = {each: [other for other in members if other != name] for each, members in season.sets.items()}
    cast = [each for each in as_list(snapshot.document.data["candidates"]) if fold(each) != fold(name)]
    settings = {"priors": _priors(snapshot, priors), "sets": _sets(snapshot, sets), "candidates": cast}
    return with_settings(snapshot.document, settings)


def set_sets(snapshot: Snapshot, sets: Mapping[str, Sequence[str]], episode: int | None = None) -> Document:
    """Makes or corrects the sets given. Members who join after the `episode` on view stay in theirs."""
    return with_settings(snapshot.document, {"sets": _sets(snapshot, sets, episode)})


def _sets(snapshot: Snapshot, sets: Mapping[str, Sequence[str]], episode: int | None = None) -> Raw | None:
    season, written = snapshot.season, dict(snapshot.document.data.get("sets", {}))
    roster, on_view = season.roster, snapshot.on_view(episode).names
    keys = {bare(key): key for key in written} | {fold(key): key for key in written}
    for name, members in sets.items():
        key = keys.get(fold(name)) or keys.get(bare(name)) or new_name(snapshot, name, episode)
        spellings = {roster.find(each): each for each in as_list(written.get(key, []))}
        wanted = [*map(roster.find, members), *(each for each in spellings if each not in on_view)]
        if key not in written or set(wanted) != set(spellings):
            kept = [spelling for each, spelling in spellings.items() if each in wanted]
            written[key] = kept + [each for each in dict.fromkeys(wanted) if each not in spellings]
    return written or snapshot.document.data.get("sets")


def remove_set(snapshot: Snapshot, name: str, episode: int | None = None) -> Document:
    """Refused while an entry uses it."""
    _refuse_if_named(snapshot, name, episode)
    return with_settings(snapshot.document, {"sets": _table(snapshot, "sets", tidy, {name: None})})


def set_title(snapshot: Snapshot, title: str) -> Document:
    return with_settings(snapshot.document, {"title": title.strip() or None})


def set_friends(snapshot: Snapshot, paths: Sequence[str]) -> Document:
    """`paths` are friends' season files, from the season's folder."""
    return with_settings(snapshot.document, {"friends": list(dict.fromkeys(paths)) or None})


def set_priors(snapshot: Snapshot, priors: Mapping[str, Any]) -> Document:
    """Only the names given change; None removes a prior."""
    return with_settings(snapshot.document, {"priors": _priors(snapshot, priors)})


def _priors(snapshot: Snapshot, priors: Mapping[str, Any]) -> Raw | None:
    return _table(snapshot, "priors", Roster(snapshot.season.candidates).find, priors)


def set_trust(snapshot: Snapshot, trust: Mapping[str, Any]) -> Document:
    return with_settings(snapshot.document, {"trust": _table(snapshot, "trust", fold, trust)})


def _table(
    snapshot: Snapshot, name: str, meaning: Callable[[str], str], values: Mapping[str, Any]
) -> Raw | None:
    """A table at the top with these values, under its keys as they are spelt there. None removes one."""
    written = snapshot.document.data.get(name)
    spellings = {meaning(key): key for key in written or ()}
    table = (written or {}) | {spellings.get(key, key): value for key, value in values.items()}
    table = {key: value for key, value in table.items() if value is not None}
    return table if table or written == {} else None
