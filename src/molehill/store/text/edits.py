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
from molehill.store.text.differences import as_list, trace_origins
from molehill.store.text.document import Document
from molehill.store.text.rewriting import LogRow, renamed, rows_of, with_log, with_settings

# It gets the season as it is at the moment of saving, and raises MolehillError to refuse.
Edit = Callable[[Snapshot], Document]


class Target(NamedTuple):
    """The entry at `place` in a `log`, to be found again after the file was edited from outside."""

    log: list[Raw]
    place: int

    @property
    def raw(self) -> Raw:
        return self.log[self.place]

    def find(self, document: Document) -> int:
        """The entry's index in `document`. Raises Conflict if it was changed or removed."""
        if document.log is self.log:
            return self.place
        for index, row in enumerate(trace_origins(self.log, document.log)):
            if row.origin == self.place and row.raw == self.raw:
                return index
        raise changed_outside()


def target_at(snapshot: Snapshot, index: int) -> Target:
    return Target(snapshot.document.log, index)


def changed_outside() -> Conflict:
    """The error for an entry that is no longer as it was seen."""
    return Conflict(tr("That entry has been changed or removed in the file."))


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
    """Adds entries that belong together, one after another, at `place` or else where the first belongs."""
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
    """Puts `raw` in an entry's place, with any new entries after it."""
    rows, index = rows_of(snapshot.document), target.find(snapshot.document)
    rows[index : index + 1] = LogRow(raw, index), *map(LogRow, followers)
    return with_log(snapshot.document, rows)


def rewrite(snapshot: Snapshot, target: Target, raws: Sequence[Raw]) -> Document:
    """Replaces an entry by `raws`, the first of which keeps the spelling of what is unchanged."""
    season, index = snapshot.season, target.find(snapshot.document)
    old, new = season.log[index].as_written, entry_of(raws[0], season, index).as_written
    return replace_entry(snapshot, target, _respelt(target.raw, old, raws[0], new), *raws[1:])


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
    """Moves an entry to where a new one would go in that episode.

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
    """Moves an entry past its neighbour in the episode."""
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
    """A typed name for a candidate or a set, tidied. Raises MolehillError if it cannot be used.

    A refusal does not say who joins after the `episode` on view.
    """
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
            cause = tr("There is already a set called {name}.", name=other)
            raise MolehillError(cause, tr("Choose another name."))
        if _is_opposite(name, other) or _is_opposite(other, name):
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


def remove_candidate(snapshot: Snapshot, name: str, episode: int | None = None) -> Document:
    """Removes a candidate, also from the priors and sets. A refusal gives away nothing after `episode`."""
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
    tables = {"priors": _priors_table(snapshot, priors), "sets": _sets_table(snapshot, sets)}
    return with_settings(snapshot.document, {**tables, "candidates": cast})


def set_sets(snapshot: Snapshot, sets: Mapping[str, Sequence[str]], episode: int | None = None) -> Document:
    """Makes or corrects the sets given. Members who join after the `episode` on view stay in theirs."""
    return with_settings(snapshot.document, {"sets": _sets_table(snapshot, sets, episode)})


def remove_set(snapshot: Snapshot, name: str, episode: int | None = None) -> Document:
    """Removes a set, unless an entry uses it."""
    _refuse_if_named(snapshot, name, episode)
    return with_settings(snapshot.document, {"sets": _updated_table(snapshot, "sets", tidy, {name: None})})


def set_title(snapshot: Snapshot, title: str) -> Document:
    return with_settings(snapshot.document, {"title": title.strip() or None})


def set_friends(snapshot: Snapshot, paths: Sequence[str]) -> Document:
    """Sets the paths of the friends' files, which start from the season's folder."""
    return with_settings(snapshot.document, {"friends": list(dict.fromkeys(paths)) or None})


def set_priors(snapshot: Snapshot, priors: Mapping[str, Any]) -> Document:
    """Changes the priors of the names given. None removes one."""
    return with_settings(snapshot.document, {"priors": _priors_table(snapshot, priors)})


def set_trust(snapshot: Snapshot, trust: Mapping[str, Any]) -> Document:
    return with_settings(snapshot.document, {"trust": _updated_table(snapshot, "trust", fold, trust)})


def _respelt(old_raw: Any, old: Any, new_raw: Any, new: Any) -> Any:
    """`new_raw`, written as `old_raw` wherever their values `old` and `new` are the same."""
    if old == new:
        return old_raw
    if isinstance(old, Model) and type(old) is type(new):
        kept = {key: value for key, value in old_raw.items() if getattr(old, key) == getattr(new, key)}
        for key, value in new_raw.items():
            if key in old_raw:
                value = _respelt(old_raw[key], getattr(old, key), value, getattr(new, key))
            kept[key] = value
        return kept
    if isinstance(old, dict) and isinstance(new, dict) and len(old_raw) == len(old):
        spellings, table = dict(zip(old, old_raw, strict=True)), {}
        for name, value in zip(new, new_raw.values(), strict=True):
            key = spellings.get(name, name)
            table[key] = old_raw[key] if name in old and old[name] == new[name] else value
        return table
    if isinstance(old_raw, list) and isinstance(new, tuple) and len(old_raw) == len(old):
        new_raw = new_raw if isinstance(new_raw, list) else [new_raw]
        if len(old) == len(new) and isinstance(new[0], Model):
            return list(map(_respelt, old_raw, old, new_raw, new))
        return [
            old_raw[old.index(item)] if item in old else raw for item, raw in zip(new, new_raw, strict=True)
        ]
    return new_raw


def _is_opposite(name: str, other: str) -> bool:
    return any(bare(name) == bare(f"{word} {other}") for word in NOT)


def _refuse_if_gone(season: Season, name: str) -> None:
    if name not in season.names and name not in season.sets:
        raise Conflict(tr("{name} is no longer in the file.", name=name))


def _refuse_if_named(snapshot: Snapshot, name: str, episode: int | None) -> None:
    """Raises MolehillError if an entry uses this name, or if the log goes on past what is on view.

    Whether a hidden entry uses it must not show, so any hidden entry refuses.
    """
    naming = [index + 1 for index, entry in snapshot.on_view(episode).entries if _mentions(entry, name)]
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


def _mentions(entry: Entry, name: str) -> bool:
    """Whether an entry, as it is written, has this candidate or set in it."""
    return name in (it.subject if isinstance(it, Reference) else it for it in entry.as_written.named())


def _sets_table(
    snapshot: Snapshot, sets: Mapping[str, Sequence[str]], episode: int | None = None
) -> Raw | None:
    """The [sets] table with these sets, in the spelling and the order that the file has."""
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


def _priors_table(snapshot: Snapshot, priors: Mapping[str, Any]) -> Raw | None:
    return _updated_table(snapshot, "priors", Roster(snapshot.season.candidates).find, priors)


def _updated_table(
    snapshot: Snapshot, name: str, canonical: Callable[[str], str], values: Mapping[str, Any]
) -> Raw | None:
    """A table at the top with these values, under its keys as they are spelt there. None removes one."""
    written = snapshot.document.data.get(name)
    spellings = {canonical(key): key for key in written or ()}
    table = (written or {}) | {spellings.get(key, key): value for key, value in values.items()}
    table = {key: value for key, value in table.items() if value is not None}
    return table if table or written == {} else None
