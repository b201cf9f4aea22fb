"""Taking over the facts that a friend logged: their log is written as lines, and those are read as ours."""

from dataclasses import replace
from pathlib import Path

from molehill.analysis.friends import spelling_of
from molehill.engine.replay import replay
from molehill.errors import MolehillError
from molehill.language import listed, tr
from molehill.season.events import events_in, first_unseen
from molehill.season.model import Season
from molehill.season.names import without
from molehill.store.draft import Draft
from molehill.store.facts import fact_lines
from molehill.store.friends import friend_at
from molehill.store.loading import Snapshot, load_snapshot


def facts_from(path: Path, snapshot: Snapshot, on_view: Season, episode: int, is_watched: bool) -> Draft:
    """Up to `episode`. Unless all of that `is_watched`, it ends at its first event that our log lacks.

    Raises MolehillError, which names nothing that the viewer has not seen.
    """
    ours = on_view.until(episode)
    friend = friend_at(path, replay(ours, earlier=snapshot.timeline), snapshot.path)
    theirs = load_snapshot(path, episode).season
    spelling = spelling_of(theirs.names, ours.names)
    spelling |= {name: name for name in theirs.names[len(theirs.candidates) :] if name not in spelling}
    if strangers := without(theirs.candidates, spelling):
        cause = tr(
            "{name}'s file has {names}, and yours does not.", name=friend.name, names=listed(strangers)
        )
        raise MolehillError(cause, tr("Spell the names alike first. Nothing was taken."))
    _refuse_other_leavers(friend.name, theirs, ours, spelling)
    entries = theirs.entries
    if not is_watched:
        seen = {event for events in events_in(ours.entries).values() for event in events}
        unseen = first_unseen(entries, seen, lambda name: spelling.get(name, name), since=episode)
        entries = entries[:unseen]
    known = tuple(entry for _, entry in entries)
    lines = [line for line in fact_lines(replace(theirs, log=known), own_sets=ours.sets) if line]
    draft = Draft(lines, snapshot, on_view, episode)
    for outcome in draft.outcomes:
        if outcome.error or any(raw["kind"] == "note" for raw in outcome.added):
            cause = tr("“{line}” does not fit your log.", line=outcome.line)
            raise MolehillError(f"{cause} {outcome.error}".rstrip(), tr("Nothing was taken."))
    return draft


def _refuse_other_leavers(friend: str, theirs: Season, ours: Season, spelling: dict[str, str]) -> None:
    def leavers(season: Season, episode: int) -> set[str]:
        return {
            name for _, it in season.entries if it.episode == episode and not it.off for name in it.leaving
        }

    for episode in range(ours.last_episode + 1):
        mine, others = leavers(ours, episode), {spelling.get(name) for name in leavers(theirs, episode)}
        if not (mine <= others or others <= mine):
            cause = tr(
                "You and {name} disagree on who left in episode {episode}.", name=friend, episode=episode
            )
            raise MolehillError(cause, tr("Nothing was taken."))
