"""What became of lines that were given, in words."""

from collections.abc import Iterator

from rich.text import Text

from molehill.language import later, listed, tr
from molehill.lines.scene import Meaning
from molehill.lines.writing import Writer
from molehill.season.entries import Entry, Stake
from molehill.season.model import Season
from molehill.store.draft import Outcome
from molehill.text import dim, line, styled
from molehill.views.entry_words import gist
from molehill.views.stakes import for_which_test

_KINDS = {
    "clue": later("Clue"),
    "suspicion": later("Suspicion"),
    "answer": later("Test answer"),
    "money": later("Money"),
    "prize": later("Prize"),
    "attempts": later("Attempts"),
    "test": later("Test"),
}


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
    for stake in (entry for entry in outcome.entries if isinstance(entry, Stake)):
        assert outcome.spot
        parts.append(dim(for_which_test(outcome.spot, outcome.spot.staking(stake.by))))
    if outcome.skipped:
        parts.append(dim(tr("Logged already: {line}", line=outcome.line)))
    obstacle = outcome.meaning.obstacle if outcome.entries else ""
    return line(dim("; ").join(parts), styled(f"  {obstacle}", "warn") if obstacle else "")
