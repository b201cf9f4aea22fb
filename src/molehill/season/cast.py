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
_EMOJI = "[\u2600-\u27bf\U0001f000-\U0001faff\u200d\ufe0f]+"
_AROUND_A_LINE = re.compile(rf"(?m)^\[[^]]*\d\] |^{_EMOJI} (?=\w)|(?<=\w) {_EMOJI}$")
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
_BRACKET = re.compile(r"\([^()]*\)?(?: [a-z]+ .*)?")
_JOB_FIRST = re.compile(r"^(?:[a-zà-ÿ\d-]+ )+(?=[A-ZÀ-Þ])")
_AGE_OR_TOWN = (re.compile(r"[:\s]+\d.*"), re.compile(r" uit [A-Z].*"))
_SENTENCE_FIRST = re.compile(r".* [a-z]{4,} (?:[a-z]{3,} )+(?=[A-ZÀ-Þ])")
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
    readings, is_one_each = {"one": one}, _are_about_one_each(lines)
    if [person.name for person in several] != [person.name for person in one]:
        readings = {"one": one, "several": several} if is_one_each else {"several": several, "one": one}
    if len(lines) > 3 and len(lines) % 2 == 0 and not is_one_each:
        readings["other"] = one[::2]
    return readings


def is_in_pairs(text: str) -> bool:
    """Whether every line is like "Ann, Gent", which may be one person as well as two."""
    lines = _lines_about_people(text)
    if len(lines) < 3 or _are_about_one_each(lines):
        return False
    has_two_each = all(len(_in_a_list(f"{line},")) == 2 for line in lines)
    return has_two_each and len(_in_a_list("\n".join(lines))) == 2 * len(lines)


def _lines_about_people(text: str) -> list[str]:
    """The lines without headings, bullets and footnotes. A card of several lines becomes one."""
    text = _name_column(re.sub(" +", " ", visible(text)))
    text = _AROUND_A_LINE.sub("", _STARS.sub("", FOOTNOTE.sub("", text)))
    groups = text.strip(" ,;\n").split(";")
    if "\n" not in text.strip() and len(groups) > 2 and all("," in group for group in groups):
        text = "\n".join(groups)
    lines = [_LEAD_IN.sub("", BULLET.sub("", line)).strip() for line in text.strip().splitlines()]
    blocks = [list(block) for is_filled, block in groupby(lines, bool) if is_filled]
    filled = [line for block in blocks for line in block]
    has_a_title = len(blocks) == 2 and len(blocks[0]) == 1 and len(blocks[1]) > 2
    if has_a_title or (filled[1:] and _HEADING.fullmatch(filled[0])):
        del filled[0], blocks[0][0]
    if (step := _lines_to_a_card(filled, [len(block) for block in blocks if block])) > 1:
        return [" | ".join(filled[at : at + step]) for at in range(0, len(filled), step)]
    # Among bare names, a line such as "Photo: Ann Smit" is about the page.
    labelled = [line for line in filled if re.match(r"[^,(]*: *[^\W\d]", line)]
    return [line for line in filled if line not in labelled] if 2 * len(labelled) < len(filled) else filled


def _lines_to_a_card(lines: list[str], block_sizes: list[int]) -> int:
    """How many lines each person has, going by equal blocks or else by evenly spaced numbers."""
    numbered = [at for at, line in enumerate(lines) if re.search(r"\d", line)]
    step = len(lines) // max(1, len(numbered))
    if len(block_sizes) > 2 and len(set(block_sizes)) == 1 and block_sizes[0] > 1:
        step = block_sizes[0]
    elif len(numbered) < 2 or numbered != list(range(numbered[0], len(lines), step)):
        return 1
    return step if step <= _MOST_LINES_ON_A_CARD and len(lines) % step == 0 else 1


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
    first = next((word for word in words.split() if len(word) > 3 or not word.islower()), "")
    return first.lstrip("\"'“‘")[:1].isupper()


def _name_in(line: str) -> str:
    if quoted := _QUOTED.match(line):
        return tidy(quoted[1])
    return tidy(_END_OF_NAME.split(line, maxsplit=1)[0])


def _in_a_list(text: str) -> list[Person]:
    """The people in a list with commas. A number or a job beside a name is an aside if several have one."""
    text = re.sub(r"\) (?=[A-ZÀ-Þ][^,()\n]*\()", "), ", text)
    parts = split_cast(text)
    without_ages = [part for part in parts if not (part[0].isdecimal() and part == part.lower())]
    parts = without_ages if len(without_ages) > 1 else parts
    names = [tidy(_BRACKET.sub(" ", part)) or part for part in parts]
    jobs = [found[0] for name in names if (found := _JOB_FIRST.match(name))]
    # "van" and "de" are too short to be jobs.
    if sum(max(map(len, job.split())) > 3 for job in jobs) > 1:
        names = [_JOB_FIRST.sub("", name) for name in names]
    for aside in _AGE_OR_TOWN:
        if sum(bool(aside.search(name)) for name in names) > 1:
            names = [aside.sub("", name) or name for name in names]
    if len(names) > 2 and _starts_a_name(names[1]):
        names[0] = _SENTENCE_FIRST.sub("", names[0])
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
