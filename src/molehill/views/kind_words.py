"""The home of each kind's words.

A kind registers one function, which yields its gist first and then any details. A gist has no full stop, and
reads well inside a sentence such as "Logged {gist}.". Nothing here gives a reveal's secret away.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from functools import singledispatch

from molehill.language import either, later, listed, number, tr, trn
from molehill.season import entries
from molehill.season.entries import Entry
from molehill.season.entries.comparisons import ME
from molehill.season.model import Season
from molehill.season.names import Complement
from molehill.season.strengths import source_label
from molehill.text import clip
from molehill.views.words import money, percent, times

LONGEST_NOTE = 1000
_LONGEST_NOTE_IN_A_GIST = 120


@singledispatch
def words_for(entry: Entry, season: Season) -> Iterator[str]:
    raise NotImplementedError(entry.kind)


def written(item: str) -> str:
    """A name, or a set as the viewer wrote it."""
    return tr("not {set}", set=item.subject) if isinstance(item, Complement) else item


def _names(names: Sequence[str]) -> str:
    return ", ".join(map(written, names))


def _all_of(names: Sequence[str]) -> str:
    return listed(list(map(written, names)))


def _any_of(names: Sequence[str]) -> str:
    return either(list(map(written, names)))


def _few_names(names: Sequence[str]) -> str:
    if len(names) < 3:
        return _all_of(names)
    return tr("{name} and {count} more", name=written(names[0]), count=len(names) - 1)


def _chances(chances: Mapping[str, float]) -> str:
    return ", ".join(f"{written(name)} {percent(chance)}" for name, chance in chances.items())


def _counts(counts: Mapping[str, int]) -> str:
    return ", ".join(
        f"{written(name)} {number(count, ',').replace('-', '−')}" for name, count in counts.items()
    )


def _repeats(counts: Mapping[str, int]) -> str:
    counted = ((written(name), count) for name, count in counts.items() if count)
    return ", ".join(name if count == 1 else f"{name} ({count})" for name, count in counted)


def clue_ratio(clue: entries.Clue) -> float:
    if_mole, if_not = clue.likelihoods
    return if_mole / if_not if if_not else math.inf if if_mole else 0


@words_for.register
def _clue(clue: entries.Clue, season: Season) -> Iterator[str]:
    yield f"{_names(clue.who)} {times(clue_ratio(clue))}"
    if clue.ratio is None:
        if_so, if_not = map(percent, clue.likelihoods)
        values = {"who": _any_of(clue.who), "if_so": if_so, "if_not": if_not}
        if season.is_question:
            yield tr("This happens {if_so} of the time if it is {who}, and {if_not} if not.", **values)
        else:
            yield tr("This happens {if_so} of the time if {who} is the mole, and {if_not} if not.", **values)


@words_for.register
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


@words_for.register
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


@words_for.register
def _test(test: entries.Test, season: Season) -> Iterator[str]:
    if test.out:
        outcome = tr("{names} out", names=_names(test.out))
    else:
        outcome = tr("{names} unseen", names=_names(test.unseen)) if test.unseen else tr("no screens")
    yield tr("Test: {parts}", parts="; ".join([outcome, *_advantages(test.exempt, test.jokers)]))
    if test.unseen:
        yield trn(
            "{count} of the unseen screens is red.", "{count} of the unseen screens are red.", test.reds
        )
    if test.settles:
        yield tr("This ends the cliffhanger of the test before.")


def _advantages(exempt: Sequence[str], jokers: Mapping[str, int]) -> Iterator[str]:
    if exempt:
        yield tr("{names} exempt", names=_names(exempt))
    if jokers:
        yield tr("jokers {counts}", counts=_counts(jokers))


@words_for.register
def _exit(leaving: entries.Exit, season: Season) -> Iterator[str]:
    if season.is_question:
        yield tr("Ruled out: {names}", names=_names(leaving.who))
    else:
        yield tr("Exit: {names}", names=_names(leaving.who))


def _arrival(chance: float | None) -> Iterator[str]:
    if chance is not None:
        yield tr("With a chance of {chance}.", chance=percent(chance))


@words_for.register
def _return(back: entries.Return, season: Season) -> Iterator[str]:
    yield tr("Return: {names}", names=_names(back.who))
    yield from _arrival(back.chance)


@words_for.register
def _join(join: entries.Join, season: Season) -> Iterator[str]:
    if season.is_question:
        yield trn(
            "New possibility: {names}", "New possibilities: {names}", len(join.who), names=_names(join.who)
        )
    else:
        yield trn("Newcomer: {names}", "Newcomers: {names}", len(join.who), names=_names(join.who))
    yield from _arrival(join.chance)


@words_for.register
def _new_mole(change: entries.NewMole, season: Season) -> Iterator[str]:
    if season.is_question:
        yield tr("Fresh start, without {name}", name=change.who[0]) if change.who else tr("Fresh start")
    else:
        yield tr("New mole, after {name}", name=change.who[0]) if change.who else tr("New mole")
    yield tr("What came before no longer counts.")


@words_for.register
def _reveal(reveal: entries.Reveal, season: Season) -> Iterator[str]:
    yield tr("Reveal of the answer") if season.is_question else tr("Reveal of the mole")


@words_for.register
def _answer(answer: entries.Answer, season: Season) -> Iterator[str]:
    if answer.who:
        yield tr("{by}'s answer: {names}", by=answer.by, names=_names(answer.who))
    else:
        yield tr("{by}'s answer: fits nobody", by=answer.by)
        yield tr("It counts for nothing.")
    if answer.happened_in != answer.episode:
        given = (
            later("Given in step {number}.") if season.is_question else later("Given in episode {number}.")
        )
        yield tr(given, number=answer.happened_in)


@words_for.register
def _suspicion(suspicion: entries.Suspicion, season: Season) -> Iterator[str]:
    yield tr("{by} suspects {names}", by=suspicion.by, names=_all_of(suspicion.who))


@words_for.register
def _prize(prize: entries.Prize, season: Season) -> Iterator[str]:
    parts = [
        trn("{name} gives up {count} joker", "{name} gives up {count} jokers", -count, name=written(name))
        if count < 0
        else trn("{count} joker for {name}", "{count} jokers for {name}", count, name=written(name))
        for name, count in prize.jokers.items()
    ]
    parts += [tr("exemption for {names}", names=_all_of(prize.exempt))] if prize.exempt else []
    yield tr("Prize: {parts}", parts=", ".join(parts))


@words_for.register
def _stake(stake: entries.Stake, season: Season) -> Iterator[str]:
    placed = sorted(stake.points.items(), key=lambda pair: -pair[1])
    parts = [tr("{points:,} on {name}", points=count, name=written(name)) for name, count in placed if count]
    said = later("Stake: {parts}") if stake.player == ME else later("{player}'s stake: {parts}")
    yield tr(said, player=stake.player, parts=", ".join(parts) or tr("nothing"))


@words_for.register
def _money(event: entries.Money, season: Season) -> Iterator[str]:
    amount, lost = money(abs(event.amount), season.currency), event.amount < 0
    if event.who:
        said = later("{names} lost {amount}") if lost else later("{names} won {amount}")
    elif event.helpers:
        said = later("{names} helped to lose {amount}") if lost else later("{names} helped to win {amount}")
    else:
        said = later("Whole group lost {amount}") if lost else later("Whole group won {amount}")
    yield tr(said, names=_names(event.who or event.helpers), amount=amount)
    if event.who and event.helpers:
        yield tr("With help from {names}.", names=_all_of(event.helpers))
    elif event.is_whole_group:
        yield tr("It only changes the pot.")


@words_for.register
def _attempts(attempts: entries.Attempts, season: Season) -> Iterator[str]:
    failed, passes = _repeats(attempts.failed), sum(attempts.passed.values())
    if failed:
        yield tr("{names} failed, {passes} passed", names=failed, passes=passes)
    else:
        yield tr("Nobody failed, {passes} passed", passes=passes)
    if passes:
        yield tr("Passed: {names}.", names=_repeats(attempts.passed))


@words_for.register
def _poll(poll: entries.Poll, season: Season) -> Iterator[str]:
    support: Mapping[str, float] = poll.shares or poll.votes or {}
    ranked = sorted(support, key=lambda name: -support[name])
    source = source_label(poll.source)
    if not ranked:
        yield tr("Poll, {source}: empty", source=source)
        return
    backing = [
        percent(support[name])
        if poll.shares
        else trn("{count:,} vote", "{count:,} votes", int(support[name]))
        for name in ranked
    ]
    yield tr("Poll, {source}: {name} on {backing}", source=source, name=ranked[0], backing=backing[0])
    if len(ranked) > 1:
        yield ", ".join(f"{name} {each}" for name, each in zip(ranked, backing, strict=True))


def claim(who: Sequence[str], given: Sequence[str]) -> str:
    """What a belief bets on."""
    return tr("{who}, if it is {given}", who=_any_of(who), given=_any_of(given)) if given else _any_of(who)


@words_for.register
def _belief(belief: entries.Belief, season: Season) -> Iterator[str]:
    yield tr(
        "Belief: {chance} on {claim}", chance=percent(belief.chance), claim=claim(belief.who, belief.given)
    )


@words_for.register
def _note(note: entries.Note, season: Season) -> Iterator[str]:
    start = clip(note.note[:LONGEST_NOTE], _LONGEST_NOTE_IN_A_GIST)
    if note.who:
        yield tr("Note on {names}: “{note}”", names=_names(note.who), note=start.plain)
    else:
        yield tr("Note: “{note}”", note=start.plain)
    if len(start) < len(note.note):
        yield note.note[:LONGEST_NOTE]
