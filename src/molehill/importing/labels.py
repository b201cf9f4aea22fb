"""The words that fans put above their columns and beside their rows, in Dutch and in English."""

import re
from collections import Counter
from contextlib import suppress
from datetime import datetime
from itertools import pairwise
from typing import NamedTuple

from molehill.importing.cells import SheetCell
from molehill.language import tr
from molehill.season.limits import LAST_EPISODE
from molehill.season.names import bare
from molehill.season.values import quoted

_EPISODE_WORD = r"aflevering(?:en)?|afl|episodes?|ep|week|wk"
_TASK_WORD = r"opdracht(?:en)?|opdr?|tasks?|taak|proef|challenge|missie|mission|spel"
_BETWEEN = r"[\W_]*(?:n[or]\W*)?"
_EPISODE = re.compile(
    rf"(?<![a-z])(?:(?:{_EPISODE_WORD}){_BETWEEN}|[ae][-_.]?)(\d{{1,9}})"
    rf"|(?<!\d)(\d{{1,9}})e (?:{_EPISODE_WORD})"
)
_TASK = re.compile(
    rf"(?:({_TASK_WORD}|[ot]){_BETWEEN})?(\d{{1,9}})(?:([-_.,]\d\d?| \d|[a-f])\b)?(?![-./]?\d)"
)
_ABOUT_NAMES = re.compile(
    r"(?:voor)?naam|namen|names?|kandida(?:at|ten)|(?:candidate|player|speler|deelnemer)s?|wie"
)
_ABOUT_TASKS = re.compile(rf"{_EPISODE_WORD}|{_TASK_WORD}")
_LEGEND = re.compile(r"legenda?|uitleg|toelichting|verklaring|key")
_TOTAL = re.compile(
    r"\b(?:(?:sub|eind)?(?:tota+le?|score|stand)s?|tussenstand|som|sum|aantal|count|gemiddelde?|average|"
    r"posterior|molkans|eindkans|resultaat|result)\b"
)
_PARTICULAR = re.compile(
    r"punten|points|rank|rang|ranking|plaats|leeftijd|age|status|afgevallen|afvaller|pot|geld|jokers?|id|index|nr"
)
_MONTHS = ("jan", "feb", "mar|maa|mrt", "apr", "may|mei", "jun", "jul", "aug", "sep", "o[ck]t", "nov", "dec")
_DATE_FORMATS = ("%Y %m %d", "%d %m %Y", "%m %d %Y", "%d %m %y", "%m %d %y")


def _words(cell: SheetCell) -> str:
    return bare(cell.text[:200]).strip(" :#*?.'\"")


def heads_names(cell: SheetCell) -> bool:
    return bool(_ABOUT_NAMES.fullmatch(_words(cell)))


def heads_tasks(cell: SheetCell) -> bool:
    return bool(_ABOUT_TASKS.fullmatch(_words(cell).removesuffix(" nr")))


def heads_legend(cell: SheetCell) -> bool:
    return bool(_LEGEND.fullmatch(_words(cell)))


def is_aside(cell: SheetCell) -> bool:
    """Whether it names a total, a rank or the like. Asked only of cells that could be a task's as well."""
    return bool(_TOTAL.search(_words(cell)) or _PARTICULAR.fullmatch(_words(cell)))


def is_phrase(cell: SheetCell) -> bool:
    """Whether it reads as "Geld zoeken" does. A name ends in a capitalised word."""
    return bool(re.fullmatch(r"[A-Z].* [a-z]{3,}", cell.text[:200]))


def names_a_task(cell: SheetCell) -> bool:
    """Whether it numbers a task or an episode, as "o23" does. A bare number could be anything."""
    found = _TASK.match(_words(cell))
    return bool(_EPISODE.search(_words(cell)) or (found and found[1]))


def label_among(cells: list[SheetCell]) -> SheetCell:
    """A task's label: of the cells above it, the one that numbers it, or else the lowest."""
    numbered = (cell for cell in cells if (found := _TASK.match(_words(cell))) and found[1])
    return next(numbered, None) or next((cell for cell in reversed(cells) if cell.text), cells[-1])


def episodes_along(heading: list[SheetCell], corner: list[SheetCell]) -> list[int | None]:
    """The episode of each column, by a heading that names episodes. Each holds until the next."""
    is_numbered = any(re.fullmatch(_EPISODE_WORD, _words(cell).removesuffix(" nr")) for cell in corner)
    episodes: list[int | None] = []
    for cell in heading:
        found = _EPISODE.match(
            f"e{_words(cell)}" if is_numbered and cell.text[:1].isdecimal() else _words(cell)
        )
        episodes.append(int(found[1] or found[2]) if found else episodes[-1] if episodes else None)
    # One mention of a later episode is a title, such as "Episode 4: how things stand".
    return episodes if len(set(episodes) - {None}) > 1 or 1 in episodes else [None] * len(heading)


class Heading(NamedTuple):
    """A task's own `label`, and the episode that a row above or below that gives it."""

    label: SheetCell
    episode: int | None


def _in_figures(date: str) -> str:
    """A date as three numbers. One with the name of its month may lack its year."""
    parts = re.findall(r"\d+|[a-z]{3,}", date)[:3]
    for at, part in enumerate(parts):
        if month := next((number for number, name in enumerate(_MONTHS, 1) if re.match(name, part)), None):
            day, year = [*parts[:at], *parts[at + 1 :], "2000", ""][:2]
            return f"{day} {month} {year}"
    return " ".join(parts)


def _dates(headings: list[Heading]) -> list[datetime]:
    """The headings as dates, by the first way of writing them that puts them in order. Else nothing."""
    written = [_in_figures(_words(heading.label)) for heading in headings]
    for form in _DATE_FORMATS:
        with suppress(ValueError):
            dates = [datetime.strptime(each, form) for each in written]
            if sorted(dates) in (dates, dates[::-1]):
                return dates
    return []


def are_newest_first(headings: list[Heading]) -> bool:
    if dates := _dates(headings):
        return dates[0] > dates[-1]
    words = [_words(heading.label) for heading in headings if names_a_task(heading.label)]
    numbers = [list(map(int, re.findall(r"\d+", each))) for each in words]
    return (
        len(set(words)) > 1
        and numbers == sorted(numbers, reverse=True)
        and numbers[0] > numbers[-1]
        and (len(set(words)) == len(words) or all(map(_EPISODE.search, words)))
    )


def weeks_of(headings: list[Heading]) -> tuple[list[int], bool]:
    """The episode of each column of a weekly sheet, and whether the headings name weeks and no tasks."""
    if dates := _dates(headings):
        starts = dates[:1]
        for date in dates:
            starts += [date] * ((date - starts[-1]).days > 5)
        return [sum(start <= date for start in starts) for date in dates], True
    episodes, are_stated = episodes_of(headings, tasks=1)
    has_tasks = any((found := _TASK.search(_words(each.label))) and found[1] for each in headings)
    return episodes, are_stated and len(set(episodes)) == len(episodes) and not has_tasks


def episodes_of(headings: list[Heading], tasks: int) -> tuple[list[int], bool]:
    """Each task's episode, and whether the headings said so. Otherwise `tasks` tasks make one."""
    if _are_dates(headings):
        headings = [heading._replace(label=heading.label._replace(text="")) for heading in headings]
    stated = list(map(_stated, headings))
    digits = _numbering(headings)
    numbers = [int(each) if each else None for each in digits]
    counted = [number for number in numbers if number is not None]
    implied: list[int | None]
    is_said = True
    if _are_joined(headings, digits):
        implied = [number and number // 10 for number in numbers]
    elif 2 * stated.count(None) < len(stated):
        implied = stated
    elif counted.count(1) > 1:
        implied = [numbers[: at + 1].count(1) or 1 for at in range(len(numbers))]
    elif 2 * len(counted) > len(numbers) and 0 not in counted and len(set(counted)) == len(counted):
        # Task7 is the seventh even where Task6 was left out.
        implied, is_said = [number and (number - 1) // tasks + 1 for number in numbers], False
    elif any(stated):
        implied = stated
    else:
        implied, is_said = [at // tasks + 1 for at in range(len(headings))], False
    said = [other if one is None else one for one, other in zip(stated, implied, strict=True)]
    return _in_order(said, headings), is_said


def _are_dates(headings: list[Heading]) -> bool:
    """Whether 13-1 is a day in January, and not episode 13, task 1: the next is a week on."""
    found = [re.fullmatch(r"(\d\d?)[-./](\d\d?)", _words(heading.label)) for heading in headings]
    days = [int(each[1]) for each in found if each]
    return any(after - before in (7, -21, -22, -23, -24) for before, after in pairwise(days))


def _stated(heading: Heading) -> int | None:
    words = _words(heading.label)
    if found := _EPISODE.search(words):
        return int(found[1] or found[2])
    task = _TASK.match(words)
    return int(task[2]) if task and task[3] and heading.episode is None else heading.episode


def _numbering(headings: list[Heading]) -> list[str]:
    """The digits of each label that has the usual form. A t1 among o11, o12 and o13 has none."""
    found = [_TASK.match(_words(heading.label)) for heading in headings]
    initials = Counter((each[1] or "")[:1] for each in found if each)
    usual = max(initials, key=initials.__getitem__, default="")
    return [each[2] if each and not each[3] and (each[1] or "")[:1] == usual else "" for each in found]


def _are_joined(headings: list[Heading], digits: list[str]) -> bool:
    """Whether 23 is episode 2, task 3, and not the twenty-third task."""
    written = [each for each in digits if each]
    if (
        not written
        or not all(len(each) > 1 and each[-1] < "7" for each in written)
        or max(map(int, written)) < 11
    ):
        return False
    runs_on = all(int(after) - int(before) == 1 for before, after in pairwise(written))
    return not runs_on or any(re.match(r"o\d*1\b", _words(each.label)) for each in headings[:1])


def _in_order(said: list[int | None], headings: list[Heading]) -> list[int]:
    episodes: list[int] = []
    for episode, (label, _) in zip(said, headings, strict=True):
        before = episodes[-1] if episodes else 0
        episode = max(before, 1) if episode is None else episode
        values = {"label": quoted(label.text), "episode": episode}
        if episode < before:
            cause = tr(
                "{label} is in episode {episode}, but follows episode {before}.", before=before, **values
            )
            raise label.fault(cause, tr("Put the tasks in the order in which they were shown."))
        if episode > LAST_EPISODE:
            cause = tr("{label} would be in episode {episode}.", **values)
            raise label.fault(cause, tr("The limit is {most:,}.", most=LAST_EPISODE))
        episodes.append(episode)
    return episodes
