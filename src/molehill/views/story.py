"""Why someone stands where they do, in a few plain sentences."""

import math
from collections.abc import Iterator

from rich.text import Text

from molehill.analysis.purse import purses
from molehill.analysis.story import Surprise, Thread, threads_of
from molehill.analysis.why import Explanation
from molehill.engine.timeline import Timeline
from molehill.language import later, tr, trn
from molehill.season.entries import Attempts, Money, Test
from molehill.season.entries.facts import Opinion
from molehill.text import bold, dim, line
from molehill.views.words import log_times, money

_SENTENCES = 3
_LITTLE, _MUCH = math.log(1.1), math.log(2)
REASONS: dict[Surprise, str] = {
    "leaver": later("a leaver, and they are mostly wrong"),
    "early": later("early picks do worse than blind ones"),
    "shared": later("it dilutes their other picks"),
    "money": later("set against the others' money"),
}


def story_of(timeline: Timeline, explanation: Explanation) -> Iterator[Text]:
    """A sentence for each of the strongest themes, and one figure for all the others."""
    threads = threads_of(timeline, explanation)
    for thread in threads[:_SENTENCES]:
        told = _told(thread, explanation.name, timeline)
        yield line(
            f"{told}: ", bold(_verdict(thread.log_ratio)), dim(f" ({log_times(thread.log_ratio)})"), "."
        )
    if rest := threads[_SENTENCES:]:
        yield dim(tr("All else together: {effect}.", effect=log_times(sum(each.log_ratio for each in rest))))


def _verdict(log_ratio: float) -> str:
    if not abs(log_ratio) > _LITTLE:
        return tr("that adds little")
    if log_ratio > 0:
        return tr("much likelier") if log_ratio > _MUCH else tr("more likely")
    return tr("much less likely") if log_ratio < -_MUCH else tr("not as likely")


def _told(thread: Thread, name: str, timeline: Timeline) -> str:
    entries = list({push.place: push.entry for push in thread.pushes}.values())
    season, count = timeline.season, len(entries)
    match thread.theme:
        case "leavers" | "players":
            opinions = [entry for entry in entries if isinstance(entry, Opinion) and entry.by != name]
            hits = sum(name in entry.named() for entry in opinions)
            values = {"name": name, "hits": hits, "all": len(opinions)}
            people = len({entry.by for entry in opinions})
            if thread.theme == "players":
                return tr(
                    "Those still in pointed at {name} in {hits} of {all} answers and suspicions", **values
                )
            return trn(
                "Leavers are mostly wrong, and the one so far pointed at {name} in {hits} of {all} picks",
                "Leavers are mostly wrong, and the {count} so far pointed at {name} in {hits} of {all} picks",
                people,
                **values,
            )
        case "tests":
            tests = [entry for entry in entries if isinstance(entry, Test) and entry.out]
            bare = sum(name not in (*test.exempt, *test.jokers) for test in tests)
            return trn(
                "{name} survived {count} test, {bare} without a joker or an exemption",
                "{name} survived {count} tests, {bare} without a joker or an exemption",
                len(tests),
                name=name,
                bare=bare,
            )
        case "money":
            helped = sum(
                -each.amount
                for each in entries
                if isinstance(each, Money) and each.amount < 0 and name in each.helpers
            )
            won, lost = (money(amount, season.currency) for amount in purses(season)[name])
            values = {"name": name, "won": won, "lost": lost, "helped": money(helped, season.currency)}
            if helped:
                return tr("{name} won {won}, lost {lost} and helped to lose {helped}", **values)
            return tr("{name} won {won} and lost {lost}, set against the others", **values)
        case "attempts":
            tries = [entry for entry in entries if isinstance(entry, Attempts)]
            failed, passed = (
                sum(getattr(each, key).get(name, 0) for each in tries) for key in ("failed", "passed")
            )
            return tr(
                "{name} failed {failed} of {all} attempts", name=name, failed=failed, all=failed + passed
            )
        case "clues":
            about = sum(name in entry.named() for entry in entries)
            return trn(
                "You logged {count} clue, {about} about {name}",
                "You logged {count} clues, {about} about {name}",
                count,
                about=about,
                name=name,
            )
    return tr("Others were ruled out, or came in")
