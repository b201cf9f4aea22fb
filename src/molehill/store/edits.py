"""What a viewer does to a season, as changes to its text."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from molehill.errors import MolehillError, SeasonError
from molehill.season.entries import Entry
from molehill.season.fields import Model
from molehill.season.model import Season
from molehill.season.names import Roster, bare, fold, listed, tidy
from molehill.season.reading import Raw, read_entry, roster_of
from molehill.season.sets import expanded
from molehill.store.changes import Add, Cast, Change, Gap, Move, Rename, Rewrite, Set, Several, Target
from molehill.store.loading import Snapshot


def target_at(snapshot: Snapshot, index: int) -> Target:
    return Target.at(index, snapshot.document.log)


def entry_of(raw: Raw, season: Season, place: int | None = None) -> Entry:
    """`raw` read as an entry of `season`, at `place` or else where a new one goes. Raises SeasonError."""
    sets = {name: list(members) for name, members in season.sets.items()}
    data = {"candidates": list(season.names), "about": season.about, "sets": sets, "log": [raw]}
    entry = read_entry(raw, roster_of(data))
    if entry.expansion:
        everyone = season.whereabouts(entry.episode, season.place_for(entry) if place is None else place)
        entry = expanded(entry, season.sets, entry.pool(everyone))
    if entry.expansion and entry.expansion.faults:
        raise SeasonError(entry.expansion.faults)
    return entry


def add(snapshot: Snapshot, raws: Sequence[Raw]) -> Change:
    """Entries that belong together, one after another, at the place where the first belongs."""
    index = snapshot.season.place_for(entry_of(raws[0], snapshot.season))
    log = list(snapshot.document.log)
    changes = []
    for offset, raw in enumerate(raws):
        changes.append(Add(raw, Gap.at(index + offset, log)))
        log.insert(index + offset, raw)
    return Several(tuple(changes))


def rewrite(snapshot: Snapshot, target: Target, raws: Sequence[Raw]) -> Change:
    """The first of `raws` takes the entry's place, keeping the spelling of what is unchanged."""
    season, index = snapshot.season, target.find(snapshot.document)
    raw = _respelt(
        target.raw, season.log[index].as_written, raws[0], entry_of(raws[0], season, index).as_written
    )
    log = [*snapshot.document.log[:index], raw, *snapshot.document.log[index + 1 :]]
    followers = (Add(extra, Gap.at(index + 1, log)) for extra in raws[1:])
    return Several((Rewrite(target, raw), *followers))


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


def toggle_mute(target: Target) -> Change:
    if target.raw.get("off"):
        return Rewrite(target, {key: value for key, value in target.raw.items() if key != "off"})
    return Rewrite(target, target.raw | {"off": True})


def move_to_episode(snapshot: Snapshot, target: Target, episode: int) -> Change:
    season, log, index = snapshot.season, snapshot.document.log, target.find(snapshot.document)
    raw = target.raw | {"episode": episode}
    others = replace(season, log=season.log[:index] + season.log[index + 1 :])
    gap = Gap.at(others.place_for(entry_of(raw, season)), log[:index] + log[index + 1 :])
    return Several(
        (Rewrite(target, raw), Move(Target.at(index, [*log[:index], raw, *log[index + 1 :]]), gap))
    )


def move_within_episode(snapshot: Snapshot, target: Target, later: bool) -> Change:
    season, log, index = snapshot.season, snapshot.document.log, target.find(snapshot.document)
    episode = season.log[index].episode
    others = range(index + 1, len(log)) if later else range(index - 1, -1, -1)
    neighbour = next((other for other in others if season.log[other].episode == episode), None)
    if neighbour is None:
        raise MolehillError(f"This is already the {'last' if later else 'first'} entry of episode {episode}.")
    return Move(target, Gap.at(neighbour, log[:index] + log[index + 1 :]))


def _new_name(season: Season, name: str, instead_of: str | None = None) -> str:
    if not tidy(name):
        raise MolehillError("Type a name.")
    # Names that differ only in accents could make the file's plain spellings point at someone else.
    for other in season.names:
        if other != instead_of and bare(other) == bare(name):
            raise MolehillError(f"{other} is already in this season. Add an initial to tell them apart.")
    return tidy(name)


def add_candidate(snapshot: Snapshot, name: str) -> Change:
    return Cast(_new_name(snapshot.season, name), len(snapshot.season.candidates))


def rename_candidate(snapshot: Snapshot, old: str, new: str) -> Change:
    return Rename(old, _new_name(snapshot.season, new, instead_of=old))


def remove_candidate(snapshot: Snapshot, name: str) -> Change:
    season = snapshot.season
    naming = [str(index + 1) for index, entry in enumerate(season.log) if name in entry.named()]
    if naming:
        which = (
            f"entry {naming[0]}"
            if len(naming) == 1
            else f"entries {listed(naming[:6])}{'…' * (len(naming) > 6)}"
        )
        raise MolehillError(f"{name} is named in {which}. Change or delete that first.")
    if len(season.candidates) == 1:
        raise MolehillError("A season needs a candidate.")
    priors: dict[str, Any] = {name: None}
    if len(season.priors) == len(season.candidates) and season.priors[name] < 1:
        rest = 1 - season.starting_odds[name]
        priors |= {
            other: round(odds / rest, 6) for other, odds in season.starting_odds.items() if other != name
        }
    return Several((set_priors(snapshot, priors), Cast(name, None)))


def set_title(snapshot: Snapshot, title: str) -> Change:
    return Set("title", None, snapshot.document.data.get("title"), title.strip() or None)


def set_currency(snapshot: Snapshot, currency: str) -> Change:
    return Set("currency", None, snapshot.document.data.get("currency"), currency.strip() or None)


def set_friends(snapshot: Snapshot, paths: Sequence[str]) -> Change:
    """`paths` are friends' season files, from the season's folder."""
    return Set("friends", None, snapshot.document.data.get("friends"), list(dict.fromkeys(paths)) or None)


def set_priors(snapshot: Snapshot, priors: Mapping[str, Any]) -> Change:
    """Only the names given change; None removes a prior."""
    roster, written = Roster(snapshot.season.candidates), snapshot.document.data.get("priors", {})
    return _set_keys("priors", written, {roster.find(key): key for key in written}, priors)


def set_trust(snapshot: Snapshot, trust: Mapping[str, Any]) -> Change:
    written = snapshot.document.data.get("trust", {})
    return _set_keys("trust", written, {fold(key): key for key in written}, trust)


def _set_keys(setting: str, written: Raw, spellings: dict[str, str], values: Mapping[str, Any]) -> Change:
    keyed = {spellings.get(key, key): value for key, value in values.items()}
    # Removals come last, so that a table is not taken away only to be written again elsewhere.
    in_order = sorted(keyed.items(), key=lambda pair: pair[1] is None)
    return Several(tuple(Set(setting, key, written.get(key), value) for key, value in in_order))
