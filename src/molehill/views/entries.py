"""Any entry in words: as a gist, as a row of a list, and in detail.

A gist is the line that would log the entry, unless its kind registers a function with `_words_for`.
It has no full stop, and reads well inside a sentence such as "Logged {gist}.". Nothing here gives a
reveal's secret away.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from functools import singledispatch

from rich.text import Text

from molehill.analysis.explaining.why import THE_GAME
from molehill.language import N_, either, listed, tr, trn
from molehill.lines.writing import Writer
from molehill.season import entries, strengths
from molehill.season.entries import Entry
from molehill.season.model import Season
from molehill.season.roster import Complement, Reference, expand
from molehill.text import clip, dim, line, styled
from molehill.views.words import percent, times

_LONGEST_NOTE = 1000
_LONGEST_NOTE_IN_A_GIST = 120
# What an entry without a tag counts under.
_UNTAGGED = {
    THE_GAME: N_("the rules"),
    "clue": N_("untagged clues"),
    "split": N_("splits"),
    "observation": N_("observations"),
    "answer": N_("answers"),
    "suspicion": N_("suspicions"),
    "money": N_("money"),
    "attempts": N_("attempts"),
    "jokers": N_("jokers"),
}


def gist(entry: Entry, season: Season) -> str:
    """What an entry says, in a few words, with its sets as they were written."""
    return next(_words_for(entry.as_written, season))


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
    _, *more = _words_for(entry.as_written, season)
    task = entry.task and tr("Task: {task}", task=entry.task)
    tag = entry.tag and tr("Tag: {tag}", tag=word_label(entry.trust_key))
    filing = "" if entry.reveals_mole else " · ".join(filter(None, (task, tag)))
    return list(filter(None, [_why_it_is_off(entry), _own_note(entry), *more, *sets_in(entry), filing]))


def remark(entry: Entry) -> str:
    """The first of an entry's note, task and tag."""
    if entry.reveals_mole:
        return ""
    return _own_note(entry) or entry.task or (entry.tag and f"#{word_label(entry.trust_key)}")


def sets_in(entry: Entry) -> Iterator[str]:
    """Whom each set stands for, among those who were there at the time."""
    if expansion := entry.expansion:
        for item in entry.as_written.named():
            if isinstance(item, Reference) and item.subject not in entry.waiting_for:
                members = listed(expand([item], expansion.sets or {}, expansion.pool)) or tr("nobody")
                yield f"{_as_written(item)}: {members}"


def word_label(word: str) -> str:
    """The tag or kind that entries count under, translated. A viewer's own tag stays as it is."""
    return tr(_UNTAGGED[word]) if word in _UNTAGGED else strengths.tag_label(word)


def clue_ratio(clue: entries.Clue) -> float:
    """How many times likelier a clue is if it is about the mole than if not."""
    if_mole, if_not = clue.likelihoods
    if not if_not:
        return math.inf if if_mole else 0
    return if_mole / if_not


def clue_words(clue: entries.Clue, season: Season) -> str:
    """A clue's ratio, how strong that is, and which way it points."""
    ratio = clue_ratio(clue)
    words = "{ratio} {strength}"
    if ratio != 1:
        words = season.wording.tr(
            N_("{ratio} {strength}, against") if ratio > 1 else N_("{ratio} {strength}, in favour")
        )
    return words.format(ratio=times(ratio), strength=strengths.strength_label(strengths.strength_of(ratio)))


def claim(who: Sequence[str], given: Sequence[str]) -> str:
    """What a belief bets on."""
    return tr("{who}, if it is {given}", who=_any_of(who), given=_any_of(given)) if given else _any_of(who)


def _own_note(entry: Entry) -> str:
    """An entry's note, except a reveal's, which may name the mole, and a note's, which is its gist."""
    return "" if entry.reveals_mole or isinstance(entry, entries.Note) else entry.note[:_LONGEST_NOTE]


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


@singledispatch
def _words_for(entry: Entry, season: Season) -> Iterator[str]:
    """The gist of an entry, and then any details."""
    yield _as_a_line(entry, season)


@_words_for.register
def _clue(clue: entries.Clue, season: Season) -> Iterator[str]:
    yield f"{_names(clue.who)} {times(clue_ratio(clue))}"
    if clue.ratio is None:
        if_so, if_not = map(percent, clue.likelihoods)
        values = {"who": _any_of(clue.who), "if_so": if_so, "if_not": if_not}
        yield season.wording.tr(
            "This happens {if_so} of the time if {who} is the mole, and {if_not} if not.", **values
        )


@_words_for.register
def _split(split: entries.Split, season: Season) -> Iterator[str]:
    groups = sorted(split.groups, key=lambda group: -group.chance)
    shares = (
        tr("{chance} for {group}", chance=percent(group.chance), group=group.name or _few_names(group.who))
        for group in groups
    )
    yield tr("Split: {shares}", shares=", ".join(shares))
    for group in groups:
        label = f"{group.name}, {percent(group.chance)}" if group.name else percent(group.chance)
        yield f"{label}: {_all_of(group.who)}"


@_words_for.register
def _observation(observation: entries.Observation, season: Season) -> Iterator[str]:
    if observation.cases is None:
        yield tr("Observation: {chances}", chances=_chances(observation.likelihoods or {}) or "–")
    else:
        yield trn("Observation with {count} case", "Observation with {count} cases", len(observation.cases))
    for at, case in enumerate(observation.cases or (), 1):
        name = case.name or tr("Case {number}", number=at)
        yield f"{name}, {percent(case.chance)}: {_chances(case.likelihoods)}"
    if observation.others is not None:
        yield tr("For all the others: {chance}.", chance=percent(observation.others))


@_words_for.register
def _test(test: entries.Test, season: Season) -> Iterator[str]:
    yield _as_a_line(test, season)
    if test.settles:
        yield tr("This ends the cliffhanger of the test before.")


@_words_for.register
def _exit(leaving: entries.Exit, season: Season) -> Iterator[str]:
    if season.is_question:
        yield tr("Ruled out: {names}", names=_names(leaving.who))
    else:
        yield _as_a_line(leaving, season)


@_words_for.register
def _join(join: entries.Join, season: Season) -> Iterator[str]:
    if not season.is_question:
        yield _as_a_line(join, season)
        return
    yield trn("New possibility: {names}", "New possibilities: {names}", len(join.who), names=_names(join.who))
    if join.chance is not None:
        yield tr("With a chance of {chance}.", chance=percent(join.chance))


@_words_for.register
def _new_mole(change: entries.NewMole, season: Season) -> Iterator[str]:
    if season.is_question:
        yield tr("Fresh start, without {name}", name=change.who[0]) if change.who else tr("Fresh start")
    else:
        yield _as_a_line(change, season)
    yield tr("What came before no longer counts.")


@_words_for.register
def _reveal(reveal: entries.Reveal, season: Season) -> Iterator[str]:
    yield season.wording.tr("Reveal of the mole")


@_words_for.register
def _answer(answer: entries.Answer, season: Season) -> Iterator[str]:
    yield _as_a_line(answer, season)
    if not answer.who:
        yield tr("It counts for nothing.")


@_words_for.register
def _money(event: entries.Money, season: Season) -> Iterator[str]:
    yield _as_a_line(event, season)
    if event.is_whole_group:
        yield tr("It only changes the pot.")


@_words_for.register
def _belief(belief: entries.Belief, season: Season) -> Iterator[str]:
    yield tr(
        "Belief: {chance} on {claim}", chance=percent(belief.chance), claim=claim(belief.who, belief.given)
    )


@_words_for.register
def _note(note: entries.Note, season: Season) -> Iterator[str]:
    start = clip(note.note[:_LONGEST_NOTE], _LONGEST_NOTE_IN_A_GIST)
    if note.who:
        yield tr("Note on {names}: “{note}”", names=_names(note.who), note=start.plain)
    else:
        yield tr("Note: “{note}”", note=start.plain)
    if len(start) < len(note.note):
        yield note.note[:_LONGEST_NOTE]


def _as_a_line(entry: Entry, season: Season) -> str:
    """An entry as it would be typed, so that the log teaches the wording."""
    return Writer(season, percent).line(entry)


def _as_written(item: str) -> str:
    """A name, or a set as the viewer wrote it."""
    return tr("not {set}", set=item.subject) if isinstance(item, Complement) else item


def _names(names: Sequence[str]) -> str:
    return ", ".join(map(_as_written, names))


def _all_of(names: Sequence[str]) -> str:
    return listed(list(map(_as_written, names)))


def _any_of(names: Sequence[str]) -> str:
    return either(list(map(_as_written, names)))


def _few_names(names: Sequence[str]) -> str:
    if len(names) < 3:
        return _all_of(names)
    return tr("{name} and {count} more", name=_as_written(names[0]), count=len(names) - 1)


def _chances(chances: Mapping[str, float]) -> str:
    return ", ".join(f"{_as_written(name)} {percent(chance)}" for name, chance in chances.items())
