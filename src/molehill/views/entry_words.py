"""Any entry in words: as a gist, as a row of a list, and in detail."""

from collections.abc import Iterator

from rich.text import Text

from molehill.analysis.why import THE_GAME
from molehill.language import later, listed, tr, trn
from molehill.season import entries, strengths
from molehill.season.entries import Entry
from molehill.season.model import Season
from molehill.season.names import Reference, expand
from molehill.text import dim, line, styled
from molehill.views.kind_words import LONGEST_NOTE, words_for, written
from molehill.views.kind_words import clue_ratio as clue_ratio
from molehill.views.words import times

# What an entry without a tag counts under.
_UNTAGGED = {
    THE_GAME: later("the rules"),
    "clue": later("untagged clues"),
    "split": later("splits"),
    "observation": later("observations"),
    "answer": later("answers"),
    "suspicion": later("suspicions"),
    "money": later("money"),
    "attempts": later("attempts"),
    "jokers": later("jokers"),
}


def tag_label(word: str) -> str:
    """What entries count under, in the viewer's language. A viewer's own tag stays as it is."""
    return tr(_UNTAGGED[word]) if word in _UNTAGGED else strengths.tag_label(word)


def gist(entry: Entry, season: Season) -> str:
    """What an entry says, in a few words, with its sets as they were written."""
    return next(words_for(entry.as_written, season))


def clue_words(clue: entries.Clue, season: Season) -> str:
    """Its ratio, how strong that is, and which way it points."""
    ratio = clue_ratio(clue)
    if ratio == 1 or season.is_question:
        words = "{ratio} {strength}"
    else:
        words = tr("{ratio} {strength}, against") if ratio > 1 else tr("{ratio} {strength}, in favour")
    return words.format(ratio=times(ratio), strength=strengths.strength_label(strengths.strength_of(ratio)))


def _own_note(entry: Entry) -> str:
    """A reveal's may give the mole away, and a note's is its gist."""
    return "" if entry.reveals_mole or isinstance(entry, entries.Note) else entry.note[:LONGEST_NOTE]


def remark(entry: Entry) -> str:
    """The first of an entry's note, task and tag."""
    if entry.reveals_mole:
        return ""
    return _own_note(entry) or entry.task or (entry.tag and f"#{tag_label(entry.word)}")


def describe(entry: Entry, season: Season) -> Text:
    """An entry as a row of a list."""
    said, aside = gist(entry, season), f"  {remark(entry)}".rstrip()
    if entry.waiting_for:
        return line(styled(tr("(waits)"), "warn"), f" {said}", dim(aside))
    if entry.off:
        state = tr("(muted)") if entry.as_written.off else tr("(fits nobody)")
        return dim(f"{state} {said}{aside}")
    return line(said, dim(aside))


def details(entry: Entry, season: Season) -> list[str]:
    """What the gist leaves out, a paragraph each, for the entry that is highlighted."""
    _, *more = words_for(entry.as_written, season)
    task = entry.task and tr("Task: {task}", task=entry.task)
    tag = entry.tag and tr("Tag: {tag}", tag=tag_label(entry.word))
    filing = "" if entry.reveals_mole else " · ".join(filter(None, (task, tag)))
    return list(filter(None, [_why_it_is_off(entry), _own_note(entry), *more, *sets_in(entry), filing]))


def _why_it_is_off(entry: Entry) -> str:
    if sets := [f"“{name}”" for name in entry.waiting_for]:
        return trn(
            "It waits until you fill the set {sets}, and then counts from here.",
            "It waits until you fill the sets {sets}, and then counts from here.",
            len(sets),
            sets=listed(sets),
        )
    if entry.as_written.off:
        return tr("It is muted, so it counts for nothing.")
    return tr("It fits nobody who is still in, so it counts for nothing.") if entry.off else ""


def sets_in(entry: Entry) -> Iterator[str]:
    """Whom each set stands for, among those who were there at the time."""
    if expansion := entry.expansion:
        for item in entry.as_written.named():
            if isinstance(item, Reference) and item.subject not in entry.waiting_for:
                members = listed(expand([item], expansion.sets or {}, expansion.pool)) or tr("nobody")
                yield f"{written(item)}: {members}"
