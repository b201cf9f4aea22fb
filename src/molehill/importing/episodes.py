"""The episode of each column, from the numbers or dates in its heading."""

import re
from collections import Counter
from contextlib import suppress
from datetime import datetime
from itertools import pairwise
from typing import NamedTuple

from molehill.importing.cells import EPISODE_WORD, SheetCell
from molehill.importing.labels import (
    EPISODE,
    TASK,
    date_figures,
    episode_named,
    names_a_task,
    names_an_episode,
    words_of,
)
from molehill.language import tr
from molehill.season.limits import LAST_EPISODE
from molehill.season.values import quoted

_DATE_FORMATS = ("%Y %m %d", "%d %m %Y", "%m %d %Y", "%d %m %y", "%m %d %y")
_MOST_DAYS_IN_AN_EPISODE = 5


class Heading(NamedTuple):
    """A task's own `label`, and the episode that a row above or below that gives it."""

    label: SheetCell
    episode: int | None


def episodes_along(heading: list[SheetCell], corner: list[SheetCell]) -> list[int | None]:
    """The episode of each column, by a heading that names episodes. Each holds until the next."""
    is_numbered = any(re.fullmatch(EPISODE_WORD, words_of(cell).removesuffix(" nr")) for cell in corner)
    episodes: list[int | None] = []
    for cell in heading:
        found = EPISODE.match("e" * (is_numbered and cell.text[:1].isdecimal()) + words_of(cell))
        episodes.append(int(found[1] or found[2]) if found else episodes[-1] if episodes else None)
    # One mention of a later episode is a title, such as "Episode 4: how things stand".
    return episodes if len(set(episodes) - {None}) > 1 or 1 in episodes else [None] * len(heading)


def _dates(headings: list[Heading]) -> list[datetime]:
    """The headings as dates, by the first way of writing them that puts them in order. Else nothing."""
    if any(names_an_episode(heading.label) for heading in headings):
        return []
    figures = [date_figures(heading.label) for heading in headings]
    for form in _DATE_FORMATS:
        with suppress(ValueError):
            dates = [datetime.strptime(" ".join([*each, "2000"][:3]), form) for each in figures]
            # 13-1 is a day in January, and not episode 13, task 1, if the next is a week on.
            is_weekly = any(abs((after - before).days) in (7, 8, 14) for before, after in pairwise(dates))
            if sorted(dates) in (dates, dates[::-1]) and (is_weekly or all(each[2:] for each in figures)):
                return dates
    return []


def are_newest_first(headings: list[Heading]) -> bool:
    if dates := _dates(headings):
        return dates[0] > dates[-1]
    words = [words_of(heading.label) for heading in headings if names_a_task(heading.label)]
    numbers = [list(map(int, re.findall(r"\d+", each))) for each in words]
    return (
        len(set(words)) > 1
        and numbers == sorted(numbers, reverse=True)
        and numbers[0] > numbers[-1]
        and (len(set(words)) == len(words) or all(map(EPISODE.search, words)))
    )


def are_counted(headings: list[Heading]) -> bool:
    """Whether each heading has a number, and none a word for a task."""
    found = [TASK.search(words_of(heading.label)) for heading in headings]
    return all(each and not each[1] for each in found)


def are_weeks(headings: list[Heading]) -> bool:
    """Whether the headings name weeks, and no tasks."""
    episodes, are_stated = episodes_of(headings, tasks=1)
    has_tasks = any((found := TASK.search(words_of(each.label))) and found[1] for each in headings)
    return bool(_dates(headings)) or (are_stated and len(set(episodes)) == len(episodes) and not has_tasks)


def episodes_of(headings: list[Heading], tasks: int) -> tuple[list[int], bool]:
    """Each column's episode, and whether the headings said so. Otherwise `tasks` columns make one."""
    dates = [] if any(heading.episode for heading in headings) else _dates(headings)
    if dates and (tasks == 1 or any((b - a).days > _MOST_DAYS_IN_AN_EPISODE for a, b in pairwise(dates))):
        starts = dates[:1]
        for date in dates:
            starts += [date] * ((date - starts[-1]).days > _MOST_DAYS_IN_AN_EPISODE)
        return _in_order([sum(start <= date for start in starts) for date in dates], headings), True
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
    # A week before the first is the start.
    said[0] = 0 if tasks == 1 and said[:2] == [None, 1] else said[0]
    return _in_order(said, headings), is_said


def _stated(heading: Heading) -> int | None:
    if (episode := episode_named(heading.label)) is not None:
        return episode
    task = TASK.match(words_of(heading.label))
    return int(task[2]) if task and task[3] and heading.episode is None else heading.episode


def _numbering(headings: list[Heading]) -> list[str]:
    """The digits of each label that has the usual form. A t1 among o11, o12 and o13 has none."""
    found = [TASK.match(words_of(heading.label)) for heading in headings]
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
    return not runs_on or any(re.match(r"o\d*1\b", words_of(each.label)) for each in headings[:1])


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
