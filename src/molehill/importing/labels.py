"""The words that fans put above their columns and beside their rows, in Dutch and in English."""

import re
from collections.abc import Sequence
from functools import lru_cache

from molehill.importing.cells import EPISODE_WORD, LEAVING, SheetCell
from molehill.season.lists import NAMES_HEADING
from molehill.season.names import bare, holds_word

_TASK_WORD = r"opdracht(?:en)?|opdr?|tasks?|taak|proef|challenge|missie|mission|spel"
_BETWEEN = r"[\W_]*(?:n[or]\W*)?"
EPISODE = re.compile(
    rf"(?<![a-z])(?:(?:{EPISODE_WORD}){_BETWEEN}|[aew][-_.]?)(\d{{1,9}})"
    rf"|(?<!\d)(\d{{1,9}})e (?:{EPISODE_WORD})"
)
TASK = re.compile(rf"(?:({_TASK_WORD}|[ot]){_BETWEEN})?(\d{{1,9}})(?:([-_.,]\d\d?| \d|[a-f])\b)?(?![-./]?\d)")
_ABOUT_TASKS = re.compile(rf"{EPISODE_WORD}|{_TASK_WORD}")
_LEGEND = re.compile(r"legend[ae]?|uitleg|toelichting|verklaring|key")
_TOTAL = re.compile(
    r"\b(?:(?:sub|eind)?(?:tota+le?|score|stand)s?|tussenstand|som|sum|aantal|count|gemiddelde?|average|"
    r"posterior|molkans|eindkans|resultaat|result)\b"
)
_PARTICULAR = re.compile(
    r"punten|points|rank|rang|ranking|plaats|leeftijd|age|status|pot|geld|jokers?|id|index|nr|"
    r"others?|overige?|andere?n?|undecided"
)
_SAYS_LEFT = re.compile(rf"(?<![a-z])(?:{LEAVING})(?:$|(?<=[(:]))|^(?!uit |af |x )(?:{LEAVING})(?<=\W)\w")
_SAYS_IN = re.compile(r"\b(?:nog in|still in|in het spel|in the game|actief|active)\b")
_MONTHS = (
    *("jan(?:uar[iy])?", "feb(?:ruar[iy])?", "mar(?:ch)?|maart|mrt", "apr(?:il)?", "may|mei", "jun[ie]?"),
    *("jul[iy]?", "aug(?:ust(?:us)?)?", "sep(?:t|tember)?", "o[ck]t(?:ober)?", "nov(?:ember)?"),
    "dec(?:ember)?",
)


@lru_cache(maxsize=4096)
def words_of(cell: SheetCell) -> str:
    return bare(cell.text[:200]).strip(" :#*?.'\"")


def episode_named(cell: SheetCell) -> int | None:
    found = EPISODE.search(words_of(cell))
    return int(found[1] or found[2]) if found else None


def names_an_episode(cell: SheetCell) -> bool:
    return episode_named(cell) is not None


def heads_names(cell: SheetCell) -> bool:
    return bool(NAMES_HEADING.fullmatch(words_of(cell)))


def heads_tasks(cell: SheetCell) -> bool:
    return bool(_ABOUT_TASKS.fullmatch(words_of(cell).removesuffix(" nr")))


def heads_legend(cell: SheetCell) -> bool:
    return bool(_LEGEND.fullmatch(words_of(cell)))


def heads_who_is_in(cell: SheetCell) -> bool:
    return bool(_SAYS_IN.search(words_of(cell)))


def says_left(cell: SheetCell) -> bool:
    """Whether it starts with or ends in a word for leaving. "Bo (out in 2)" does, and "uit Gent" does not."""
    return bool(_SAYS_LEFT.search(words_of(cell)))


def is_a_total(cell: SheetCell) -> bool:
    return bool(_TOTAL.search(words_of(cell)))


def is_aside(cell: SheetCell) -> bool:
    """Whether it names a total, a rank or the like. Asked only of cells that could be a task's as well."""
    return is_a_total(cell) or bool(_PARTICULAR.fullmatch(words_of(cell)))


def heads_exits(cell: SheetCell) -> bool:
    return heads_who_is_in(cell) or (cell.is_gone and len(cell.text) > 2)


def is_usual(cell: SheetCell) -> bool:
    """Whether it is a heading that any table could have."""
    return heads_names(cell) or heads_tasks(cell) or is_aside(cell) or is_numbered(cell)


def is_phrase(cell: SheetCell) -> bool:
    """Whether it reads as "Geld zoeken" or "Not sure" does. A name ends in a capitalised word."""
    return bool(re.fullmatch(r"[A-Z].*[ /][a-z]{3,}[.!?]?", cell.text[:200]))


def names_a_task(cell: SheetCell) -> bool:
    """Whether it numbers a task or an episode, as "o23" does, or is a date. A bare number does not."""
    if not any(map(str.isdecimal, words := words_of(cell))) or says_left(cell):
        return False
    found = TASK.match(words)
    is_date = not cell.is_number and len(date_figures(cell)) > 1 and "(" not in words
    return bool(names_an_episode(cell) or (found and found[1]) or is_date)


def is_numbered(label: SheetCell) -> bool:
    """Whether a column's heading gives it a place in time, if only by a bare number."""
    return names_a_task(label) or (bool(TASK.match(words_of(label))) and "%" not in label.text)


def date_figures(cell: SheetCell) -> list[str]:
    """The first three numbers in a cell. With the name of a month they are day, month and year."""
    figures = re.findall(r"\d+", words := words_of(cell))
    for word in re.findall("[a-z]+", words) if figures else ():
        for number, month in enumerate(_MONTHS, 1):
            if re.fullmatch(month, word):
                return [figures[0], str(number), [*figures, "2000"][1]]
    return figures[:3] if re.match(r"\D{0,10}\d+[-/.]\d", words) else []


def label_among(cells: list[SheetCell]) -> SheetCell:
    """A task's label: of the cells above it, the one that numbers it, or else the lowest."""
    numbered = (cell for cell in cells if (found := TASK.match(words_of(cell))) and found[1])
    return next(numbered, None) or next((cell for cell in reversed(cells) if cell.text), cells[-1])


def named_in(text: str, names: Sequence[str]) -> list[str]:
    """Those who are named in full, or else the one whose first name stands there."""
    words = bare(text[:200])
    found = [name for name in names if bare(name).split()[0] in words and holds_word(words, name.split()[0])]
    return [name for name in found if holds_word(words, name)] or found * (len(found) == 1)
