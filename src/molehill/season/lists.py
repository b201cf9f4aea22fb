"""A typed or pasted list, cut into its items."""

import re

from molehill.language import current
from molehill.season.names import AND, tidy

BULLET = re.compile(r"^\s*(?:[-–—*]\s|[•·▪◦]|\d+[.)](?!\d))\s*")
FOOTNOTE = re.compile(r"(?<=[\w).])(?: ?\[[^][]{1,40}\]|[¹²³⁴-⁹†‡])+")
NAMES_HEADING = re.compile(
    r"(?i)(?:de |the )?(?:(?:voor)?naam|namen|names?|kandida(?:at|ten)|cast|wie|who|"
    r"(?:candidate|contestant|player|speler|deelnemer)s?)"
)
_MOST_LINES_ABOVE = 4
_AND = "|".join(map(re.escape, AND))
QUOTED = re.compile(rf'(?i)(?:^|[,;]|\s(?:{_AND}))\s*["“]([^"“”]+)["”](?=\s*(?:[,;]|$|(?:{_AND})\s))')
_BETWEEN_NAMES = re.compile(r"[,;•·|]| / ")
_JOINER = re.compile(rf"(?i)(?:^|\s)(?:{_AND})(?=\s|$)|(?<=\w\w)&(?=\w\w)")
_LEAD_IN = re.compile(r"^[^,;:(\"“\n]+[:=](?=\s*\[|\s*$|\s+[^\W\d][^\n]*(?:[,;/]| (?:en|and) )\s*[^\W\d])")


def visible(pasted: str) -> str:
    """`pasted` without the unseen marks that a chat app or a web page puts in a list."""
    return re.sub("[\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]", "", pasted)


def named_column(text: str) -> str:
    """The column of a table that is headed "Name" or the like. Other text stays."""
    lines = [line for line in text.splitlines() if line.strip(" |:-\t")]
    is_one_column = not re.search(rf"\t|\n\s*\n|{_BETWEEN_NAMES.pattern}", text.strip())
    for mark in "\t|;,":
        rows = [[cell.strip(' *"') for cell in line.strip(" |").split(mark)] for line in lines]
        for number, row in enumerate(rows[:-1][:_MOST_LINES_ABOVE]):
            at = next((at for at, cell in enumerate(row) if NAMES_HEADING.fullmatch(cell)), None)
            if at is not None and (row[1:] or (is_one_column and not number)):
                return "\n".join(each[at] for each in rows[number + 1 :] if each[max(at, len(row) // 2) :])
    return text


def _worded_column(text: str) -> str:
    """The first column of words in a table that also has numbers. Other text stays."""
    rows = [line.split("\t") for line in text.splitlines() if line.strip()]
    columns = list(zip(*rows, strict=False)) if rows[1:] else []
    worded = [column for column in columns if not all(cell[:1].isdecimal() for cell in column)]
    return "\n".join(worded[0]) if worded and worded != columns else text


def split_cast(text: str) -> list[str]:
    """The names in a typed or pasted list: by lines, commas, tabs and "and", or else by spaces.

    A name in quotes stays whole, as do the couples of a list that has one on each line.
    """
    # Within brackets nothing separates.
    text = _worded_column(named_column(visible(text)))
    text = re.sub(r"\([^()\n]*\)", lambda aside: re.sub("[,;]", "", aside[0]).replace(" ", "\0"), text)
    lines = [
        line for line in re.split(r"[\n\r\t]", _LEAD_IN.sub("", text).strip().strip("[]")) if line.strip()
    ]
    has_couples = any(
        _JOINER.search(line.rstrip() + ".") for line in lines[:-1] if not re.search("[,;]", line)
    )
    parts: list[str] = []
    for line in lines:
        for at, stretch in enumerate(QUOTED.split(BULLET.sub("", line))):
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
