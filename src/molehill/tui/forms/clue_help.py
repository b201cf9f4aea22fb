"""What the clue's form can tell a viewer about the strength to choose."""

from collections.abc import Mapping, Sequence

from molehill.analysis.learn import Lesson, learn
from molehill.language import tr, trn
from molehill.season.entries import Attempts
from molehill.season.situations import Situation
from molehill.store.library import finished_seasons
from molehill.tui.session import Session
from molehill.views.entry_words import tag_label
from molehill.views.lessons import is_unsure, worth_words
from molehill.views.words import times


def basis_of(situation: Situation) -> str:
    if not situation.cases:
        return tr("This strength is a guess: nobody has measured it.")
    turned = tr("Moles did this less often than others.") + " " if situation.ratio < 1 else ""
    return turned + tr(
        "Measured on {cases} cases in the Dutch show: probably between {low} and {high}.",
        cases=situation.cases,
        low=times(situation.low),
        high=times(situation.high),
    )


def own_lessons(session: Session) -> dict[str, Lesson]:
    """From the viewer's other finished seasons. It reads files, so it belongs in a thread."""
    seasons = (each.season for each in finished_seasons(session.file.snapshot))
    return learn([season for season in seasons if season and not season.is_question])


def in_own_hands(tag: str, lessons: Mapping[str, Lesson]) -> str:
    if not (lesson := lessons.get(tag)):
        return ""
    values = {"tag": tag_label(tag), "worth": worth_words(lesson)}
    if is_unsure(lesson):
        return trn(
            "Your {count} earlier clue of “{tag}” cannot tell its worth yet.",
            "Your {count} earlier clues of “{tag}” cannot tell their worth yet.",
            lesson.entries,
            **values,
        )
    return tr("Your earlier clues of “{tag}” were worth {worth}, against what you gave them.", **values)


def failures_of_others(session: Session, episode: int, task: str, names: Sequence[str]) -> tuple[int, int]:
    """How many of the attempts that others made in this task failed, and how many they made."""
    tries = [
        entry
        for _, entry in session.timeline.season.entries
        if isinstance(entry, Attempts) and not entry.off and (entry.episode, entry.task) == (episode, task)
    ]
    failed, passed = (
        sum(count for entry in tries for name, count in getattr(entry, key).items() if name not in names)
        for key in ("failed", "passed")
    )
    return failed, failed + passed
