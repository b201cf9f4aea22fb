"""A season's facts as lines: what everyone saw, without notes or tags, and never the reveal."""

from collections.abc import Iterator

from molehill.analysis.holdings import Hands
from molehill.lines.writing import Writer
from molehill.season.entries import Entry, Prize, Test
from molehill.season.model import Season
from molehill.season.names import Sets, bare
from molehill.text import printable


def _is_a_fact(entry: Entry) -> bool:
    is_seen_by_all = entry.role in ("fact", "rule") or isinstance(entry, Prize)
    return is_seen_by_all and not entry.reveals_mole and (not entry.off or bool(entry.waiting_for))


def facts_as_lines(season: Season, only: int | None = None) -> str:
    """What everyone saw, under headings: up to the episode on view, or `only` of one episode."""
    return "".join(f"{printable(text)}\n" for text in fact_lines(season, only))


def fact_lines(season: Season, only: int | None = None, own_sets: Sets | None = None) -> Iterator[str]:
    """For a reader who has `own_sets`, those stay as they are, and entries name the people instead."""
    writer, hands = Writer(season), Hands()
    filled = {bare(name): {*map(bare, members)} for name, members in (own_sets or {}).items() if members}
    sets = {name: members for name, members in season.roster.sets.items() if bare(name) not in filled}
    disputed = {
        name
        for name, members in season.sets.items()
        if name not in sets and filled[bare(name)] != {*map(bare, members)}
    }
    known = {*season.candidates}
    episode, task, is_hanging = None, "", False

    def definitions(about: set[str] | None = None) -> Iterator[str]:
        for name, members in sets.items():
            if about is None or about.intersection(members):
                yield writer.set(name, [each for each in members if each in known])

    if only is not None:
        known.update(season.until(only - 1).names)
        yield writer.episode(episode := only)
    yield from definitions()
    for _, entry in season.entries:
        holds_anything = bool(hands.jokers or hands.exemptions)
        hands.follow(entry)
        if not _is_a_fact(entry) or only not in (None, entry.episode):
            continue
        if entry.episode != episode:
            yield from [""] * (episode is not None)
            yield writer.episode(episode := entry.episode)
            task = ""
        if entry.role != "rule" and entry.kind != "answer" and entry.task != task:
            yield writer.task(task := entry.task)
        subjects = (getattr(item, "subject", "") for item in entry.as_written.named())
        text = (
            writer.line(entry)
            if disputed.intersection(subjects) and not entry.off
            else writer.typeable(entry)
        )
        if isinstance(entry, Test):
            text += writer.no_settling() * (is_hanging and "settles" not in entry.model_fields_set)
            task, is_hanging = "", bool(entry.unseen)
            text += writer.nothing_played() * (holds_anything and not (entry.exempt or entry.jokers))
        yield text
        if entry.brings_newcomers:
            known.update(entry.arriving)
            yield from definitions({*entry.arriving})
