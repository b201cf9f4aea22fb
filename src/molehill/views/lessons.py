"""What finished seasons say about each tag."""

from collections.abc import Mapping, Sequence

from rich.cells import cell_len

from molehill.analysis.learn import Lesson
from molehill.charts.forest import Scale
from molehill.season.names import listed
from molehill.text import Cell, bold, counted, dim, styled
from molehill.views.page import Page

_WORTH = {
    0.0: "next to nothing",
    0.2: "about a fifth of",
    0.33: "about a third of",
    0.5: "about half of",
    0.67: "about two thirds of",
    0.8: "a little less than",
    1.0: "about",
    1.25: "a little more than",
    1.5: "about one and a half times",
    2.0: "about twice",
}
# Before any season the 80% range is about 0.9 wide.
_BARELY_NARROWED = 0.75


def rounded_trust(lessons: Mapping[str, Lesson]) -> dict[str, float]:
    return {word: round(lesson.trust, 2) for word, lesson in lessons.items()}


def _is_unsure(lesson: Lesson) -> bool:
    return lesson.high - lesson.low > _BARELY_NARROWED


def _sentence(word: str, lesson: Lesson) -> list[Cell]:
    nearest = min(_WORTH, key=lambda power: abs(power - lesson.trust))
    judged = lesson.role == "judgement"
    measure = "" if not nearest else " what you gave them" if judged else " their usual weight"
    subject: list[Cell] = [
        "Your ",
        bold("untagged" if word == "clue" else f"“{word}”"),
        " clues" if judged else " entries",
    ]
    return [*subject, f" {'may be' if _is_unsure(lesson) else 'were'} worth {_WORTH[nearest]}{measure}."]


def lessons_page(lessons: Mapping[str, Lesson], seasons: int, width: int) -> Page:
    page = Page(width)
    if not lessons:
        reason = (
            "They hold no clues or facts" if seasons else "None of the seasons that count has a revealed mole"
        )
        page.say(f"{reason}, so there is nothing to learn from.")
        return page
    page.say(f"From {counted(seasons, 'finished season')}. A trust of 1 is face value, and 0 is worthless.")
    if unsure := [word for word, lesson in lessons.items() if _is_unsure(lesson)]:
        which = "these are" if len(unsure) == len(lessons) else f"for {listed(unsure)} this is"
        page.say(styled(f"There is little to go on yet: {which} mostly the starting guess.", "warn"))
    page.gap()
    scale = Scale(0, 2, max(9, min(61, width - min(18, max(map(cell_len, lessons))) - 31)))
    rows: list[Sequence[Cell]] = [
        [dim("tag"), dim("trust"), scale.ruler("{:g}".format), dim("80% range"), dim("entries")]
    ]
    rows += (
        [
            word,
            bold(f"{trust:.2f}"),
            scale.interval(low, trust, high, "accent", 1),
            f"{low:.2f}–{high:.2f}",
            str(entries),
        ]
        for word, (trust, low, high, entries, _) in lessons.items()
    )
    page.table([], rows, "<><>>")
    page.gap()
    for word, lesson in lessons.items():
        page.say(*_sentence(word, lesson))
    return page
