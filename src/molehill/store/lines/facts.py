"""A season's facts as lines, and taking over a friend's by reading those as the viewer's own."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from molehill.analysis.friends.season import spelling_of
from molehill.analysis.record import Holdings
from molehill.engine.replay import replay
from molehill.errors import MolehillError
from molehill.language import listed, tr
from molehill.lines.writing import Writer
from molehill.season.entries import Entry, Test
from molehill.season.events import events_in, first_unseen
from molehill.season.model import Season
from molehill.season.names import bare, without
from molehill.season.roster import Sets
from molehill.store.friends import load_friend
from molehill.store.lines.draft import Draft
from molehill.store.loading import Snapshot
from molehill.text import printable


def facts_as_lines(season: Season, only: int | None = None) -> str:
    """What everyone saw, under headings: up to the episode on view, or `only` of one episode."""
    return "".join(f"{printable(text)}\n" for text in _fact_lines(season, only))


def facts_from(path: Path, snapshot: Snapshot, on_view: Season, episode: int, is_watched: bool) -> Draft:
    """A draft of the facts in a friend's file, up to `episode`.

    Unless all of that `is_watched`, it ends at its first event that our log lacks.
    Raises MolehillError, which names nothing that the viewer has not seen.
    """
    ours = on_view.until(episode)
    friend, theirs = load_friend(path, replay(ours, earlier=snapshot.timeline), snapshot.path)
    spelling = spelling_of(theirs.names, ours.names)
    spelling |= {name: name for name in theirs.names[len(theirs.candidates) :] if name not in spelling}
    if strangers := without(theirs.candidates, spelling):
        cause = tr("{name}'s file has {names}, and yours does not.", name=friend, names=listed(strangers))
        raise MolehillError(cause, tr("Spell the names alike first. Nothing was taken."))
    _refuse_other_leavers(friend, theirs, ours, spelling)
    entries = theirs.entries
    if not is_watched:
        seen = {event for events in events_in(ours.entries).values() for event in events}
        unseen = first_unseen(entries, seen, lambda name: spelling.get(name, name), since=episode)
        entries = entries[:unseen]
    known = tuple(entry for _, entry in entries)
    lines = [line for line in _fact_lines(replace(theirs, log=known), own_sets=ours.sets) if line]
    draft = Draft(lines, snapshot, on_view, episode)
    for outcome in draft.outcomes:
        if outcome.error or any(raw["kind"] == "note" for raw in outcome.added):
            cause = tr("“{line}” does not fit your log.", line=outcome.line)
            raise MolehillError(f"{cause} {outcome.error}".rstrip(), tr("Nothing was taken."))
    return draft


def _fact_lines(season: Season, only: int | None = None, own_sets: Sets | None = None) -> Iterator[str]:
    """A season's facts, sets and headings, each as a line.

    For a reader who has `own_sets`, those stay as they are, and entries name the people instead.
    """
    writer, holdings = Writer(season), Holdings()
    filled = {bare(name): {*map(bare, members)} for name, members in (own_sets or {}).items() if members}
    sets = {name: members for name, members in season.roster.sets.items() if bare(name) not in filled}
    disputed = {
        name
        for name, members in season.sets.items()
        if name not in sets and filled[bare(name)] != {*map(bare, members)}
    }
    known = {*season.candidates}
    episode, task, is_cliffhanger = None, "", False

    def definitions(about: set[str] | None = None) -> Iterator[str]:
        for name, members in sets.items():
            if about is None or about.intersection(members):
                yield writer.set(name, [each for each in members if each in known])

    if only is not None:
        known.update(season.until(only - 1).names)
        yield writer.episode(episode := only)
    yield from definitions()
    for _, entry in season.entries:
        holds_anything = bool(holdings.jokers or holdings.exemptions)
        holdings.follow(entry)
        if not _is_a_fact(entry) or only not in (None, entry.episode):
            continue
        if entry.episode != episode:
            if episode is not None:
                yield ""
            yield writer.episode(episode := entry.episode)
            task = ""
        if entry.role != "rule" and entry.kind != "answer" and entry.task != task:
            yield writer.task(task := entry.task)
        subjects = (getattr(item, "subject", "") for item in entry.as_written.named())
        needs_names = disputed.intersection(subjects) and not entry.off
        text = writer.line(entry) if needs_names else writer.typeable(entry)
        if isinstance(entry, Test):
            if is_cliffhanger and "settles" not in entry.model_fields_set:
                text += writer.no_settling()
            if holds_anything and not (entry.exempt or entry.jokers):
                text += writer.nothing_played()
            task, is_cliffhanger = "", bool(entry.unseen)
        yield text
        if entry.brings_newcomers:
            known.update(entry.arriving)
            yield from definitions({*entry.arriving})


def _is_a_fact(entry: Entry) -> bool:
    return entry.is_seen_by_all and not entry.reveals_mole and (not entry.off or bool(entry.waiting_for))


def _refuse_other_leavers(friend: str, theirs: Season, ours: Season, spelling: dict[str, str]) -> None:
    def leavers(season: Season, episode: int) -> set[str]:
        entries = (entry for _, entry in season.entries if entry.episode == episode and not entry.off)
        return {name for entry in entries for name in entry.leaving}

    for episode in range(ours.last_episode + 1):
        mine, others = leavers(ours, episode), {spelling.get(name) for name in leavers(theirs, episode)}
        if not (mine <= others or others <= mine):
            cause = tr(
                "You and {name} disagree on who left in episode {episode}.", name=friend, episode=episode
            )
            raise MolehillError(cause, tr("Nothing was taken."))
