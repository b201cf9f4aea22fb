"""A season's facts as lines, and what became of lines that were given."""

from collections.abc import Iterator

from rich.text import Text

from molehill.analysis.holdings import Hands
from molehill.language import later, listed, tr
from molehill.lines.scene import Meaning
from molehill.lines.writing import Writer
from molehill.season.entries import Entry, Prize, Test
from molehill.season.model import Season
from molehill.store.draft import Outcome
from molehill.text import dim, line, printable, styled
from molehill.views.entry_words import gist

_KINDS = {
    "clue": later("Clue"),
    "suspicion": later("Suspicion"),
    "answer": later("Test answer"),
    "money": later("Money"),
    "prize": later("Prize"),
    "attempts": later("Attempts"),
    "test": later("Test"),
}


def _is_a_fact(entry: Entry) -> bool:
    is_seen_by_all = entry.role in ("fact", "rule") or isinstance(entry, Prize)
    return is_seen_by_all and not entry.reveals_mole and (not entry.off or bool(entry.waiting_for))


def facts_as_lines(season: Season, only: int | None = None) -> str:
    """What everyone saw, under headings: up to the episode on view, or `only` of one episode."""
    return "".join(f"{printable(text)}\n" for text in _facts(season, only))


def _facts(season: Season, only: int | None) -> Iterator[str]:
    writer, hands, sets = Writer(season), Hands(), season.roster.sets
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
        text = writer.typeable(entry)
        if isinstance(entry, Test):
            text += writer.no_settling() * (is_hanging and "settles" not in entry.model_fields_set)
            task, is_hanging = "", bool(entry.unseen)
            text += writer.nothing_played() * (holds_anything and not (entry.exempt or entry.jokers))
        yield text
        if entry.brings_newcomers:
            known.update(entry.arriving)
            yield from definitions({*entry.arriving})


def said_in(entry: Entry, season: Season) -> Text:
    """An entry with what kind it is, where its own words do not say so."""
    return line(dim(f"{tr(_KINDS[entry.kind])}: ") if entry.kind in _KINDS else "", gist(entry, season))


def heading_words(meaning: Meaning, season: Season) -> Iterator[str]:
    """What a line does other than add entries."""
    if meaning.episode is not None:
        yield Writer(season).episode(meaning.episode)
    if meaning.task is not None:
        yield tr("Task: {task}", task=meaning.task) if meaning.task else tr("No task")
    for name, members in meaning.sets.items():
        yield tr("The set “{set}”: {names}", set=name, names=listed(members) or tr("nobody"))


def outcome_words(outcome: Outcome, season: Season) -> Text:
    if outcome.error:
        return styled(f"{outcome.line}: {outcome.error}", "bad")
    parts = [
        *(styled(words, "accent") for words in heading_words(outcome.meaning, season)),
        *(said_in(entry, season) for entry in outcome.entries),
    ]
    if outcome.skipped:
        parts.append(dim(tr("Logged already: {line}", line=outcome.line)))
    obstacle = outcome.meaning.obstacle if outcome.entries else ""
    return line(dim("; ").join(parts), styled(f"  {obstacle}", "warn") if obstacle else "")
