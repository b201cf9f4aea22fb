"""What a viewer does to a season, as changes to its text."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import groupby
from typing import Any

from molehill.errors import MolehillError, SeasonError
from molehill.language import listed, tr, trn
from molehill.season.entries import Entry
from molehill.season.fields import Model
from molehill.season.model import Season
from molehill.season.names import NOT, Reference, Roster, bare, fold, tidy, without
from molehill.season.reading import Raw, read_entry, roster_of
from molehill.season.sets import expanded
from molehill.store.changes import (
    Add,
    Cast,
    Change,
    Gap,
    Move,
    Rename,
    Reschedule,
    Rewrite,
    Set,
    Several,
    Target,
)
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


def add(snapshot: Snapshot, raws: Sequence[Raw], place: int | None = None) -> Change:
    """Entries that belong together, one after another, at `place` or else where the first belongs."""
    if place is None:
        place = snapshot.season.place_for(entry_of(raws[0], snapshot.season))
    log = list(snapshot.document.log)
    changes = []
    for offset, raw in enumerate(raws):
        changes.append(Add(raw, Gap.at(place + offset, log)))
        log.insert(place + offset, raw)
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


def following(season: Season, index: int) -> list[int]:
    """The indexes of an entry and of all that follow it in its episode."""
    episode = season.log[index].episode
    return [at for at in range(index, len(season.log)) if season.log[at].episode == episode]


def move_to_episode(snapshot: Snapshot, target: Target, episode: int, with_following: bool = False) -> Change:
    """An entry goes where a new one would.

    With all that follows it, it opens a later episode or ends an earlier one: events keep their order.
    """
    season, log, index = snapshot.season, list(snapshot.document.log), target.find(snapshot.document)
    moving = following(season, index) if with_following else [index]
    if with_following and episode == season.log[index].episode:
        return Several(())
    staying = sorted(set(range(len(log))) - set(moving))
    others = replace(season, log=tuple(season.log[at] for at in staying))
    place = others.place_for(season.log[index].model_copy(update={"episode": episode}))
    if with_following and episode > season.log[index].episode:
        place = others.start_of(episode)

    changes: list[Change] = [Reschedule(target, tuple(log[at] for at in moving), (episode,) * len(moving))]
    for at in moving:
        log[at] = log[at] | {"episode": episode}
    # A file need not be in order of episode, so what follows may stand in several runs.
    order, anchor = list(range(len(log))), staying[place] if place < len(staying) else None
    for _, pairs in groupby(enumerate(moving), key=lambda pair: pair[1] - pair[0]):
        run = [at for _, at in pairs]
        start = order.index(run[0])
        first = Target.at(start, [log[at] for at in order])
        del order[start : start + len(run)]
        end = len(order) if anchor is None else order.index(anchor)
        changes.append(Move(first, Gap.at(end, [log[at] for at in order]), len(run)))
        order[end:end] = run
    return Several(tuple(changes))


def move_within_episode(snapshot: Snapshot, target: Target, later: bool) -> Change:
    season, log, index = snapshot.season, snapshot.document.log, target.find(snapshot.document)
    episode = season.log[index].episode
    others = range(index + 1, len(log)) if later else range(index - 1, -1, -1)
    neighbour = next((other for other in others if season.log[other].episode == episode), None)
    if neighbour is not None:
        return Move(target, Gap.at(neighbour, log[:index] + log[index + 1 :]))
    if season.is_question:
        last, first = (
            tr("This is already the last entry of its step."),
            tr("This is already the first entry of its step."),
        )
    else:
        last = tr("This is already the last entry of episode {episode}.", episode=episode)
        first = tr("This is already the first entry of episode {episode}.", episode=episode)
    raise MolehillError(last if later else first)


def _new_name(season: Season, name: str, episode: int | None, instead_of: str | None = None) -> str:
    """For a candidate or a set. A refusal does not say who joins after the `episode` on view."""
    if not (name := tidy(name)):
        raise MolehillError(tr("Type a name."))
    hidden = without(season.names, season.until(episode).names)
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


def add_candidate(snapshot: Snapshot, name: str, episode: int | None = None) -> Change:
    return Cast(_new_name(snapshot.season, name, episode), len(snapshot.season.candidates))


def rename_candidate(snapshot: Snapshot, old: str, new: str, episode: int | None = None) -> Change:
    return Rename(old, _new_name(snapshot.season, new, episode, instead_of=old))


def _refuse_if_named(season: Season, name: str, episode: int | None) -> None:
    """Whether an entry past the `episode` on view names them must not show, so any such entry refuses."""
    naming = [
        index + 1
        for index, entry in season.until(episode).entries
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
    if episode is not None and episode < season.last_episode:
        cause = tr("The log goes on past what is on view, and that part may name {name}.", name=name)
        raise MolehillError(cause, tr("Go to its end first."))


def remove_candidate(snapshot: Snapshot, name: str, episode: int | None = None) -> Change:
    """They leave their sets too. A refusal tells nothing of what comes after the `episode` on view."""
    season = snapshot.season
    _refuse_if_named(season, name, episode)
    if len(season.candidates) == 1:
        raise MolehillError(tr("The last name cannot be removed."))
    priors: dict[str, Any] = {name: None}
    if len(season.priors) == len(season.candidates) and season.priors[name] < 1:
        rest = 1 - season.starting_odds[name]
        priors |= {
            other: round(odds / rest, 6) for other, odds in season.starting_odds.items() if other != name
        }
    sets = {each: [other for other in members if other != name] for each, members in season.sets.items()}
    return Several((set_priors(snapshot, priors), set_sets(snapshot, sets), Cast(name, None)))


def set_sets(snapshot: Snapshot, sets: Mapping[str, Sequence[str]], episode: int | None = None) -> Change:
    """Makes or corrects the sets given. Members who join after the `episode` on view stay in theirs."""
    season, written = snapshot.season, snapshot.document.data.get("sets", {})
    roster, on_view = season.roster, season.until(episode).names
    keys = {bare(key): key for key in written} | {fold(key): key for key in written}
    changes = []
    for name, members in sets.items():
        key = keys.get(fold(name)) or keys.get(bare(name)) or _new_name(season, name, episode)
        before = written.get(key, [])
        spellings = {roster.find(each): each for each in (before if isinstance(before, list) else [before])}
        wanted = [*map(roster.find, members), *(each for each in spellings if each not in on_view)]
        if key not in written or set(wanted) != set(spellings):
            kept = [spelling for each, spelling in spellings.items() if each in wanted]
            added = [each for each in dict.fromkeys(wanted) if each not in spellings]
            changes.append(Set("sets", key, written.get(key), kept + added))
    return Several(tuple(changes))


def rename_set(snapshot: Snapshot, old: str, new: str, episode: int | None = None) -> Change:
    return Rename(old, _new_name(snapshot.season, new, episode, instead_of=old))


def remove_set(snapshot: Snapshot, name: str, episode: int | None = None) -> Change:
    """Refused while an entry uses it."""
    _refuse_if_named(snapshot.season, name, episode)
    written = snapshot.document.data.get("sets", {})
    return _set_keys("sets", written, {tidy(key): key for key in written}, {name: None})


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
