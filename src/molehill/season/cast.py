"""A cast as people type or paste it.

A few general rules find the names, and the viewer is shown the result to correct:
- A bracket is an aside, and so is whatever follows the name where each person has a line.
- Words before a colon introduce a list. In a table, or in cards of a few lines, the name comes first.
- An aside stays where it tells namesakes apart, and a name in quotes stays whole.
"""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from molehill.language import current
from molehill.season.names import AND, fold, tidy

BULLET = re.compile(r"^\s*(?:[-–—*]\s|[•·▪◦]|\d+[.)](?!\d))\s*")
FOOTNOTE = re.compile(r"(?<=[\w)])(?:\s?\[[^][]{1,40}\]|[¹²³⁴-⁹†‡])+")
# Emoji before or after a name.
_SIGNS = re.compile(
    "(?m)^{0}+ (?=\\w)|(?<=\\w) {0}+$".format("[\u2600-\u27bf\U0001f000-\U0001faff\u200d\ufe0f]")
)
_STARS = re.compile(r"(?<=\w)\*+(?!\w)|(?<!\w)\*+(?=\w)")
_HEADING = re.compile(
    r"(?i)(?:de |the )?(?:(?:voor)?naam|names?|kandida(?:at|ten)|candidates?|deelnemers?|cast)"
)
_AND = "|".join(map(re.escape, AND))
_BETWEEN_NAMES = re.compile(r"[,;•·|]| / ")
_JOINER = re.compile(rf"(?i)(?:^|\s)(?:{_AND})(?=\s|$)|(?<=\w\w)&(?=\w\w)")
_QUOTED = re.compile(rf'(?i)(?:^|[,;]|\s(?:{_AND}))\s*["“]([^"“”]+)["”](?=\s*(?:[,;]|$|(?:{_AND})\s))')
_LEAD_IN = re.compile(r"^[^,;:(\"“\n]+[:=](?=\s*\[|\s*$|\s+[^\W\d][^\n]*(?:[,;/]| (?:en|and) )\s*[^\W\d])")
# A word in lower case ends a name too, unless it leads up to a capital as "van der" does.
_END_OF_NAME = re.compile(
    r"\s*[,;:(|\t]|\s[-–—/]\s|\s(?=\d|uit |[a-zà-ÿ-]+(?![\w'’]))(?!(?!uit )(?:[a-z]{1,3} ){1,3}[A-ZÀ-Þ'’])"
)
_MOST_LINES_ON_A_CARD = 5


class Person(NamedTuple):
    """A name, and all the words that it was found in."""

    name: str
    written: str


def visible(pasted: str) -> str:
    """`pasted` without the unseen marks that a chat app or a web page puts in a list."""
    return re.sub("[\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]", "", pasted)


def people_in(text: str) -> list[str]:
    """The names in a list of people, by its likeliest reading."""
    return [person.name for person in next(iter(readings_of(text).values()))]


def readings_of(text: str) -> dict[str, list[Person]]:
    """The ways to read a list of people, the likeliest first.

    They are "one" person to a line, "several", and one to every "other" line. Those that agree stand once.
    """
    lines = _lines_about_people(text)
    several = _told_apart(_in_a_list("\n".join(lines)))
    if len(lines) < 2:
        return {"several": several}
    one = _told_apart([Person(_name_in(line) or tidy(line), line) for line in lines])
    readings = {"one": one}
    if [person.name for person in several] != [person.name for person in one]:
        readings = (
            {**readings, "several": several}
            if _are_about_one_each(lines)
            else {"several": several, **readings}
        )
    if len(lines) > 3 and len(lines) % 2 == 0 and not _are_about_one_each(lines):
        readings["other"] = one[::2]
    return readings


def is_in_pairs(text: str) -> bool:
    """Whether every line is like "Ann, Gent", which may be one person as well as two."""
    lines = _lines_about_people(text)
    return (
        len(lines) > 2
        and all(len(_in_a_list(f"{line},")) == 2 for line in lines)
        and (len(_in_a_list("\n".join(lines))) == 2 * len(lines) and not _are_about_one_each(lines))
    )


def _lines_about_people(text: str) -> list[str]:
    """The lines without headings, bullets and footnotes. A card of several lines becomes one."""
    text = _STARS.sub("", FOOTNOTE.sub("", _name_column(re.sub(" +", " ", visible(text)))))
    text = _SIGNS.sub("", re.sub(r"(?m)^\[[^]]*\d\] ", "", text))
    if (
        "\n" not in text.strip()
        and text.count(";") > 1
        and all("," in part for part in text.strip(" ,;").split(";"))
    ):
        text = text.replace(";", "\n")
    lines = [_LEAD_IN.sub("", BULLET.sub("", line)).strip() for line in text.splitlines()]
    filled = [line for line in lines if line]
    stands_apart = (
        len(filled) > 3 and all(lines[-3:]) and lines[:2] == [filled[0], ""] and lines.count("") == 1
    )
    if stands_apart or (filled[1:] and _HEADING.fullmatch(filled[0])):
        lines.remove(filled.pop(0))
    blocks = [len(list(block)) for is_filled, block in groupby(lines, bool) if is_filled]
    numbered = [at for at, line in enumerate(filled) if re.search(r"\d", line)]
    step = len(filled) // max(1, len(numbered))
    if len(blocks) > 2 and len(set(blocks)) == 1 and blocks[0] > 1:
        step = blocks[0]
    elif not (numbered[1:] and numbered == list(range(numbered[0], len(filled), step))):
        step = 1
    if 1 < step <= _MOST_LINES_ON_A_CARD and len(filled) % step == 0:
        return [" | ".join(filled[at : at + step]) for at in range(0, len(filled), step)]
    # Among bare names, a line such as "Photo: Ann Smit" is about the page.
    labelled = [line for line in filled if re.match(r"[^,(]*: *[^\W\d]", line)]
    return [line for line in filled if line not in labelled] if 2 * len(labelled) < len(filled) else filled


def _name_column(text: str) -> str:
    """The names in a table with a heading over them, or numbers beside them. Other text stays."""
    lines = [line for line in text.splitlines() if line.strip(" |:-\t")]
    for mark in "\t|;,":
        rows = [[cell.strip(' *"') for cell in line.strip(" |").split(mark)] for line in lines]
        headed = [at for at, cell in enumerate(rows[0]) if _HEADING.fullmatch(cell)] if rows[1:] else []
        if headed and (rows[0][1:] or not _BETWEEN_NAMES.search(text)):
            return "\n".join(row[headed[0]] for row in rows[1:] if row[headed[0] :])
    columns = list(zip(*(line.split("\t") for line in lines), strict=False)) if lines[1:] else []
    worded = [column for column in columns if not all(cell[:1].isdecimal() for cell in column)]
    return "\n".join(worded[0]) if worded and worded != columns else text


def _are_about_one_each(lines: list[str]) -> bool:
    """Whether most lines go on after a name with something that is no list of names."""

    def tells_more(line: str) -> bool:
        parts = split_cast(f"{line},")
        is_list = len(parts) > 1 and all(map(_starts_a_name, parts)) and not re.search(r"[\t|]", line)
        return _name_in(line) != line.rstrip(",;") and not is_list

    has_capitals = any(line[0].isupper() for line in lines)
    return has_capitals and 2 * sum(map(tells_more, lines)) > len(lines)


def _starts_a_name(words: str) -> bool:
    """Whether they start with a capital, or with short words such as "van" and then one."""
    return (
        next((word for word in words.split() if len(word) > 3 or not word.islower()), "?")
        .lstrip("\"'“‘")[:1]
        .isupper()
    )


def _name_in(line: str) -> str:
    if quoted := _QUOTED.match(line):
        return tidy(quoted[1])
    return tidy(_END_OF_NAME.split(line, maxsplit=1)[0])


def _in_a_list(text: str) -> list[Person]:
    """The people in a list with commas. A number or a job beside a name is an aside if several have one."""
    text = re.sub(r"\) (?=[A-ZÀ-Þ][^,()\n]*\()", "), ", text)
    parts = [part for part in split_cast(text) if not part[0].isdecimal() or not re.search(r"[^\W\d]", text)]
    parts = parts if len(parts) > 1 else split_cast(text)
    names = [tidy(re.sub(r"\([^()]*\)?(?: [a-z]+ .*)?", " ", part)) or part for part in parts]
    if sum(bool(re.search(r"[a-zà-ÿ-]{4} [A-ZÀ-Þ]", name) and not name[0].isupper()) for name in names) > 1:
        names = [re.sub(r"^(?:[a-zà-ÿ\d-]+ )+(?=[A-ZÀ-Þ])", "", name) for name in names]
    for aside in (r"[:\s]+\d.*", r" uit [A-Z].*"):
        if sum(bool(re.search(aside, name)) for name in names) > 1:
            names = [re.sub(aside, "", name) or name for name in names]
    if len(names) > 2 and _starts_a_name(names[1]):
        # The first name may end a sentence that introduces them all.
        names[0] = re.sub(r".* [a-z]{4,} (?:[a-z]{3,} )+(?=[A-ZÀ-Þ])", "", names[0])
    return [
        Person(part if re.search(f'["“]{re.escape(part)}["”]', text) else name, part)
        for name, part in zip(names, parts, strict=True)
    ]


def _told_apart(people: list[Person]) -> list[Person]:
    """`people`, with as many of a namesake's other words as it takes to tell them from the rest."""
    uses = Counter(fold(person.name) for person in people)
    longer = {
        name: _longer_names([each for each in people if fold(each.name) == name])
        for name in uses
        if uses[name] > 1
    }
    return [
        person._replace(name=longer[fold(person.name)].pop(0)) if fold(person.name) in longer else person
        for person in people
    ]


def _longer_names(namesakes: Sequence[Person]) -> list[str]:
    parts = [re.split(r"[,;|\t](?![^()]*\))", person.written) for person in namesakes]
    for count in range(1, max(map(len, parts)) + 1):
        names = [tidy(re.sub("[,;]", "", " ".join(each[:count]))) for each in parts]
        if len(set(map(fold, names))) == len(names):
            break
    return names


def split_cast(text: str) -> list[str]:
    """The names in a typed or pasted list: by lines, commas, tabs and "and", or else by spaces.

    A name in quotes stays whole, as do the couples of a list that has one on each line.
    """
    # Within brackets nothing separates.
    text = _name_column(visible(text))
    text = re.sub(r"\([^()\n]*\)", lambda aside: re.sub("[,;]", "", aside[0]).replace(" ", "\0"), text)
    lines = [
        line for line in re.split(r"[\n\r\t]", _LEAD_IN.sub("", text).strip().strip("[]")) if line.strip()
    ]
    has_couples = any(
        _JOINER.search(line.rstrip() + ".") for line in lines[:-1] if not re.search("[,;]", line)
    )
    parts: list[str] = []
    for line in lines:
        for at, stretch in enumerate(_QUOTED.split(BULLET.sub("", line))):
            for part in [stretch] if at % 2 else _BETWEEN_NAMES.split(stretch):
                parts += [part] if at % 2 or has_couples else _JOINER.split(part)
    names = [name for part in parts if (name := tidy(BULLET.sub("", part).replace("\0", " ")))]
    if names and re.search(r"\w{3}\.$|^\w\w\.$", names[-1]) and not any("." in name for name in names[:-1]):
        names[-1] = names[-1].removesuffix(".")
    if len(lines) == 1 and not re.search(r'[,"”]\s*$', text) and names:
        # In English, "back of the car" is one possibility.
        names[-1:] = filter(None, re.split(rf"(?:^| )(?:or{'|of' if current() == 'nl' else ''}) ", names[-1]))
    words = " ".join(names).split()
    # "Jan Willem" and "Jan van Dijk" are one name each, as are both halves of "Ann Smit and Bo Peeters".
    may_be_spaced = (
        len(lines) == 1
        and not re.search(f'["“]|{_BETWEEN_NAMES.pattern}', text)
        and (len(names) == 1 or names[1:] == words[-1:])
    )
    if may_be_spaced and len(words) > 2 and len({word[0].isupper() for word in words}) == 1:
        return words
    return names
