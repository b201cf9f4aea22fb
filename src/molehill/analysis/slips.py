"""What is allowed in a season, but probably not what the viewer meant."""

from collections.abc import Callable, Iterator
from typing import Any

from molehill.analysis.points.game import stake_slips
from molehill.analysis.record import Holdings
from molehill.engine.steps import Step
from molehill.engine.timeline import Timeline
from molehill.errors import Problem
from molehill.language import listed, tr, trn
from molehill.season.entries import KINDS, Clue, Prize, Reveal, Suspicion, Test
from molehill.season.model import Season
from molehill.season.names import nearest
from molehill.season.roster import Reference
from molehill.season.strays import home_of, stray
from molehill.season.values import quoted

# Each is a cause and a hint.
Slips = Iterator[tuple[str, str]]

_LONGEST_GAP = 8


def likely_slips(timeline: Timeline) -> Iterator[Problem]:
    """Warnings about the settings, the stakes and each entry."""
    season = timeline.season
    for check in (_in_trust, _in_sets, _in_cast):
        yield from (problem._replace(warning=True) for problem in check(season))
    yield from stake_slips(timeline)
    episode, hands = None, Holdings()
    for step in timeline.steps:
        entry = step.entry
        slips: list[tuple[str, str]] = []
        if entry.off and not (entry.as_written.off or entry.waiting_for):
            cause = tr("a set in it has nobody left here, so it counts for nothing.")
            slips.append((cause, tr("Check the set.")))
        elif not entry.off:
            slips += (*_about_leavers(step, season), *_about_gap(episode, entry.episode, season))
            if of_kind := _OF_KIND.get(type(entry)):
                slips += of_kind(entry, step, hands)
        hands.follow(entry)
        episode = entry.episode
        yield from (Problem(cause, ("log", step.place), warning=True, hint=hint) for cause, hint in slips)
    yield from _waiting(season)


def is_waiting(warning: Problem, season: Season) -> bool:
    """Whether a warning only says that an entry waits for a set. Such an entry gets no other."""
    return warning.is_in_entry and bool(season.log[int(warning.where[1])].waiting_for)


def _in_cast(season: Season) -> Iterator[Problem]:
    """Names that may be two. A cast of "Smit, Ann" and "Peeters, Bo" has its commas on purpose."""
    with_commas = {at: name for at, name in enumerate(season.candidates) if "," in name}
    if not season.is_question and 2 * len(with_commas) <= len(season.candidates):
        for at, name in with_commas.items():
            cause = tr("{name} is one name.", name=quoted(name))
            yield Problem(cause, ("candidates", at), hint=tr("For two, give each its own quotes."))


def _in_trust(season: Season) -> Iterator[Problem]:
    """Lines under [trust] that do nothing."""
    scalable = [kind for kind, model in KINDS.items() if model.role in ("judgement", "fact")]
    words = {entry.trust_key for _, entry in season.entries if entry.tag} | {"jokers", *scalable}
    unused = sorted(words - season.trust.keys())
    for word, power in season.trust.items():
        if word in words:
            continue
        where = ("trust", word)
        if word in KINDS:
            cause = tr("trust in {word} does nothing: that kind is never scaled.", word=quoted(word))
            yield Problem(cause, where)
        elif (home := home_of(word, power, season.roster)) and home != "trust":
            spelt = season.roster.find(word) if home == "priors" else word
            yield stray(("trust", spelt), home)
        elif match := nearest(word, unused, closeness=0.8):
            hint = tr("Did you mean {match}?", match=quoted(match))
            yield Problem(tr("no entry is tagged {word}.", word=quoted(word)), where, hint=hint)


def _in_sets(season: Season) -> Iterator[Problem]:
    """Unused sets that look like a line of an entry or a setting, as who = "Ann" makes a valid set."""
    for name, members in season.sets.items():
        home = home_of(name, list(members), season.roster)
        if home in ("entry", "top") and not any(
            isinstance(item, Reference) and item.subject == name
            for entry in season.log
            for item in entry.as_written.named()
        ):
            yield stray(("sets", name), home)


def _waiting(season: Season) -> Iterator[Problem]:
    for place, entry in season.entries:
        if sets := [quoted(name) for name in entry.waiting_for]:
            cause = trn(
                "it is waiting for the set {sets}, and counts for nothing yet.",
                "it is waiting for the sets {sets}, and counts for nothing yet.",
                len(sets),
                sets=listed(sets),
            )
            hint = tr("Fill in the names under [sets] when you know them.")
            yield Problem(cause, ("log", place), warning=True, hint=hint)


def _about_leavers(step: Step, season: Season) -> Slips:
    entry, left = step.entry, step.before.left
    if not left or entry.role not in ("judgement", "fact"):
        return
    # A leaver's answers and deeds are often shown an episode late.
    latest = entry.happened_in - (entry.role == "fact")
    for name in entry.named_outright():
        if left.get(name, latest) >= latest:
            continue
        cause = season.wording.tr("{name} left in episode {episode}.", name=name, episode=left[name])
        yield cause, season.wording.tr("Check the name and the episode.")


def _about_gap(before: int | None, episode: int, season: Season) -> Slips:
    if before is not None and episode > before + _LONGEST_GAP:
        cause = season.wording.tr("the entry before it is in episode {episode}.", episode=before)
        yield cause, season.wording.tr("Check the episode.")


def _in_clue(clue: Clue, step: Step, _: Holdings) -> Slips:
    playing = step.before.playing
    if len(clue.who) >= len(playing) > 1 and set(clue.who).issuperset(playing):
        yield tr("it names everyone in the game, so it moves nothing."), ""


def _in_test(test: Test, step: Step, _: Holdings) -> Slips:
    game = step.before
    if test.may_settle(unseen := game.cliffhanger or ()) and not set(unseen).issuperset(game.at_risk(test)):
        cause = tr("it does not say whether it ends the cliffhanger before it, and counts as a new test.")
        yield cause, tr("Edit it in the app, or write settles = true or settles = false.")
    if test.settles and game.cliffhanger is None:
        yield tr("settles does nothing, as the test before has no unseen screens."), ""
    if test.reds != 1 and not test.unseen:
        yield tr("reds does nothing without unseen."), ""


def _in_reveal(reveal: Reveal, step: Step, _: Holdings) -> Slips:
    if reveal.who[0] not in step.before.possible:
        cause = tr("{name} had been ruled out.", name=reveal.who[0])
        yield cause, tr("Look for a 0% or 100% that was too sure.")


def _in_suspicion(suspicion: Suspicion, *_: object) -> Slips:
    if suspicion.as_written.who == (suspicion.by,):
        yield tr("{name} suspects only themselves.", name=suspicion.by), tr("Check the names.")


def _in_prize(prize: Prize, step: Step, hands: Holdings) -> Slips:
    for name in prize.named():
        if name in step.before.left:
            yield tr("{name} has left, and cannot hold a prize.", name=name), tr("Check the name.")
        elif hands.jokers[name] + prize.jokers.get(name, 0) < 0:
            cause = tr("{name} gives up more jokers than they hold.", name=name)
            yield cause, tr("Log the prize in which they won them.")


_OF_KIND: dict[type, Callable[[Any, Step, Holdings], Slips]] = {
    Clue: _in_clue,
    Test: _in_test,
    Reveal: _in_reveal,
    Suspicion: _in_suspicion,
    Prize: _in_prize,
}
