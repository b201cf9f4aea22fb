"""What finished seasons say about each tag."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice

from rich.cells import cell_len

from molehill.analysis.scoring.learn import Lesson
from molehill.charts.rows import Scale
from molehill.language import N_, number, tr, trn
from molehill.text import Cell, bold, dim, table
from molehill.views.entries import word_label
from molehill.views.page import Page

_WORTH = {
    0.0: N_("next to nothing"),
    0.2: N_("a fifth"),
    0.33: N_("a third"),
    0.5: N_("half"),
    0.67: N_("two thirds"),
    0.8: N_("a little less"),
    1.0: N_("as much"),
    1.25: N_("a little more"),
    1.5: N_("a good deal more"),
    2.0: N_("twice as much"),
}
# Before any season the 80% range is about 0.9 wide.
_BARELY_NARROWED = 0.75
_WORTHLESS, _MOST_CHANGES = 0.25, 3
_MOST_TAGS = 100
_LONGEST_TAG = 18
_LEAST_SCALE = 9


def lessons_page(lessons: Mapping[str, Lesson], seasons: int, width: int) -> Page:
    """What each tag was worth in so many finished `seasons`, and what to do differently."""
    if not seasons:
        return Page.of_paragraph(tr("There is nothing to learn from until a season has its reveal."), width)
    if not lessons:
        return Page.of_paragraph(
            tr("These seasons hold no clues or facts, so there is nothing to learn from."), width
        )
    page, unlisted = Page(width), len(lessons) - _MOST_TAGS
    lessons = dict(islice(lessons.items(), _MOST_TAGS))
    page.paragraph(
        trn(
            "How much your entries were really worth in {count} finished season, against face value:",
            "How much your entries were really worth in {count} finished seasons, against face value:",
            seasons,
        )
    )
    page.gap()
    header = [dim(title) for title in (tr("tag"), tr("worth"), tr("entries"), tr("trust"), tr("range"))]
    rows: list[Sequence[Cell]] = [header, *(_figures(word, lesson) for word, lesson in lessons.items())]
    tags = min(_LONGEST_TAG, max(cell_len(word_label(word)) for word in lessons))
    room = width - tags - max(each.cell_len for each in table((row[1:] for row in rows), "<>>>")) - 5
    if room >= _LEAST_SCALE:
        scale = Scale(0, 2, min(61, room))
        plots = [scale.interval(each.low, each.trust, each.high, "accent", 1) for each in lessons.values()]
        ruler = scale.ruler(lambda value: number(value, "g"))
        rows = [[*row, plot] for row, plot in zip(rows, [ruler, *plots], strict=True)]
    page.table([], rows, "<<>>><"[: len(rows[0])])
    if unlisted > 0:
        page.note(trn("And {count} rarer tag.", "And {count:,} rarer tags.", unlisted))
    page.gap()
    page.note(
        tr(
            "Trust is the worth as a number: 1 is face value, and 0 is worthless. "
            "Eight times in ten, the truth is in the range."
        )
    )
    _add_advice(page, lessons, seasons)
    return page


def rounded_trust(lessons: Mapping[str, Lesson]) -> dict[str, float]:
    """Each tag's trust, as it is written to a season's file."""
    return {word: round(lesson.trust, 2) for word, lesson in lessons.items()}


def is_unsure(lesson: Lesson) -> bool:
    """Whether the seasons have barely narrowed the range."""
    return lesson.high - lesson.low > _BARELY_NARROWED


def worth_words(lesson: Lesson) -> str:
    """A trust in words, such as "two thirds"."""
    return tr(_WORTH[min(_WORTH, key=lambda power: abs(power - lesson.trust))])


def _figures(word: str, lesson: Lesson) -> list[Cell]:
    return [
        word_label(word),
        dim(tr("too few to tell")) if is_unsure(lesson) else bold(worth_words(lesson)),
        number(lesson.entries, ","),
        number(lesson.trust, ".2f"),
        f"{number(lesson.low, '.2f')}–{number(lesson.high, '.2f')}",
    ]


def _add_advice(page: Page, lessons: Mapping[str, Lesson], seasons: int) -> None:
    page.heading(tr("What to do differently"))
    changes = list(islice(_what_to_change(lessons), _MOST_CHANGES))
    for advice in changes:
        page.paragraph(advice)
    if not changes:
        page.paragraph(
            trn(
                "One season cannot tell yet. Keep using the same tags, and look again after the next.",
                "These {count} seasons show nothing to change yet. Keep using the same tags.",
                seasons,
            )
        )


def _what_to_change(lessons: Mapping[str, Lesson]) -> Iterator[str]:
    """Advice for each tag whose range has narrowed so far that face value is outside it, worst first."""
    for word, lesson in sorted(lessons.items(), key=lambda pair: -abs(pair[1].trust - 1) * pair[1].entries):
        if is_unsure(lesson) or lesson.low <= 1 <= lesson.high:
            continue
        if lesson.trust < _WORTHLESS:
            yield tr("Stop logging “{tag}”: it told you next to nothing.", tag=word_label(word))
        elif lesson.role != "judgement" and lesson.trust > 1:
            yield tr("Log more of “{tag}”: it told more than expected.", tag=word_label(word))
        elif lesson.role != "judgement":
            yield tr("Spend less time on “{tag}”: it told less than expected.", tag=word_label(word))
        elif lesson.trust > 1:
            yield tr("Dare a stronger clue for “{tag}”: you were too careful.", tag=word_label(word))
        else:
            yield tr("Pick a weaker strength for “{tag}”: you were too sure.", tag=word_label(word))
